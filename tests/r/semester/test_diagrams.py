import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

from furtado_py import InputError, datasets, r
from tests.figures import blank, markers
from tests.support import assert_close

SOILS = datasets.soils()
BIRDS = datasets.penguins().dropna()
SIZES = BIRDS.select_dtypes("float")


@pytest.fixture(autouse=True)
def no_open_figures():
    plt.close("all")
    yield
    plt.close("all")


def points_of(ax):
    return np.vstack([each.get_offsets() for each in ax.collections])


def test_the_scree_plot_shows_variances():
    fit = r.prcomp(SOILS)
    assert_close([bar.get_height() for bar in r.plot(r.summary(fit)).patches], fit.sdev**2)
    ax = r.screeplot(fit, 3, "l", main="$a$")
    assert_close(ax.lines[0].get_ydata(), fit.sdev[:3] ** 2)
    assert not ax.title.get_parse_math()


def test_the_biplot_reproduces_data_of_two_columns():
    x = SOILS[["Ca", "t"]]
    ax = r.biplot(r.prcomp(x), var_axes=False)
    ax.figure.canvas.draw()
    ratio = ax.child_axes[0].get_xlim()[1] / ax.get_xlim()[1]
    rows, variables = (np.array(each.get_offsets()) for each in ax.collections[:2])
    assert_close(rows @ variables.T * ratio, x - x.mean())
    assert_close((rows**2).sum(axis=0), [12 / 13] * 2)


@pytest.mark.parametrize("y", [[3, np.nan, 1, 1, 8], SOILS["Ca"].to_numpy()])
@pytest.mark.parametrize("datax", [False, True])
def test_qq_points_and_line_are_rs(R, y, datax):
    theirs, ours = R("qqnorm(y, plot.it=FALSE, datax=d)", y=y, d=datax), r.qqnorm(y, datax=datax)
    assert_close([ours.x, ours.y], [theirs["x"], theirs["y"]])
    for qtype in range(1, 10):
        line = r.qqline(y, datax, qtype=qtype).lines[-1]
        ends = np.array([line.get_xy1(), line.get_xy2()]).T[:: -1 if datax else 1]
        source = "rbind(qnorm(1:2 / 2 - 1 / 4), quantile(y, c(1, 3) / 4, TRUE, type=t))"
        assert_close(ends, R(source, y=y, t=qtype))


def test_the_dendrogram_joins_at_the_heights():
    tree = r.hclust(r.dist(SOILS.T.rename({"t": "$t$"})))
    ax = r.plot(tree, hang=-1)
    assert_close([joint[1, 1] for joint in ax.collections[0].get_segments()], tree.height)
    names = sorted(ax.texts, key=lambda text: text.get_position()[0])
    assert [text.get_text() for text in names] == list(tree.labels[tree.order - 1])
    assert not any(text.get_parse_math() for text in names)
    assert not r.plot(tree, labels=False).texts


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"k": 3}, "k=3"),
        ({"h": 50, "which": [2, 7]}, "h=50, which=c(2, 7)"),
        ({"k": 4, "x": 17}, "k=4, x=17"),
    ],
)
def test_the_boxes_hold_rs_rows(R, options, text):
    source = f"pdf(NULL); h <- hclust(dist(USArrests)); plot(h); v <- rect.hclust(h, {text})"
    theirs = R(f"{source}; dev.off(); v")
    tree = r.hclust(r.dist(R("USArrests")))
    ax = r.plot(tree)
    for ours, rows, box in zip(r.rect_hclust(tree, **options), theirs, ax.patches, strict=True):
        assert ours.to_dict() == rows.to_dict()
        inside = tree.order[round(box.get_x()) - 1 : int(box.get_x() + box.get_width())]
        assert sorted(inside) == list(rows)


def test_discriminants_in_one_two_and_more_dimensions():
    fit = r.lda(SIZES, BIRDS["species"])
    assert_close(np.sort(points_of(r.plot(fit)), axis=0), np.sort(r.predict(fit).x, axis=0))
    assert [cell.get_ylabel() for cell in r.plot(fit, dimen=1).child_axes] == list(fit.lev)
    six = r.lda(SIZES, BIRDS["species"].astype(str) + BIRDS["sex"].astype(str))
    assert len(r.plot(six).child_axes) == 6


def test_adding_needs_a_figure():
    with pytest.raises(InputError, match=r"Call r\.qqnorm"):
        r.qqline([1, 2, 3])
    with pytest.raises(InputError, match="no scores"):
        r.biplot(r.princomp(covmat=SOILS.cov()))


def test_the_discriminants_take_the_colours_of_their_groups():
    iris = r.data("iris")
    fit, colors = r.lda("Species ~ .", iris), np.repeat(["red", "black", "blue"], 50)
    shown = [
        to_hex(each.get_facecolor()[0]) for each in markers(r.plot(fit, col=colors, ax=blank()))
    ]
    assert shown == ["#ff0000", "#000000", "#0000ff"]
    with pytest.raises(InputError, match="one for each group"):
        r.plot(fit, col=np.roll(colors, 1), ax=blank())


def test_cex_scales_the_leaves_of_a_tree():
    tree = r.hclust(r.dist([1, 2, 6]))
    usual, small = (r.plot(tree, cex=cex, ax=blank()).texts[0].get_size() for cex in (1, 0.5))
    assert small == usual / 2


def test_lwd_is_the_width_of_a_tree():
    ax = r.plot(r.hclust(r.dist([1, 2, 6])), lwd=3, ax=blank())
    assert list(ax.collections[0].get_linewidth()) == [3]
