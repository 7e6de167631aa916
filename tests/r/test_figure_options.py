"""What the arguments of R's figures do."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import Circle

from furtado_py import DiffersFromR, InputError, datasets, r
from tests.figures import AWKWARD, blank, drawn, labels, legend, markers, texts, words
from tests.plots.labels import rendered, sheet
from tests.support import assert_close

TABLE = datasets.commutes()
BIRDS = datasets.penguins().dropna().iloc[::4]
SIMPLE, MULTIPLE = r.CA(TABLE), r.MCA(BIRDS[["species", "island", "sex"]], quali_sup=3)


def draw(function, *arguments, **options):
    return getattr(r, function)(*arguments, ax=blank(), **options)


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
            assert not any(map(lambda a, b: a.overlaps(b), boxes, boxes[1:], strict=False))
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
        ("fviz_ca_biplot", SIMPLE, {"col_row": "cos2", "col_col": "x"}, "one colour bar"),
        ("fviz_ca_row", SIMPLE, {"geom": "bar"}, "'bar'"),
        ("fviz_mca_ind", MULTIPLE, {"habillage": "age"}, "'age'"),
        ("fviz_mca_ind", MULTIPLE, {"habillage": 1, "palette": "mine"}, "'mine'"),
        ("fviz_mca_var", MULTIPLE, {"choice": "quanti.sup"}, "no such variable"),
        ("fviz_mca_var", MULTIPLE, {"choice": "var", "col_var": "cos2"}, "have no cos2"),
        ("fviz_contrib", SIMPLE, {"choice": "ind"}, "'row', 'col'"),
        ("fviz_eig", SIMPLE, {"parallel": True}, "'parallel'"),
        ("plot", SIMPLE, {"selectRow": "v.test 2"}, "no v.test"),
        ("plotellipses", SIMPLE, {}, "MCA or PCA"),
        ("plot", SIMPLE, {"xlim": ["0", "1"]}, "xlim must be two numbers"),
        ("fviz_ca_row", SIMPLE, {"alpha_row": np.ones(6)}, "alpha must be a number"),
        ("fviz_pca_var", COMPONENTS, {"choice": "var"}, "correlation ratios"),
        ("plot", r.prcomp(TABLE), {"col": "bleu"}, "'bleu' is not a colour"),
        ("plot", r.hclust(r.dist(TABLE)), {"col": "bleu"}, "'bleu' is not a colour"),
        ("qqnorm", [1, 2, 3], {"col": "bleu"}, "'bleu' is not a colour"),
        ("balloonplot", TABLE, {"dotcolor": "bleu"}, "'bleu' is not a colour"),
        ("mosaicplot", TABLE, {"color": "bleu"}, "'bleu' is not a colour"),
        ("corrplot", TABLE.corr(), {"col": ["red", "bleu"]}, "'bleu' is not a colour"),
    ],
)
def test_bad_input_is_named_and_opens_no_figure(function, fit, options, message):
    figures = plt.get_fignums()
    with pytest.raises(InputError, match=message):
        getattr(r, function)(fit, **options)
    assert plt.get_fignums() == figures


def test_lines_join_the_points_from_left_to_right():
    ax = draw("plot", r.ca(TABLE), lines=[True, False])
    assert ax.lines[0].get_xydata().tolist() == sorted(drawn(ax)[0].tolist())


def test_the_figures_of_hcpc():
    res = r.HCPC(r.PCA(datasets.linnerud()), nb_clust=3)
    ax, X = draw("plot", res), res.call.X
    assert legend(ax) == ["1", "2", "3"]
    assert_close(drawn(ax)[1], X[X["clust"] == 2].iloc[:, :2])
    assert_close(
        draw("plot", res, choice="bar").containers[0].datavalues, res.call.t.inert_gain[:15]
    )
    widths = [round(box.get_width()) for box in draw("plot", res, choice="tree").patches]
    assert sorted(widths) == sorted(np.bincount(r.cutree(res.call.t.tree, 3))[1:])


def test_the_map_of_variables_refuses_a_habillage():
    with pytest.raises(InputError, match="habillage is supported only as 'none'"):
        draw("plot", MULTIPLE, choix="var", habillage="cos2")


@pytest.mark.parametrize("wrap", [pd.Series, pd.DataFrame, pd.Categorical, list])
def test_habillage_has_one_group_for_each_active_individual(wrap):
    species = BIRDS["species"]
    res = r.PCA(BIRDS.select_dtypes("float"), ind_sup=list(range(1, 11)))
    for wrong in (species, species[15:]):
        with pytest.raises(InputError, match=f"{len(wrong)} groups for {len(BIRDS) - 10} active"):
            draw("fviz_pca_ind", res, habillage=wrap(wrong))
    ax = draw("fviz_pca_ind", res, habillage=wrap(species[10:]))
    assert_close(drawn(ax)[0], res.ind.coord.to_numpy()[species[10:] == "Adelie", :2])


def test_each_value_of_a_qq_plot_keeps_its_colour():
    ax = blank()
    r.qqnorm([1, np.nan, 3, 4], col=["red", "green", "blue", "black"], ax=ax)
    r.qqnorm([1, 2], col="white", ax=ax)
    assert face_colors(ax) == ["#ff0000", "#0000ff", "#000000"]


def test_pairs_tells_more_than_seven_groups_apart():
    ax = draw("pairs", np.arange(24).reshape(12, 2), col=pd.Categorical(range(12)))
    assert len(set(face_colors(ax.child_axes[1]))) == 12


def test_the_scaling_of_a_map_leaves_correlations_alone():
    res = r.MCA(BIRDS[["species", "island", "body_mass_g"]], quanti_sup=3)
    for scaling in ("rowprincipal", "rowgab"):
        ax = draw("fviz_mca_var", res, "quanti.sup", map=scaling)
        assert_close(drawn(ax)[0], res.quanti_sup.coord.iloc[:, :2])


def test_a_title_for_the_legend_leaves_that_of_the_colour_bar():
    ax = draw("fviz_pca_biplot", COMPONENTS, habillage="sex", col_var="cos2", legend_title="Sex")
    assert (ax.get_legend().get_title().get_text(), ax.child_axes[0].get_ylabel()) == (
        "Sex",
        "cos2",
    )


def test_ellipses_are_drawn_for_ade4s_multiple_analysis():
    res = r.dudi_acm(BIRDS[["species", "island"]], scannf=False)
    assert len(draw("fviz_ellipses", res, BIRDS["sex"], geom="point").patches) == 2


def test_the_supplementary_points_of_ca_are_those_of_factominer():
    ours = draw("fviz_ca_row", r.ca(TABLE, suprow=[5, 6]), select_row={"cos2": 1.5})
    theirs = draw("fviz_ca_row", r.CA(TABLE, row_sup=[5, 6]), select_row={"cos2": 1.5})
    assert labels(ours) == labels(theirs) and len(labels(ours)) == 2
    assert_close(drawn(ours)[1] * drawn(ours)[0], drawn(theirs)[1] * drawn(theirs)[0])
