"""factoextra's figures and FactoMineR's options, against the data of the ggplots that R builds."""

import numpy as np
import pytest

from furtado_py import r
from tests.figures import blank, drawn, labels, legend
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


@pytest.mark.parametrize("options", [{}, {"stand": False}, {"choose_vars": ["Murder", "Rape"]}])
def test_fviz_cluster_of_kmeans_has_the_points_of_r(R, fits, options):
    data = r.data("USArrests")
    fit = r.kmeans(data, data[:3])
    source = f"fviz_cluster(kmeans(USArrests, USArrests[1:3, ]), USArrests, {in_r(options)})$data"
    theirs = R(source.replace(", )$", ")$"))
    ax = draw("fviz_cluster", fit, data, show_clust_cent=False, **options)
    assert len(ax.patches) == 3
    for points, (_, own) in zip(drawn(ax), theirs.groupby("cluster"), strict=True):
        assert_close(points, own[["x", "y"]])


@pytest.mark.filterwarnings("ignore:For desc.axes")
@pytest.mark.parametrize("name", ["tasks", "PCA"])
def test_fviz_cluster_of_hcpc_has_the_points_of_r(R, fits, name):
    theirs = R(f"h <- HCPC(fits${name}, 3, graph = FALSE); h$call$X[sort(rownames(h$call$X)), ]")
    ax = draw("fviz_cluster", r.HCPC(fits[name], 3), show_clust_cent=False)
    for points, (_, own) in zip(drawn(ax), theirs.groupby("clust"), strict=True):
        assert_close(np.sort(points, axis=0), np.sort(own.iloc[:, :2], axis=0))


def test_fviz_ellipses_has_the_points_of_r(R, fits):
    theirs = R("g <- fviz_ellipses(fits$MCA, 'Fever', geom = 'point'); g$data")
    ax = draw("fviz_ellipses", fits["MCA"], "Fever", geom="point", mean_point=False)
    assert len(ax.patches) == 2
    assert_close(np.sort(np.vstack(drawn(ax)), axis=0), np.sort(theirs[["x", "y"]], axis=0))
