import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from furtado_py import InputError, plots
from furtado_py.plots._canvas import Sheet
from tests.figures import AWKWARD, blank, drawn, labels, legend, overlaps, texts, words
from tests.support import assert_close

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(RNG.integers(1, 50, (6, 6)), index=AWKWARD, columns=AWKWARD)
TABLE = TABLE.rename_axis(index="$r^$", columns="$c^$")


def test_lines_are_least_squares_within_groups_and_pooled():
    x, y, w = RNG.normal(size=30), RNG.normal(size=30), RNG.uniform(1, 3, 30)
    groups = pd.Categorical(np.repeat(["low", "high"], 15), ["high", "unused", "low"])
    ax = plots.scatter(pd.Series(x), pd.Series(y), groups, lines=True, weights=w, ax=blank())
    assert legend(ax) == ["high", "low", "All groups"]
    for line, rows in zip(ax.lines, [slice(15, 30), slice(15), slice(30)], strict=True):
        ends, heights = line.get_data()
        assert_close(heights, np.polyval(np.polyfit(x[rows], y[rows], 1, w=w[rows] ** 0.5), ends))


def test_a_group_of_one_has_no_line_and_a_missing_group_keeps_its_points():
    x = pd.Series([1.0, 2.0, 4.0])
    ax = plots.scatter(x, x, ["a", "a", None], lines=True, ax=blank())
    assert legend(ax)[:2] == ["a", "NA"]
    assert [len(line.get_xdata()) for line in ax.lines] == [2, 0, 2]
    assert [len(xy) for xy in drawn(ax)] == [2, 1]


def test_crowds_that_coincide_all_show():
    x, y = (pd.Series(RNG.normal(size=60_000)) for _ in "xy")
    ax = plots.scatter(x, y, np.arange(60_000) % 2, ax=blank())
    FigureCanvasAgg(ax.figure).draw()
    column, row = ax.transData.transform((0, 0)).astype(int)
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    red = pixels[row - 9 : row + 9, column - 9 : column + 9, 0].mean()
    # The first group has no red, and the second 213.
    assert 70 < red < 150 and sum(map(len, drawn(ax))) == 60_000


def test_the_grid_has_u_across_and_v_down():
    u, v = (pd.DataFrame(RNG.normal(size=(9, 2))).add_prefix(name) for name in "UV")
    panels = plots.pair_grid(u, v, ax=blank()).child_axes
    assert np.array_equal(drawn(panels[1])[0], np.column_stack([u.U1, v.V0]))
    assert (panels[2].get_xlabel(), panels[2].get_ylabel()) == ("U0", "V1")


def test_tiles_have_areas_proportional_to_the_counts():
    tiles = plots.mosaic(TABLE, TABLE - 20.0, ax=blank()).collections[0]
    areas = np.array([np.ptp(path.vertices, axis=0).prod() for path in tiles.get_paths()])
    assert_close(areas / areas.sum(), TABLE.to_numpy().ravel() / TABLE.to_numpy().sum())
    assert_close(tiles.get_array(), TABLE.to_numpy().ravel() - 20.0)


def test_the_heat_map_is_ruled_between_the_sets_on_a_fixed_scale():
    ax = plots.correlation_heat_map(TABLE.corr() / 2, 2, ax=blank())
    assert ax.images[0].get_clim() == (-1, 1)
    assert (ax.lines[0].get_ydata()[0], ax.lines[1].get_xdata()[0]) == (1.5, 1.5)


def test_profiles_add_up_when_light_columns_are_merged():
    table = pd.DataFrame(RNG.integers(1, 9, (45, 25)))
    ax = plots.profile_bars(table, ax=blank())
    widths = np.array([[bar.get_width() for bar in bars] for bars in ax.containers])
    assert_close(widths.sum(axis=0), np.ones(41))
    assert legend(ax)[-1] == "Others" and "(40 of 45 shown)" in ax.get_xlabel()


def test_long_charts_show_their_largest_values_and_say_so():
    values = pd.Series(np.arange(100) / 100)
    ax = plots.contribution_bars(values, ax=blank())
    assert texts(ax.get_yticklabels())[:2] == ["99", "98"]
    assert "(40 of 100 shown)" in ax.get_xlabel()
    assert ax.lines[0].get_xdata()[0] == values.mean()
    ax = plots.loading_bars(-values.to_frame(), values[:3].to_frame(), ax=blank())
    assert texts(ax.get_yticklabels()) == [*map(str, range(80, 100)), "0", "1", "2"]


@pytest.mark.parametrize("count", [2, 5, 6, 20])
def test_the_notes_of_a_scree_do_not_overlap(count):
    ax = Sheet(layout="compressed").add_subplot()
    plots.scree(pd.Series(np.ones(count)), notes=["p = 1.5e-71"] * count, keep=1, ax=ax)
    ax.figure.draw_without_rendering()
    assert len(labels(ax)) == count and overlaps(ax.texts) == 0


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plots.scatter(TABLE["$b^$"], TABLE["=1+1"], TABLE.index, ax=ax),
        lambda ax: plots.pair_grid(TABLE.iloc[:, 2:3], TABLE.iloc[:, 2:3], TABLE.index, ax=ax),
        lambda ax: plots.scree(TABLE["$b^$"], ("$x^$", "$y^$"), notes=AWKWARD, ax=ax),
        lambda ax: plots.loading_bars(TABLE[:3] / 50, TABLE[3:] / 50, "$x^$", ax=ax),
        lambda ax: plots.contribution_bars(TABLE["$b^$"], "$x^$", ax=ax),
        lambda ax: plots.profile_bars(TABLE, ax=ax),
        lambda ax: plots.correlation_heat_map(TABLE.corr(), 3, ax=ax),
        lambda ax: plots.correlation_circle(TABLE.iloc[:, :2] / 70, ax=ax),
        lambda ax: plots.mosaic(TABLE, TABLE, ax=ax),
    ],
)
def test_users_text_stays_text(draw):
    ax = Sheet(layout="compressed").add_subplot()
    assert draw(ax) is ax
    assert set(AWKWARD) <= words(ax)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.scatter(pd.Series([1, 2]), pd.Series([1])), "got 2 and 1"),
        (lambda: plots.scatter(TABLE["=1+1"], TABLE["=1+1"], "abcdef"), "each of the 6 points"),
        (lambda: plots.scatter(TABLE["=1+1"], TABLE["=1+1"], weights=range(9)), "9 values for 6"),
        (lambda: plots.Points(TABLE, masses=[1, 0.5]), "masses has 2 values for 6"),
        (lambda: plots.scree(pd.Series([], dtype=float)), "no values"),
        (lambda: plots.correlation_heat_map(TABLE.corr(), 6), "after 6 variables"),
        (lambda: plots.mosaic(*[pd.DataFrame(np.ones((101, 100)))] * 2), "got 10,100"),
        (lambda: plots.correlation_circle(TABLE, inner=2), "got 2"),
    ],
)
def test_bad_input_is_named(draw, message):
    with pytest.raises(InputError, match=message):
        draw()


def test_the_bars_of_a_hatched_column_share_one_hatched_path():
    ax = plots.profile_bars(pd.DataFrame(np.arange(1, 17).reshape(2, 8)), ax=blank())
    (hatched,) = [patch for patch in ax.patches if patch.get_hatch()]
    widths = [np.ptp(corners[:, 0]) for corners in hatched.get_path().to_polygons()]
    assert_close(widths, [8 / 36, 16 / 100, 24 / 136])
