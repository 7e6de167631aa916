"""factoextra's figures and FactoMineR's options, against the data of the ggplots that R builds."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import Circle

from furtado_py import DiffersFromR, InputError, datasets, r
from tests.figures import AWKWARD, blank, drawn, labels, legend, markers, texts, words
from tests.plots.labels import check_labels, rendered, sheet, written
from tests.support import assert_close

SETUP = """
suppressMessages({library(FactoMineR); library(factoextra)})
data(children); data(poison); data(decathlon); data(housetasks)
fits <- list(
  CA = CA(children, row.sup = 15:18, col.sup = 6:8, graph = FALSE),
  tasks = CA(housetasks, graph = FALSE),
  ca = ca::ca(housetasks),
  coa = ade4::dudi.coa(housetasks, scannf = FALSE, nf = 3),
  MCA = MCA(poison, quanti.sup = 1:2, quali.sup = 3:4, graph = FALSE),
  acm = ade4::dudi.acm(poison[5:15], scannf = FALSE, nf = 3),
  PCA = PCA(decathlon[-(11:12)], quali.sup = 11, ind.sup = 1:2, graph = FALSE),
  prcomp = prcomp(iris[1:4], scale. = TRUE),
  princomp = princomp(iris[1:4], cor = TRUE))
layer <- function(g, geom, columns) {
  data <- suppressWarnings(ggplot2::ggplot_build(g)$data)
  own <- Filter(nrow, data[vapply(g$layers, function(l) class(l$geom)[1] %in% geom, TRUE)])
  unname(as.matrix(do.call(rbind, lapply(own, `[`, columns))))
}
written <- function(g) setdiff(layer(g, c('GeomText', 'GeomTextRepel'), 'label'), '')
NULL
"""
TABLE = datasets.commutes()
BIRDS = datasets.penguins().dropna().iloc[::4]
SIMPLE, MULTIPLE = r.CA(TABLE), r.MCA(BIRDS[["species", "island", "sex"]], quali_sup=3)


@pytest.fixture(scope="module")
def fits(R):
    R(f"local({{{SETUP}}}, globalenv())")
    tasks, poison, flowers = R("housetasks"), R("poison"), R("iris[1:4]")
    return {
        "CA": r.CA(R("children"), row_sup=range(15, 19), col_sup=range(6, 9)),
        "tasks": r.CA(tasks),
        "ca": r.ca(tasks),
        "coa": r.dudi_coa(tasks, nf=3),
        "MCA": r.MCA(poison, quanti_sup=[1, 2], quali_sup=[3, 4]),
        "acm": r.dudi_acm(poison.iloc[:, 4:], nf=3),
        "PCA": r.PCA(R("decathlon[-(11:12)]"), quali_sup=11, ind_sup=[1, 2]),
        "prcomp": r.prcomp(flowers, scale_=True),
        "princomp": r.princomp(flowers, cor=True),
    }


def draw(function, *arguments, **options):
    return getattr(r, function)(*arguments, ax=blank(), **options)


def in_r(options):
    """Python's options as R's arguments."""

    def value(own):
        if isinstance(own, dict):
            return f"list({in_r(own)})"
        if isinstance(own, list):
            return f"c({', '.join(map(value, own))})"
        return str(own).upper() if isinstance(own, bool) else repr(own)

    return ", ".join(f"{name.replace('_', '.')} = {value(own)}" for name, own in options.items())


def call(function, name, options):
    return f"{function}(fits${name}{', ' if options else ''}{in_r(options)})"


@pytest.mark.parametrize(
    ("function", "name", "options"),
    [
        ("fviz_ca_biplot", "CA", {"map": "colprincipal", "axes": [3, 1]}),
        ("fviz_ca_biplot", "tasks", {"map": "rowgreen"}),
        ("fviz_ca_biplot", "ca", {"map": "colgab"}),
        ("fviz_ca_biplot", "coa", {"map": "symbiplot"}),
        ("fviz_ca_row", "CA", {"select_row": {"cos2": 2}}),
        ("fviz_ca_row", "CA", {"select_row": {"cos2": 5, "contrib": 2}}),
        ("fviz_ca_row", "CA", {"select_row": {"name": ["money", "comfort"]}}),
        ("fviz_ca_col", "CA", {"select_col": {"cos2": 0.6}, "invisible": "col.sup"}),
        ("fviz_mca_var", "MCA", {"map": "rowprincipal", "invisible": "quali.sup"}),
        ("fviz_mca_var", "MCA", {"choice": "mca.cor", "axes": [2, 3]}),
        ("fviz_mca_var", "MCA", {"choice": "quanti.sup"}),
        ("fviz_mca_var", "acm", {"select_var": {"contrib": 5}}),
        ("fviz_mca_ind", "acm", {}),
        ("fviz_mca_biplot", "MCA", {"label": ["var", "quali.sup"]}),
        ("fviz_pca_ind", "PCA", {}),
        ("fviz_pca_ind", "princomp", {"select_ind": {"contrib": 9}}),
        ("fviz_pca_var", "prcomp", {"axes": [2, 3]}),
        ("fviz_pca_biplot", "prcomp", {}),
        ("fviz_pca_biplot", "PCA", {"label": ["var", "ind.sup"]}),
    ],
)
def test_points_and_labels_are_those_of_r(R, fits, function, name, options):
    ax = draw(function, fits[name], **options)
    theirs = R(
        f"g <- {call(function, name, options)}; try <- function(...) tryCatch(layer(g, ...),"
        " error = function(e) NULL); rbind(try('GeomPoint', c('x', 'y')),"
        " try('GeomSegment', c('xend', 'yend')))"
    )
    ours = np.vstack(drawn(ax))
    assert_close(*(xy[np.lexsort(np.round(xy, 7).T)] for xy in (ours, np.asarray(theirs))))
    assert set(labels(ax)) == set(np.ravel(R(f"written({call(function, name, options)})")))


@pytest.mark.parametrize("kind", ["norm", "t", "confidence", "euclid"])
def test_ellipses_are_those_of_r(R, fits, kind):
    options = {"addEllipses": True, "ellipse_type": kind, "ellipse_level": 0.8}
    ax = draw("fviz_pca_ind", fits["prcomp"], habillage=R("iris$Species"), **options)
    g = f"fviz_pca_ind(fits$prcomp, habillage = iris$Species, {in_r(options)})"
    rim = np.asarray(R(f"layer({g}, 'GeomPolygon', c('x', 'y', 'group'))"))
    for group, ellipse in enumerate(ax.patches, 1):
        radii = ellipse.get_patch_transform().inverted().transform(rim[rim[:, 2] == group, :2])
        # R stops reweighting the t's points once no weight moves by 0.01.
        assert np.hypot(*radii.T) == pytest.approx(1, rel=0.01 if kind == "t" else 1e-9)
    assert len(ax.patches) == 3 and legend(ax) == ["setosa", "versicolor", "virginica"]


@pytest.mark.parametrize("means", [True, False])
def test_plotellipses_draws_the_ellipses_of_r(R, fits, means):
    ax = draw("plotellipses", fits["MCA"], keepvar=4, means=means, level=0.9)
    g = call("plotellipses", "MCA", {"keepvar": 4, "means": means, "level": 0.9})
    rims = np.split(np.asarray(R(f"layer({g}, 'GeomPath', c('x', 'y'))")), 2)
    for rim, ellipse in zip(rims, ax.patches, strict=True):
        radii = np.hypot(*ellipse.get_patch_transform().inverted().transform(rim).T)
        assert radii == pytest.approx(1, rel=1e-9)
    assert labels(ax)[-2:] == ["F", "M"]


def test_several_variables_get_panels_on_one_scale(R, fits):
    for ax in (
        draw("plotellipses", fits["MCA"], "quali.sup"),
        draw("fviz_mca_ind", fits["MCA"], habillage=["Sick", "Sex"], addEllipses=True),
    ):
        first, second = ax.child_axes
        assert (first.get_title(), second.get_title()) == ("Sick", "Sex")
        assert first.viewLim.bounds == second.viewLim.bounds and len(second.patches) == 2


@pytest.mark.parametrize(
    ("function", "name", "options"),
    [
        ("fviz_contrib", "CA", {"choice": "row", "axes": [1, 2]}),
        ("fviz_contrib", "MCA", {"choice": "var", "axes": 2, "top": 5}),
        ("fviz_contrib", "prcomp", {"choice": "ind", "axes": [1, 2, 3], "top": 10}),
        ("fviz_cos2", "ca", {"choice": "col", "axes": [1, 2], "sort_val": "asc"}),
        ("fviz_cos2", "PCA", {"choice": "var", "sort_val": "none"}),
        ("fviz_cos2", "princomp", {"choice": "var"}),
        ("fviz_eig", "MCA", {}),
        ("fviz_screeplot", "princomp", {"choice": "eigenvalue", "ncp": 3}),
    ],
)
def test_bars_are_those_of_r(R, fits, function, name, options):
    ax = draw(function, fits[name], **options)
    bars = np.asarray(R(f"layer({call(function, name, options)}, 'GeomBar', c('x', 'y'))"))
    assert_close(ax.containers[0].datavalues, bars[bars[:, 0].argsort(), 1])
    if function == "fviz_contrib":
        line = R(f"layer({call(function, name, options)}, 'GeomHline', 'yintercept')")
        assert ax.lines[0].get_xdata()[0] == pytest.approx(np.ravel(line)[0])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("tasks", {"selectRow": "inertia 4", "invisible": "col"}),
        ("MCA", {"selectMod": "v.test 4", "invisible": "ind"}),
        ("MCA", {"selectMod": "contrib 5", "invisible": "ind"}),
        ("MCA", {"choix": "var", "select": "coord 3"}),
        ("MCA", {"choix": "var", "select": ["Fish", "Sex"]}),
        ("PCA", {"select": "cos2 0.6"}),
        ("PCA", {"choix": "var", "select": "contrib 3"}),
    ],
)
def test_factominer_labels_what_r_labels(R, fits, name, options):
    theirs = np.ravel(R(f"written({call('plot', name, options)})"))
    assert set(labels(draw("plot", fits[name], **options))) == set(theirs)


def test_the_label_rules_hold_on_r_figures(R, fits):
    for ax in (
        r.fviz_ca_biplot(fits["tasks"], ax=sheet()),
        r.fviz_mca_var(fits["MCA"], col_var="cos2", ax=sheet()),
        r.plot(fits["MCA"], invisible="ind", ax=sheet()),
    ):
        assert check_labels(rendered(ax)) >= 0.6 and len(written(ax)) == len(ax.texts)
    flowers = R("iris")
    res = r.cc(flowers.iloc[:, :2], flowers.iloc[:, 2:4])
    ax = rendered(r.plt_indiv(res, ax=sheet()))
    assert check_labels(ax) >= 0.6 and len(written(ax)) == 150
    ax = draw("plt_indiv", res, ind_names=flowers["Species"])
    assert legend(ax) == ["setosa", "versicolor", "virginica"]


def face_colors(ax, number=0):
    return [to_hex(color) for color in markers(ax)[number].get_facecolor()]


def test_a_colour_bar_spans_the_measure():
    cos2 = SIMPLE.row.cos2.iloc[:, :2].sum(axis=1)
    ax = draw("fviz_ca_row", SIMPLE, col_row="cos2", gradient_cols=["white", "red"])
    assert_close(ax.child_axes[0].get_ylim(), [cos2.min(), cos2.max()])
    assert [face_colors(ax)[i] for i in (cos2.argmin(), cos2.argmax())] == ["#ffffff", "#ff0000"]
    both = pd.concat([cos2, SIMPLE.col.cos2.iloc[:, :2].sum(axis=1)])
    bar = draw("plot", SIMPLE, habillage="cos2").child_axes[0]
    assert_close(bar.get_ylim(), [both.min(), both.max()])
    assert draw("plot", MULTIPLE, hab="contrib").child_axes[0].get_ylabel() == "contrib"


def test_groups_of_rows_and_of_categories():
    res = r.CA(TABLE.assign(kind=list("ababab")), quali_sup=6)
    ax = draw("plot", res, habillage="kind", palette=["red", "blue"])
    assert legend(ax)[:2] == ["a", "b"] and face_colors(ax, 1) == ["#0000ff"]
    assert_close(drawn(ax)[1], res.row.coord.iloc[1::2, :2])
    ax = draw("plot", MULTIPLE, habillage="quali", invisible=["ind", "var"])
    assert to_hex(markers(ax)[0].get_edgecolor()[0]) != "#333333" and len(labels(ax)) == 2
    ax = draw("plot", MULTIPLE, choix="var", col_quali_sup="red")
    assert to_hex(markers(ax)[1].get_edgecolor()[0]) == "#ff0000"


COMPONENTS = r.PCA(
    BIRDS.drop(columns="year", errors="ignore"), quali_sup=["species", "island", "sex"]
)
PLAIN = {
    "fviz_pca_biplot": COMPONENTS,
    "fviz_mca_biplot": MULTIPLE,
    "fviz_eig": SIMPLE,
    "fviz_contrib": SIMPLE,
    "plot": COMPONENTS,
}


def pixels(function, **options):
    ax = getattr(r, function)(PLAIN[function], ax=plt.Figure((4, 3), 50).add_subplot(), **options)
    return bytes(rendered(ax).figure.canvas.buffer_rgba())


@pytest.mark.parametrize(
    ("function", "fixed", "changes"),
    [
        (
            "fviz_pca_biplot",
            {"label": "var"},
            {"geom": "text", "geom_var": "point", "col_ind": "x", "fill_ind": "red", "col_var": 3}
            | {"alpha_ind": "cos2", "alpha_var": 0.3, "pointsize": "contrib", "pointshape": 15}
            | {"labelsize": 6, "arrowsize": 2, "biplot_type": "form", "addEllipses": True}
            | {"invisible": "var", "legend": "none", "xlim": (-9, 9), "lang": "pt", "title": "a"},
        ),
        (
            "fviz_mca_biplot",
            {"label": "var", "habillage": "sex", "addEllipses": True},
            {"palette": "jco", "mean_point": False, "ellipse_alpha": 0.5, "legend_title": "a"}
            | {"ellipse_type": "convex", "arrows": (False, True), "map": "rowgab", "shape_var": 15}
            | {"col_quali_sup": "red"},
        ),
        (
            "fviz_eig",
            {},
            {"geom": "line", "barfill": "red", "barcolor": "red", "linecolor": "red", "main": "a"}
            | {"addlabels": True, "ylim": (0, 99)},
        ),
        ("fviz_contrib", {}, {"fill": "red", "color": "red", "ylim": (0, 99), "ylab": "a"}),
        (
            "plot",
            {"label": "quali", "select": "contrib 3"},
            {"habillage": "body_mass_g", "col_quali": "red", "unselect": "red", "col_ind": 2},
        ),
        (
            "plot",
            {"choix": "var"},
            {"lim_cos2_var": 0.9, "habillage": "contrib", "col_var": 3, "axes": [1, 3]},
        ),
    ],
)
def test_no_argument_is_accepted_and_ignored(function, fixed, changes):
    plain = pixels(function, **fixed)
    assert plain == pixels(function, **fixed)
    assert [k for k, v in changes.items() if pixels(function, **fixed, **{k: v}) == plain] == []


def test_unscaled_components_have_no_circle_and_warn_only_of_what_is_shown():
    res = r.prcomp(datasets.soils())
    assert not draw("fviz_pca_var", res).findobj(Circle)
    assert draw("fviz_pca_var", r.prcomp(datasets.soils(), scale_=True)).findobj(Circle)
    with pytest.warns(DiffersFromR, match="not scaled"):
        draw("fviz_cos2", res, "var")


def test_a_constant_column_is_left_off_the_circle():
    data = datasets.linnerud().assign(flat=1.0)
    res = r.rcc(data.iloc[:, :3], data.iloc[:, 3:], 0.1, 0.1)
    circle = draw("plt_cc", res, var_label=True).child_axes[0]
    assert labels(circle) == list(data.columns[:-1])


@pytest.mark.parametrize("type", [1, 2])
def test_the_names_of_a_wide_matcor_can_be_read(type):
    values = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 141))).add_prefix("$gene^")
    correl = r.matcor(values.iloc[:, :120], values.iloc[:, 120:].add_suffix("$"))
    ax = rendered(r.img_matcor(correl, type, ax=sheet()))
    for own in ax.child_axes if type == 2 else [ax]:
        for ticks in (own.get_xticklabels(), own.get_yticklabels()):
            boxes = [tick.get_window_extent() for tick in ticks]
            assert len(ticks) >= 15 and min(tick.get_fontsize() for tick in ticks) >= 8
            assert not any(map(lambda a, b: a.overlaps(b), boxes, boxes[1:]))
        red, _green, blue, _alpha = own.images[0].to_rgba(1.0)
        assert red > blue


def test_users_text_stays_text():
    res = r.CA(TABLE.set_axis(AWKWARD))
    groups = pd.Series(AWKWARD, name="$g^$")
    ax = draw("fviz_ca_row", res, col_row=groups, title="$t^$", xlab="$x^$")
    assert {*AWKWARD, "$g^$", "$t^$", "$x^$"} <= words(ax)
    assert "$v^$" in words(draw("fviz_ca_row", res, col_row=pd.Series(range(6), name="$v^$")))
    assert set(texts(draw("fviz_cos2", res).get_yticklabels())) == set(AWKWARD)


@pytest.mark.parametrize(
    ("function", "fit", "options", "message"),
    [
        ("fviz_ca_row", MULTIPLE, {}, "CA, ca or dudi_coa"),
        ("fviz_ca_row", SIMPLE, {"select_row": "cos2 3"}, "takes a dict"),
        ("fviz_ca_row", SIMPLE, {"select_row": {"name": "Paris"}}, "'Paris'"),
        ("fviz_ca_row", SIMPLE, {"col_row": [1, 2]}, "2 values for 6"),
        ("fviz_ca_row", SIMPLE, {"colour": 1}, "no argument 'colour'"),
        ("fviz_ca_row", SIMPLE, {"geom": "bar"}, "'bar'"),
        ("fviz_mca_ind", MULTIPLE, {"habillage": "age"}, "'age'"),
        ("fviz_mca_ind", MULTIPLE, {"habillage": 1, "palette": "mine"}, "'mine'"),
        ("fviz_mca_var", MULTIPLE, {"choice": "quanti.sup"}, "no such variable"),
        ("fviz_mca_var", MULTIPLE, {"choice": "var", "col_var": "cos2"}, "have no cos2"),
        ("fviz_contrib", SIMPLE, {"choice": "ind"}, "'row', 'col'"),
        ("fviz_eig", SIMPLE, {"parallel": True}, "'parallel'"),
        ("plot", SIMPLE, {"selectRow": "v.test 2"}, "no v.test"),
        ("plotellipses", SIMPLE, {}, "MCA or PCA"),
    ],
)
def test_bad_input_is_named_and_opens_no_figure(function, fit, options, message):
    figures = plt.get_fignums()
    with pytest.raises(InputError, match=message):
        getattr(r, function)(fit, **options)
    assert plt.get_fignums() == figures
