"""The figures of a first look show the numbers that R's show."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from tests.figures import blank
from tests.r.factominer_support import data_set
from tests.support import assert_close


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def names_on(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def areas(collection):
    x, y = np.transpose([path.to_polygons()[0].T for path in collection.get_paths()], (1, 0, 2))
    return np.abs((x[:, :-1] * y[:, 1:] - x[:, 1:] * y[:, :-1]).sum(axis=1)) / 2


@pytest.mark.parametrize("name", ["mtcars", "swiss"])
@pytest.mark.parametrize(
    ("order", "method"),
    [("AOE", "complete"), ("FPC", "complete"), ("hclust", "complete"), ("hclust", "ward.D2")],
)
def test_corrplot_has_the_order_of_r(R, name, order, method):
    x = data_set(R, name, "datasets")
    call = "colnames(x)[corrplot::corrMatOrder(cor(x), order, method)]"
    ax = r.corrplot(r.cor(x), order=order, hclust_method=method)
    theirs = list(R(call, x=x, order=order, method=method))
    assert names_on(ax.xaxis) == names_on(ax.yaxis) == theirs


def test_corrplot_shows_size_by_area_and_sign_by_colour():
    matrix = np.array([[1, -0.25, 0.5], [-0.25, 1, 0.1], [0.5, 0.1, 1]])
    ax = r.corrplot(matrix, "square", "lower", diag=False, addCoef_col="black")
    glyphs = ax.collections[1]
    assert_close(areas(glyphs) / areas(glyphs)[1], [0.5, 1, 0.2])
    assert [red > blue for red, _, blue, _ in glyphs.get_facecolors()] == [True, False, False]
    shown = {text.get_position(): text.get_text() for text in ax.texts}
    assert shown == {(0, 1): "-0.25", (0, 2): "0.50", (1, 2): "0.10"}


def test_corrplot_reorders_the_pvalues_with_the_matrix():
    soils = fp.datasets.soils()[["t", "Mg", "Ca"]]
    pvalues = np.zeros((3, 3))
    pvalues[0, 1] = 0.5
    crosses = r.corrplot(r.cor(soils), order="alphabet", p_mat=pvalues).collections[2]
    assert crosses.get_offsets().tolist() == [[1, 2]]


def test_balloons_run_across_by_the_rows():
    ax = r.balloonplot(np.array([[1, 4, 0], [9, 16, 2.5]]))
    shown = {text.get_position(): text.get_text() for text in ax.texts}
    assert shown == {(0, 0): "1", (1, 0): "9", (0, 1): "4", (1, 1): "16", (1, 2): "2.5"}
    widths = np.array([path.get_extents().width for path in ax.collections[1].get_paths()])
    assert_close(widths[:4] / widths[0], [1, 3, 2, 4], 1e-6)
    assert names_on(ax.child_axes[0].xaxis) == ["5", "27.5"]


@pytest.mark.parametrize("margin", [[1, 2, 3], [[1, 2], 3], [[1, 2], [1, 3], [2, 3]]])
def test_a_mosaic_has_the_residuals_of_r(R, margin):
    counts = np.random.default_rng(0).integers(1, 40, (3, 4, 2)).astype(float)
    listed = ", ".join(f"c({str(each).strip('[]')})" for each in margin)
    fit = f"loglin(x, list({listed}), fit = TRUE, eps = 1e-10, iter = 1000, print = FALSE)$fit"
    expected = R(f"x <- array(x, c(3, 4, 2)); c({fit})", x=counts.ravel("F"))
    expected = expected.reshape(counts.shape, order="F")
    tiles = r.mosaicplot(counts, shade=True, margin=margin).collections[0]
    assert_close(tiles.get_array(), ((counts - expected) / expected**0.5).ravel(), 1e-8)


def test_a_mosaics_tiles_have_the_areas_of_the_counts():
    table = fp.datasets.commutes()
    ax = r.mosaicplot(table)
    shares = areas(ax.collections[0])
    assert_close(shares / shares.sum(), table.to_numpy().ravel() / table.sum().sum())
    assert names_on(ax.xaxis) == list(table.index)


def test_pairs_puts_each_column_on_its_row_and_column():
    birds = fp.datasets.penguins().dropna()
    ax = r.pairs(birds[["body_mass_g", "sex"]], col=birds.species.astype("category"), pch=21)
    upper = ax.child_axes[1].collections[0].get_offsets()
    assert_close(upper, np.column_stack([1 + (birds.sex == "male"), birds.body_mass_g]))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == sorted(set(birds.species))


def test_the_best_ridges_get_the_star():
    soils = r.scale(fp.datasets.soils())
    estim = r.estim_regul(soils.iloc[:, :2], soils.iloc[:, 2:], [3, 0.01, 1], [0.5, 0.001])
    ax = r.img_estim_regul(estim)
    across, up = ax.collections[0].get_offsets()[0].astype(int)
    assert (estim.grid1[across], estim.grid2[up]) == (estim.lambda1, estim.lambda2)
    assert ax.images[0].get_array()[up, across] == estim.CVscore


def test_what_cannot_be_drawn_is_refused():
    table = fp.datasets.commutes()
    with pytest.raises(fp.InputError, match="no correlation: pass is_corr=False"):
        r.corrplot(table)
    with pytest.raises(fp.InputError, match="has no argument 'sort'"):
        r.mosaicplot(table, sort=[2, 1])
    with pytest.raises(fp.InputError, match="negative"):
        r.balloonplot(-table)
    with pytest.raises(fp.InputError, match="2 to 25 columns"):
        r.pairs(np.ones((3, 26)))


@pytest.mark.parametrize("draw", [r.pairs, r.balloonplot, r.mosaicplot, r.corrplot])
def test_names_stay_text(draw):
    table = r.cor(fp.datasets.soils().rename(columns={"Ca": r"$\bad{$"}))
    draw(table.abs()).figure.canvas.draw()
    assert plt.gcf().findobj(lambda own: getattr(own, "get_text", str)() == r"$\bad{$")


def test_corrplot_gives_a_star_for_each_level_reached():
    pvalues = [[0.5, 0.0005], [0.005, 0.03]]
    options = {"p_mat": pvalues, "sig_level": [0.001, 0.01, 0.05], "ax": blank()}
    ax = r.corrplot(np.eye(2), insig="label_sig", **options)
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        (1, 0): "***",
        (0, 1): "**",
        (1, 1): "*",
    }
    with pytest.raises(fp.InputError, match="Several values of sig_level"):
        r.corrplot(np.eye(2), **options)


def test_pairs_gives_each_row_its_symbol():
    cell = r.pairs([[1, 2], [2, 1], [3, 3]], pch=[15, 17, 15], ax=blank()).child_axes[1]
    assert [len(path) for path in cell.collections[0].get_paths()] == [5, 4, 5]
