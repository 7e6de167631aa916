import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from scipy import sparse, stats

import furtado_py as fp
from furtado_py.plots._categories import short_names
from tests.figures import blank, drawn, labels, legend, markers, overlaps, texts
from tests.plots.labels import check_labels, rendered, sheet
from tests.report.cases import X, Y, birds, canonical, multiple, survey
from tests.support import assert_close

TABLE = fp.datasets.commutes()
FIT, SIMPLE, MULTIPLE = canonical(), fp.correspondence(TABLE), multiple()


def plot(fit, *kind, **options):
    return fit.plot(*kind, ax=blank(), **options)


def test_scores_are_matched_to_their_groups_by_label():
    penguins = fp.datasets.penguins()
    with pytest.warns(fp.FurtadoWarning, match="2 incomplete"):
        fit = fp.canonical_correlation(X, Y, data=penguins)
    ax = plot(fit, pair=2, by=penguins["species"][::-1])
    gentoo = penguins["species"].loc[fit.x.scores.index] == "Gentoo"
    assert legend(ax) == ["Adelie", "Chinstrap", "Gentoo"]
    assert_close(drawn(ax)[2], np.column_stack([fit.x.scores[2], fit.y.scores[2]])[gentoo])
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_aspect()) == ("U2", "V2", 1)


def test_the_circle_holds_correlations_with_one_sets_variates():
    data = FIT.data.to_numpy()
    for variates, scores in (("U", FIT.x.scores), ("V", FIT.y.scores)):
        expected = np.corrcoef(data, scores, rowvar=False)[:4, 4:]
        assert_close(np.vstack(drawn(plot(FIT, "circle", variates=variates))), expected)


def test_loadings_and_heat_map():
    widths = [bar.get_width() for bar in plot(FIT, "loadings", pairs=2).patches]
    assert_close(widths, [*FIT.x.loadings[2], *FIT.y.loadings[2]])
    assert_close(plot(FIT, "heatmap").images[0].get_array(), FIT.data.corr())


def test_the_scree_shows_the_test_asked_for():
    ax = plot(FIT, "scree", test="bartlett")
    assert labels(ax) == ["p < 0.0001", f"p = {FIT.test('bartlett').pvalue[2]:.3g}"]
    assert legend(ax) == ["Kept", "Not kept"]
    table = FIT.permutation_test(n_resamples=99, rng=0)
    assert labels(plot(FIT, "scree", test=table))[0] == "p = 0.01"
    assert legend(plot(FIT, "scree", alpha=0.999, lang="pt")) == ["Retido"]


def test_lines_choose_the_variables_that_the_groups_reverse():
    ax = plot(canonical(by="species"), "lines")
    assert ax.get_xlabel() == "bill_depth_mm"
    assert [np.sign(np.diff(line.get_ydata())[0]) for line in ax.lines] == [1, 1, 1, -1]


def test_a_map_holds_principal_coordinates_and_shares():
    fit = fp.correspondence(TABLE.rename_axis(index="place"), supplementary_rows=["Airport"])
    ax = plot(fit, axes=(3, 1), lang="pt")
    sets = fit.rows, fit.rows.supplementary, fit.columns
    for xy, points in zip(drawn(ax), sets, strict=True):
        assert_close(xy, points.principal[[3, 1]])
    assert ax.get_xlabel() == f"Eixo 3 ({fit.percent[3]:.1f}%)"
    assert legend(ax) == ["place", "place (suplementar)", "Colunas"]


def test_area_is_mass_and_shade_is_contribution():
    ax = plot(SIMPLE, mass=True, contrib=("absolute", "relative"))
    rows, columns = markers(ax)
    assert_close(rows.get_sizes() / rows.get_sizes().sum(), SIMPLE.rows.masses)
    # The rows' colour has no red, and the columns' no blue.
    share = SIMPLE.rows.contributions[[1, 2]] @ SIMPLE.inertias[[1, 2]]
    assert_close(1 - rows.get_facecolor()[:, 0], share / share.max())
    assert_close(1 - columns.get_facecolor()[:, 2], SIMPLE.columns.cos2[[1, 2]].sum(axis=1))


def test_ellipses_bring_their_axes_and_follow_principal_coordinates():
    ellipses = SIMPLE.ellipses((2, 3), n_resamples=50, rng=0)
    ax = plot(SIMPLE, ellipses=ellipses)
    assert_close([patch.center for patch in ax.patches], np.vstack(drawn(ax)))
    assert len(plot(SIMPLE, ellipses=ellipses, map="rowprincipal").patches) == len(TABLE)
    with pytest.raises(fp.InputError, match="another fit"):
        plot(fp.correspondence(TABLE + 5), ellipses=ellipses)
    with pytest.raises(fp.InputError, match=r"on the axes \(2, 3\)"):
        plot(SIMPLE, ellipses=ellipses, axes=(1, 2))


def test_one_axis_has_intervals():
    fit = fp.correspondence(fp.datasets.streaming())
    ellipses = fit.ellipses(n_resamples=50, rng=0)
    bars = plot(fit, ellipses=ellipses).containers[0].lines[2][0].get_segments()
    assert_close(np.ptp(bars, axis=1)[:, 0], ellipses.rows["width"])


def test_bars_of_a_sparse_table():
    fit = fp.correspondence(sparse.csr_array(TABLE.to_numpy()), n_axes=2)
    widths = [bar.get_width() for bar in plot(fit, "profiles", side="columns").containers[0]]
    assert_close(widths, [*SIMPLE.columns.profiles.iloc[:, 0], SIMPLE.rows.masses.iloc[0]])
    widths = [bar.get_width() for bar in plot(fit, "contributions", axis=2).patches]
    assert_close(widths, SIMPLE.rows.contributions[2].sort_values(ascending=False))
    assert_close(plot(fit, "mosaic").collections[0].get_array(), np.ravel(SIMPLE.residuals))


@pytest.mark.parametrize("method", ["indicator", "burt", "greenacre"])
def test_categories_by_variable_and_individuals(method):
    fit = multiple(method)
    ax = plot(fit, individuals=True)
    assert legend(ax) == ["Individuals", *fit.variables]
    assert_close(drawn(ax)[0], fit.individuals.principal[[1, 2]].round(12).drop_duplicates())
    assert_close(np.vstack(drawn(ax)[1:]), fit.categories.principal[[1, 2]])
    assert labels(ax)[0] == "Adelie" and len(labels(ax)) == len(fit.categories)
    assert_close(drawn(plot(fit, "variables"))[0], fit.eta2[[1, 2]])


def test_individuals_by_an_answer():
    fit = multiple(supplementary_individuals=birds().index[:2])
    ax = plot(fit, "individuals", by="sex")
    males = fit.individuals.principal[birds()["sex"][2:] == "male"]
    piles = males.round(12).groupby([1, 2], sort=False).size()
    assert_close(drawn(ax)[1], piles.index.to_list())
    areas = markers(ax)[1].get_sizes()
    assert_close(areas / areas.sum(), piles / piles.sum())
    assert markers(ax)[1].get_facecolor()[0, 3] < 0.5
    assert f"{males.index[0]} (+{piles.iloc[0] - 1})" in labels(
        plot(fit, "individuals", by="sex", labels=True)
    )
    assert_close(drawn(ax)[2], fit.individuals.supplementary.principal[[1, 2]])
    assert len(set(map(str, (each.get_edgecolor() for each in markers(ax))))) == 3


def test_a_hundred_thousand_individuals():
    fit = survey(100_000, 12, 4, "indicator")
    ax = plot(fit, "individuals", by=0)
    assert sum(map(len, drawn(ax))) == len(fit.answers.drop_duplicates()) and not labels(ax)


def test_the_scree_of_answers_marks_one_over_q():
    ax = plot(MULTIPLE, "scree")
    assert ax.lines[0].get_ydata()[0] == 1 / 4
    assert texts(ax.get_xticklabels()) == list(map(str, MULTIPLE.inertias.index))


def test_a_new_figure_clips_nothing():
    ax = fp.multiple_correspondence(birds()[["species", "island"]].add_prefix("long " * 6)).plot()
    ax.figure.canvas.draw()
    plt.close(ax.figure)
    assert all(
        map(ax.figure.bbox_inches.contains, *ax.figure.get_tightbbox().corners().T, strict=True)
    )


@pytest.mark.parametrize(
    ("fit", "kind", "options", "message"),
    [
        (FIT, "map", {}, "kind must be one of 'scores'"),
        (FIT, "scores", {"pair": 3}, "no pair 3"),
        (FIT, "scores", {"colour": 1}, "no option 'colour'; it takes .*'by'"),
        (FIT, "scores", {"by": "species"}, "each row's group"),
        (FIT, "scores", {"by": [1, 2]}, "2 labels for 111"),
        (FIT, "scores", {"by": pd.Series([1], ["z"])}, "no group for the rows"),
        (FIT, "lines", {"x": "beak", "y": Y[0]}, "got 'beak'"),
        (FIT, "pairs", {"lang": "cs"}, "'cs'"),
        (canonical(keep_data=False), "scores", {}, "keep_data=False"),
        (SIMPLE, "map", {"axes": (1, 1)}, "differ"),
        (SIMPLE, "map", {"map": "biplot"}, "'biplot'"),
        (SIMPLE, "map", {"what": "none"}, "no points"),
        (fp.correspondence([[1, 2], [2, 4]]), "map", {}, "no axis to draw"),
        (MULTIPLE, "individuals", {"by": "age"}, "'age'"),
    ],
)
def test_bad_input_is_named_and_opens_no_figure(fit, kind, options, message):
    figures = plt.get_fignums()
    with pytest.raises(fp.InputError, match=message):
        fit.plot(kind, **options)
    assert plt.get_fignums() == figures


@pytest.mark.parametrize("tidy", [False, True])
def test_panels_of_a_plain_grid_keep_clear_of_each_other(tidy):
    figure = Figure(figsize=(18, 11))
    panels = figure.subplots(2, 3).ravel()
    fits = [SIMPLE, SIMPLE, MULTIPLE, FIT, FIT, MULTIPLE]
    kinds = ["map", "mosaic", "contributions", "heatmap", "loadings", "map"]
    for fit, kind, ax in zip(fits, kinds, panels, strict=True):
        fit.plot(kind, ax=ax)
    figure.set_size_inches(15, 9)
    if tidy:
        figure.tight_layout()
    figure.draw_without_rendering()
    boxes = [ax.get_tightbbox() for ax in panels]
    assert not any(box.count_overlaps(boxes[:i]) for i, box in enumerate(boxes) if i)
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_labels_keep_off_the_arrows():
    ax = SIMPLE.plot(map="rowgreen", arrows=(False, True), mass=(True, False))
    ax.figure.draw_without_rendering()
    plt.close(ax.figure)
    tips = np.array([text.xy for text in ax.texts[6:]])
    shafts = ax.transData.transform(np.vstack([tips * t for t in np.linspace(0.2, 1, 200)]))
    assert not any(text.get_window_extent().count_contains(shafts) for text in ax.texts)
    assert not overlaps(ax.texts)


def test_the_mean_strikes_no_note_of_a_scree():
    ax = plot(SIMPLE, "scree")
    ax.figure.draw_without_rendering()
    level = ax.transData.transform((0, ax.lines[0].get_ydata()[0]))[1]
    assert not any(text.get_window_extent().containsy(level) for text in ax.texts)


def test_contributions_at_the_mean_are_all_in_colour():
    bars = plot(fp.correspondence(fp.datasets.streaming()), "contributions").patches
    assert [to_hex(bar.get_facecolor()) for bar in bars] == ["#0072b2"] * 2


def test_a_twin_axis_stays_in_register():
    ax = SIMPLE.plot("scree", ax=Figure().add_subplot())
    twin = ax.twinx()
    ax.figure.draw_without_rendering()
    assert ax.bbox.bounds == twin.bbox.bounds


def test_scores_name_a_few_rows_and_outline_groups():
    fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    ax = rendered(fit.plot(title="$a^$", ax=sheet()))
    assert check_labels(ax) > 0.5 and ax.get_title() == "$a^$"
    assert {text.get_text(): text.xy[0] for text in ax.texts} == {
        str(label): score for label, score in fit.x.scores[1].items()
    }
    assert not labels(plot(FIT)) and len(labels(plot(FIT, labels=True))) == FIT.n
    species = birds()["species"]
    means = FIT.x.scores[1].groupby(species, observed=True).mean()
    assert_close([e.center[0] for e in plot(FIT, by=species, ellipses=True).patches], means)


def test_the_circle_has_arrows():
    assert len(plot(FIT, "circle").findobj(FancyArrowPatch)) == 4
    assert not plot(FIT, "circle", arrows=False).findobj(FancyArrowPatch)


def test_a_planted_row_stands_out_of_the_diagnostic_figures():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4))).rename(index={7: "odd"})
    data.loc["odd"] = 9.0
    fit = fp.canonical_correlation([0, 1], [2, 3], data=data)
    ax = plot(fit, "distances")
    xy = np.vstack(drawn(ax))
    centred = (data - data.mean()).to_numpy()
    distances = (centred @ np.linalg.inv(data.cov()) * centred).sum(axis=1)
    assert_close(xy[xy[:, 0].argsort(), 1], np.sort(distances))
    assert_close(np.sort(xy[:, 0]), stats.chi2.ppf((np.arange(60) + 0.5) / 60, 4))
    assert labels(ax) == ["odd"] and legend(ax) == ["Normal data", "Cut-off", "Outlying"]
    ax = plot(fit, "influence")
    without = fp.canonical_correlation([0, 1], [2, 3], data=data.drop("odd")).correlations[1]
    assert labels(ax) == ["odd"]
    assert_close(drawn(ax)[1], [[8, without]], rtol=1e-6)


def test_the_row_that_matters_most_is_named_though_none_is_influential():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 4))).add_prefix("row ", axis=0)
    fit = fp.canonical_correlation([0, 1], [2, 3], data=data)
    rows = fit.diagnostics().rows
    assert not rows["influential"].any()
    most = (rows["correlation_without"] - fit.correlations[1]).abs().idxmax()
    assert labels(plot(fit, "influence")) == [most]


def test_colour_top_and_chosen_variables():
    ax = plot(SIMPLE, color="contribution", top=(3, None))
    shares = 100 * SIMPLE.rows.contributions[[1, 2]] @ SIMPLE.inertias[[1, 2]]
    assert set(labels(ax)) == {*shares.nlargest(3).index, *TABLE.columns}
    bar = plot(SIMPLE, color="contribution", what=("all", "none")).child_axes[0]
    assert_close(bar.get_ylim(), shares.agg(["min", "max"]) / SIMPLE.inertias[[1, 2]].sum())
    cos2 = MULTIPLE.categories.cos2[[1, 2]].sum(axis=1)
    assert_close(plot(MULTIPLE, color="cos2").child_axes[0].get_ylim(), cos2.agg(["min", "max"]))
    ax = plot(MULTIPLE, variables="species")
    assert_close(drawn(ax)[0], MULTIPLE.categories.principal.loc["species", [1, 2]])
    assert labels(ax) == ["Adelie", "Chinstrap", "Gentoo"]


def test_groups_of_rows():
    groups = pd.Series(list("aabbbb"), TABLE.index, name="kind")[::-1]
    ax = plot(SIMPLE, by=groups, ellipses="hulls")
    assert legend(ax) == ["a", "b", "Columns"] and len(ax.patches) == 2
    assert_close(drawn(ax)[0], SIMPLE.rows.principal.iloc[:2, :2])


def test_an_ellipse_counts_a_weight_as_so_many_individuals():
    answers = birds()[["species", "island", "sex"]]
    counted = answers.value_counts().loc[lambda n: n > 0].reset_index()
    fits = (
        fp.multiple_correspondence(answers),
        fp.multiple_correspondence(counted.iloc[:, :3], weights=counted["count"]),
    )
    shapes = [plot(fit, "individuals", by="sex", ellipses="means").patches for fit in fits]
    assert_close(*(sorted((e.width, e.height) for e in own) for own in shapes))


def test_measurements_have_a_circle_and_a_place_among_the_variables():
    data = birds()[["species", "island", "sex", "body_mass_g"]]
    fit = fp.multiple_correspondence(data, measurements=["body_mass_g"])
    r = fit.individuals.principal[[1, 2]].corrwith(data["body_mass_g"]).to_numpy()
    assert_close(drawn(plot(fit, "measurements"))[0], [r])
    assert_close(drawn(plot(fit, "variables"))[-1], [r**2])


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ({"Tea": ["black", "other"]}, ["black", "Tea: other"]),
        (
            {"Fish": ["Fish_y", "n"], "age": ["15-24", 60]},
            ["Fish_y", "Fish: n", "age: 15-24", "age: 60"],
        ),
        ({"a": ["like", "love"], "b": ["like"]}, ["a: like", "a: love", "b: like"]),
        ({"a": ["red", "NA"], "b": ["NA"]}, ["red", "a: NA", "b: NA"]),
    ],
)
def test_a_level_stands_alone_only_where_it_is_clear(levels, expected):
    pairs = [(variable, level) for variable, own in levels.items() for level in own]
    assert list(short_names(pairs).values()) == expected


def test_clusters_of_individuals_and_of_columns():
    clusters = MULTIPLE.cluster(2)
    ax = plot(MULTIPLE, "clusters", clusters=clusters)
    first = MULTIPLE.individuals.principal[clusters.labels == 1][[1, 2]]
    assert_close(drawn(ax)[0], first.round(12).drop_duplicates())
    assert legend(ax) == ["1", "2"] and len(ax.patches) == 2
    clusters = SIMPLE.cluster(2, side="columns")
    ax = plot(SIMPLE, "clusters", clusters=clusters)
    assert_close(drawn(ax)[2], SIMPLE.columns.principal[clusters.labels == 2][[1, 2]])
    with pytest.raises(fp.InputError, match="another fit"):
        plot(MULTIPLE, "clusters", clusters=clusters)
