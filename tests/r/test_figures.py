import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from furtado_py import InputError, datasets, r
from furtado_py.plots import MAP_TYPES
from furtado_py.r._figures.colors import r_colors
from tests.figures import blank, drawn, labels, legend, markers, words
from tests.support import assert_close, frozen

TABLE = datasets.commutes()
BIRDS = datasets.penguins().dropna().iloc[::4]
ANSWERS = BIRDS[["species", "island", "sex"]]
EXERCISE = datasets.linnerud()
CC = r.cc(EXERCISE.iloc[:, :3], EXERCISE.iloc[:, 3:])


def plot(*arguments, **options):
    return r.plot(*arguments, ax=blank(), **options)


def points(*arguments, **options):
    return np.vstack(drawn(plot(*arguments, **options)))


@pytest.mark.parametrize("map", MAP_TYPES)
def test_maps_are_those_of_frozen_r(map):
    reference = frozen("plot_ca")
    fits = {
        "ca": r.ca(np.array(reference["counts"]), suprow=5, supcol=5),
        "mjca": r.mjca(pd.DataFrame(reference["answers"])),
    }
    for name, fit in fits.items():
        theirs = reference["maps"][name][map]
        assert_close(points(fit, map=map, what="all"), theirs["rows"] + theirs["cols"])


@pytest.mark.parametrize("map", MAP_TYPES)
def test_maps_are_those_of_live_r(R, map):
    call = "pdf(NULL); p <- plot({}, c(3, 1), map, what = 'all'); dev.off(); rbind(p$rows, p$cols)"
    ours = points(r.ca(R("ca::smoke")), [3, 1], map)
    assert_close(ours, R(call.format("ca::ca(ca::smoke)"), map=map))
    ours = points(r.mjca(R("ca::wg93[1:4]"), lambda_="Burt"), [3, 1], map, what="all", labels=0)
    assert_close(ours, R(call.format("ca::mjca(ca::wg93[1:4], lambda = 'Burt')"), map=map))


def test_the_arguments_of_plot_ca():
    fit = r.ca(TABLE, supcol=1)
    assert labels(plot(fit, what=["none", "passive"])) == ["Walk"]
    assert labels(plot(fit, labels=[2, 0])) == list(TABLE.index)
    ax = plot(fit, col=["red", "blue"], pch=15, main="$b^$", xlab="$x^$", xlim=(-2, 3))
    assert markers(ax)[0].get_facecolor().tolist() == [[1, 0, 0, 1]]
    assert {"$b^$", "$x^$"} <= words(ax) and ax.get_xlim() == (-2, 3)
    assert ax.get_ylabel() == f"Axis 2 ({100 * fit.sv[1] ** 2 / (fit.sv**2).sum():.1f}%)"


def test_a_table_with_one_axis_is_drawn_along_it():
    fit = r.ca(datasets.streaming())
    assert_close(drawn(plot(fit))[1][:, 0], fit.colcoord.iloc[:, 0] * fit.sv[0])


def test_mjca_shows_its_categories_by_variable():
    fit = r.mjca(ANSWERS, lambda_="Burt")
    assert labels(plot(fit)) == list(fit.levelnames) and legend(plot(fit)) == list(ANSWERS)
    assert labels(plot(fit, collabels="level"))[0] == "Adelie"
    shades = 1 - markers(plot(fit, contrib="relative", col="black"))[0].get_facecolor()[:, 0]
    assert_close(shades, fit.colcor[:, :2].sum(axis=1))


def test_jca_has_no_share_for_each_axis_and_one_quality_for_both(R):
    fit = r.mjca(R("ca::wg93[1:4]"), lambda_="JCA")
    ax = plot(fit, contrib="relative", col="black")
    assert ax.get_xlabel() == "Axis 1"
    assert_close(1 - markers(ax)[0].get_facecolor()[:, 0], np.minimum(fit.colcor, 1))


def test_factominer_maps_hold_its_coordinates():
    fit = r.CA(TABLE, row_sup=[6])
    expected = np.vstack([fit.row.coord, fit.col.coord, fit.row_sup.coord])
    assert_close(points(fit, axes=[2, 3]), expected[:, 1:3])
    assert labels(plot(fit, invisible=["row", "row.sup"])) == list(TABLE.columns)
    assert labels(plot(fit, label="row.sup")) == ["Airport"]

    fit = r.MCA(ANSWERS.assign(mass=BIRDS["body_mass_g"]), quanti_sup=[4])
    assert_close(points(fit), np.vstack([fit.ind.coord, fit.var.coord])[:, :2])
    assert_close(drawn(plot(fit, choix="var"))[0], fit.var.eta2.iloc[:, :2])
    assert_close(points(fit, choix="quanti.sup"), fit.quanti_sup.coord.iloc[:, :2])
    assert legend(plot(fit, habillage="quali", invisible="ind")) == list(ANSWERS)
    males = drawn(plot(fit, habillage="sex"))[1]
    assert_close(males, fit.ind.coord.to_numpy()[BIRDS["sex"] == "male", :2])


@pytest.mark.parametrize("select", ["cos2 0.8", "cos2 2", "contrib 3", "coord 3", [2, 5]])
def test_selections_label_what_r_labels(R, select):
    layers = R(
        "g <- plot(FactoMineR::CA(x, graph = FALSE), selectRow = s, invisible = 'col');"
        " unlist(lapply(ggplot2::ggplot_build(g)$data, function(d) as.character(d$label)))",
        x=TABLE,
        s=select,
    )
    assert set(labels(plot(r.CA(TABLE), selectRow=select, invisible="col"))) == set(layers) - {""}


def test_selection_by_distance():
    farthest = pd.Series(r.ca(TABLE).rowdist, TABLE.index).nlargest(2).index
    assert set(labels(plot(r.CA(TABLE), selectRow="dist 2", invisible="col"))) == set(farthest)


def test_the_figures_of_cc():
    circle, individuals = r.plt_cc(
        CC, 1, 3, var_label=True, Xnames=list("abc"), ax=blank()
    ).child_axes
    assert_close(drawn(circle)[1], CC.scores.corr_Y_xscores.iloc[:, [0, 2]])
    assert labels(circle) == [*"abc", *EXERCISE.columns[3:]]
    assert_close(drawn(individuals)[0], np.asarray(CC.scores.xscores)[:, [0, 2]])
    ax = r.plt_cc(CC, type="v", int=0.3, ax=blank())
    assert not labels(ax) and ax.patches[1].get_radius() == 0.3


def test_unnamed_data_with_one_pair():
    values = EXERCISE.to_numpy()
    fit = r.cc(values[:, :1], values[:, 3:])
    assert labels(r.plt_var(fit, var_label=True, ax=blank())) == ["X1", "Y1", "Y2", "Y3"]
    assert labels(r.plt_indiv(fit, ax=blank()))[0] == "1"


def colors(ax):
    return [to_hex(each.get_edgecolor()[0]) for each in markers(ax)]


def test_every_colour_is_that_of_r(R):
    names = [*R("colors()"), *map(str, range(1, 11)), "Light Blue"]
    expected = R("tolower(rgb(t(col2rgb(unlist(x))), maxColorValue = 255))", x=names)
    assert [to_hex(color) for color in r_colors(names, len(names))] == list(expected)


def test_colours_by_name_by_number_and_by_point():
    assert colors(plot(r.ca(TABLE), col=["grey70", "red3"])) == ["#b3b3b3", "#cd0000"]
    assert colors(plot(r.mjca(ANSWERS), col=[1, 2])) == ["#df536b"]
    ax = plot(r.CA(TABLE), col_row=[1, "green"], col_col="transparent")
    (rows,) = markers(ax)
    assert [to_hex(color) for color in rows.get_facecolor()] == ["#000000", "#00ff00"] * 3
    assert labels(plot(r.CA(TABLE), col_row="none")) == list(TABLE.columns)
    ax = plot(r.ca(TABLE), col_lab=[4, "gray30"])
    assert [to_hex(text.get_color()) for text in ax.texts] == ["#2297e6"] * 6 + ["#4d4d4d"] * 5


def test_sizes_are_honoured():
    sizes = {"cex": 0.7, "cex_main": 2, "cex_lab": 1.5, "cex_axis": 0.5, "lwd": 3}
    ax = plot(r.ca(TABLE), main="a", sub="b", arrows=[False, True], lines=[True, False], **sizes)
    words(ax)
    texts = ax.texts[0], ax.title, ax.yaxis.label, ax.get_xticklabels()[1]
    assert [text.get_fontsize() for text in texts] == [7, 24, 15, 5]
    assert [each.get_linewidth() for each in (ax.patches[0], *ax.lines)] == [3, 3, 0.8, 0.8]
    assert ax.get_xlabel().endswith("\nb")


@pytest.mark.parametrize("analysis", [r.ca, r.mjca, r.CA, r.MCA])
def test_cosmetic_arguments_move_no_point(analysis):
    fit = analysis(TABLE if analysis in (r.ca, r.CA) else ANSWERS)
    taste = {"shadowtext": True, "new_plot": False, "autoLab": "yes", "pch": [".", 1, 13, 2]}
    taste |= {"las": 1, "font_main": 2, "col_lab": 2, "cex": 0.8, "lwd": 2, "legend": {}}
    assert_close(points(fit, **taste), points(fit))


def test_unselected_points_fade_or_go():
    fit, chosen = r.CA(TABLE), {"invisible": "col", "selectRow": "contrib 2"}
    assert [len(points(fit, unselect=u, **chosen)) for u in (0, "grey60", 1)] == [6, 6, 2]


def test_img_matcor():
    correl = r.matcor(EXERCISE.iloc[:, :2], EXERCISE.iloc[:, 3:])
    assert_close(r.img_matcor(correl, ax=blank()).images[0].get_array(), correl.XYcor)
    cross = r.img_matcor(correl, type=2, ax=blank()).child_axes[2]
    assert_close(cross.images[0].get_array(), correl.XYcor.iloc[:2, 2:])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot(CC), "for cc plt_cc"),
        (lambda: plot(r.ca(TABLE), dim=[0, 1]), "no axis 0"),
        (lambda: plot(r.ca(TABLE), colour="red"), "no argument 'colour'"),
        (lambda: plot(r.ca(TABLE), labels=3), "0, 1 or 2"),
        (lambda: plot(r.ca(TABLE), cex=0), "cex must be a positive"),
        (lambda: plot(r.ca(TABLE), col="red5"), "'red5' is not a colour"),
        (lambda: plot(r.mjca(ANSWERS), centroids=True), "does not draw centroids"),
        (lambda: plot(r.CA(TABLE), selectRow="Paris"), "'Paris'"),
        (lambda: plot(r.CA(TABLE), choix="quanti.sup"), "no such variable"),
        (lambda: r.plt_var(CC, 1, 4), "no dimension 4"),
        (lambda: r.plt_indiv(CC, ind_names=["a"]), "needs 20 names"),
        (lambda: r.img_matcor(CC), "result of matcor"),
    ],
)
def test_bad_input_is_named(draw, message):
    with pytest.raises(InputError, match=message):
        draw()
