import io

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from furtado_py import InputError
from furtado_py.plots import Points, point_map
from furtado_py.plots._canvas import COLORS, style, text_of
from tests.figures import AWKWARD, blank, drawn, labels, legend, markers, overlaps, texts, words
from tests.plots.labels import check_labels, note, rendered, sheet, written


def points(n, axes=2, spread=1.0, name="Município {}", seed=0):
    values = np.random.default_rng(seed).normal(size=(n, axes)) * spread
    return pd.DataFrame(values, index=[name.format(i) for i in range(n)])


@pytest.mark.parametrize(
    ("frames", "least"),
    [
        ([points(70), points(30, seed=1)], 80),
        ([points(99, spread=0.01, name="a rather long label of a category {}"), points(1) + 5], 4),
        ([points(100, spread=0.0)], 8),
        ([points(60) * [1, 1e-6], points(40, seed=1) * [1, 0]], 15),
        ([points(70, axes=1), points(30, axes=1, seed=1)], 35),
    ],
    ids=["scattered", "outlier", "coincident", "flat", "one axis"],
)
def test_crowded_labels_keep_the_rules_and_the_figure_says_how_many_fit(frames, least):
    ax = rendered(point_map([Points(frame) for frame in frames], ax=sheet()))
    check_labels(ax)
    count = len(written(ax))
    assert count >= least
    assert note(ax) == (f"{count} of 100 points labelled" if count < 100 else "")


def test_the_check_of_the_rules_can_fail():
    ax = rendered(point_map([Points(points(5))], ax=sheet()))
    ax.texts[0].set_position((30, 0))
    with pytest.raises(AssertionError):
        check_labels(ax)


def test_the_least_important_go_unlabelled():
    frame, priorities = points(120), np.random.default_rng(1).permutation(120)
    ax = rendered(point_map([Points(frame, labels=priorities)], lang="pt", ax=blank()))
    shown = frame.index.isin(texts(written(ax)))
    assert priorities[shown].min() > priorities[~shown].max()
    assert note(ax) == f"{shown.sum()} de 120 pontos com rótulo"


def test_a_pile_of_important_points_does_not_silence_the_rest():
    frame = pd.concat([points(40, spread=0.0) + 3, points(5, name="free {}")])
    ax = rendered(point_map([Points(frame)], ax=blank()))
    assert {f"free {i}" for i in range(5)} < set(texts(written(ax)))


def test_labels_are_placed_again_after_a_later_layout():
    figure = Figure(figsize=(12, 6), layout="constrained")
    ax = rendered(point_map([Points(points(40))], ax=figure.subplots(1, 2)[0]))
    figure.set(size_inches=(7, 3.5), dpi=72)
    check_labels(rendered(ax))
    before = len(written(ax))
    figure.set(size_inches=(20, 10))
    assert before < len(written(rendered(ax))) == 40 and not note(ax)
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    inside = [text for text in written(rendered(ax)) if np.abs(text.xy).max() <= 1]
    assert len(inside) > 10 and overlaps(inside) == 0


def test_each_label_belongs_to_its_point():
    frame = points(12)
    ax = rendered(point_map([Points(frame)], ax=blank()))
    assert {text.get_text(): list(text.xy) for text in ax.texts} == frame.T.to_dict("list")


@pytest.mark.parametrize("stretch", [(1, 1), (100, 1), (1e-9, 1e-7)])
def test_a_unit_is_as_long_on_both_axes(stretch):
    ax = Figure(figsize=(9, 3)).subplots(1, 2, sharex=True, sharey=True)[0]
    rendered(point_map([Points(points(5) * list(stretch))], ax=ax))
    across, up = np.diag(ax.transData.get_affine().get_matrix())[:2]
    assert across == pytest.approx(up, rel=1e-9)


def test_a_crowd_is_drawn_in_full_as_pixels_and_the_small_set_is_labelled_in_full():
    crowd, few = points(100_000, name="{}"), points(20)
    ax = point_map([Points(crowd), Points(few)], ax=blank())
    assert np.array_equal(drawn(ax)[0], crowd)
    assert set(few.index) < set(labels(ax)) and len(ax.texts) <= 100
    assert np.hypot(crowd[0], crowd[1]).idxmax() in labels(ax)
    assert markers(ax)[0].zorder < markers(ax)[-1].zorder
    ax.figure.savefig(svg := io.BytesIO(), format="svg")
    assert svg.tell() < 1_000_000


def test_ellipses_are_drawn_whole():
    shape = pd.DataFrame([{"x": 1.0, "y": 0.0, "width": 8.0, "height": 1.0, "angle": 60.0}])
    ax = rendered(point_map([Points(shape[["x", "y"]], ellipses=shape)], ax=blank()))
    (ellipse,) = ax.patches
    assert (ellipse.center, ellipse.width, ellipse.height, ellipse.angle) == ((1, 0), 8, 1, 60)
    assert all(ax.bbox.contains(*xy) for xy in ellipse.get_window_extent().corners())


def test_users_text_stays_text():
    sets = [Points(points(1, seed=i).set_axis([name]), name) for i, name in enumerate(AWKWARD)]
    ax = point_map(sets, ["$x^$", "$y^$"], legend_title="$t^$", ax=blank())
    assert labels(ax) == legend(ax) == AWKWARD
    assert {"$x^$", "$y^$", "$t^$"} <= words(ax)


def test_a_label_is_one_short_printable_line():
    assert text_of(("colour", "red\r\n\0ish")) == "colour: red ish"
    assert text_of("a" * 200 + ": yes") == "a" * 20 + "…" + "a" * 14 + ": yes"


def test_no_setting_changes_and_only_a_new_figure_is_opened():
    before, figures = dict(mpl.rcParams), plt.get_fignums()
    ax = blank()
    assert rendered(point_map([Points(points(3))], ax=ax)) is ax
    assert plt.get_fignums() == figures
    own = rendered(point_map([Points(points(3))])).figure
    assert plt.get_fignums() == [*figures, own.number]
    plt.close(own)
    assert {key for key in before if before[key] != mpl.rcParams[key]} <= {"backend"}


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
@pytest.mark.parametrize(
    "vision",
    [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ],
    ids=["protanopia", "deuteranopia"],
)
def test_colour_blind_readers_tell_the_colours_apart(vision):
    def closest(colors):
        seen = np.clip(mpl.colors.to_rgba_array(colors)[:, :3] ** 2.2 @ np.transpose(vision), 0, 1)
        seen **= 1 / 2.2
        return min(np.linalg.norm(a - b) for i, a in enumerate(seen) for b in seen[:i])

    assert closest(COLORS) > 0.15 > closest(mpl.colormaps["tab10"].colors[:7])


def test_groups_differ_in_colour_or_marker():
    assert len({style(number) for number in range(56)}) == 56


@pytest.mark.parametrize(
    ("sets", "options", "message"),
    [
        ([], {}, "no points"),
        ([Points(points(2, axes=3))], {}, "one coordinate or two; got 3"),
        ([Points(points(2).mask(np.eye(2, k=-1) > 0))], {}, "'Município 1'"),
        ([Points(points(2), color="reddish")], {}, "'reddish' is not a colour"),
        ([Points(points(2))], {"ax": Figure()}, "one matplotlib Axes; got Figure"),
    ],
)
def test_bad_input_is_named_and_opens_no_figure(sets, options, message):
    figures = plt.get_fignums()
    with pytest.raises(InputError, match=message):
        point_map(sets, **options)
    assert plt.get_fignums() == figures


def test_labels_keep_off_the_intervals_of_one_axis():
    places = pd.DataFrame({1: [-1.0, 1.0]}, ["left", "right"])
    intervals = pd.DataFrame({"width": [1.5, 1.5]})
    ax = rendered(point_map([Points(places, ellipses=intervals)], ax=sheet()))
    for text in written(ax):
        box, height = text.get_window_extent(), ax.transData.transform(text.xy)[1]
        assert not box.y0 < height < box.y1
    assert len(written(ax)) == 2
