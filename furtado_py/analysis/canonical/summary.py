"""The report of a canonical analysis, as titled tables."""

import contextlib
from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import PVALUE, Section, Summary
from furtado_py.analysis.canonical.cautions import cautions_of, cautions_of_groups
from furtado_py.analysis.canonical.inference import held_out_correlations
from furtado_py.analysis.canonical.tables import CanonicalGroupTables, CanonicalTables
from furtado_py.analysis.canonical.variables import as_variates
from furtado_py.analysis.wording import listed
from furtado_py.errors import InputError

_SHOWN_ROWS = 60
_SHOWN_SCORES = 20
_WIDEST_MATRIX = 60


def left_out_of[T: CanonicalTables](
    result: T | CanonicalGroupTables[T], lang: str = "en"
) -> list[str]:
    """The rows and columns left out, and what some groups left out besides, as sentences."""
    _ = translator(lang)
    if isinstance(result, CanonicalGroupTables):
        everywhere = left_out_of(result.pooled, lang)
        return everywhere + [
            _("In the group {group}: {notice}").format(group=group, notice=notice)
            for group, fit in result.items()
            for notice in _set_aside(fit, lang)
            if notice not in everywhere
        ]
    if not result.n_incomplete:
        return _set_aside(result, lang)
    rows = _("Left out {count} incomplete rows.").format(count=result.n_incomplete)
    one = _("Left out 1 incomplete row.")
    return [one if result.n_incomplete == 1 else rows, *_set_aside(result, lang)]


def _set_aside(fit: CanonicalTables, lang: str) -> list[str]:
    _ = translator(lang)
    sentences, constant = [], _("Set aside from {set} as constant: {names}.")
    if fit.partial:
        constant = _("Set aside from {set} as constant, or explained by the covariates: {names}.")
    collinear = _("Set aside from {set} as collinear with earlier columns: {names}.")
    for letter, names in zip("XY", fit._names, strict=True):
        for positions, sentence in (names.constant, constant), (names.collinear, collinear):
            if len(positions):
                sentences.append(sentence.format(set=letter, names=listed(names.given[positions])))
    return sentences


def notes_of[T: CanonicalTables](
    result: T | CanonicalGroupTables[T], lang: str = "en"
) -> tuple[str, ...]:
    """What was left out or adjusted for, as sentences."""
    _ = translator(lang)
    fit = result.pooled if isinstance(result, CanonicalGroupTables) else result
    sentences = left_out_of(result, lang)
    if fit.partial:
        sentence = _("Both sets are residuals on {names}; the tests take {count} from n.")
        sentences.append(sentence.format(names=listed(fit.partial), count=fit.n_covariates))
    if fit.is_weighted:
        sentences.append(_("Each row counts as often as its weight says, so n is their sum."))
    if fit.ridge is not None:
        sentence = _("A ridge of {x:.6g} is added to each variance of X, and {y:.6g} to each of Y.")
        sentences.append(sentence.format(x=fit.ridge[0], y=fit.ridge[1]))
    if fit.ridge_search is not None:
        sentences.append(_("Cross-validation chose those ridges."))
    return tuple(sentences)


def summarize(fit: CanonicalTables, lang: str = "en") -> Summary:
    """The whole report, as text in a terminal and as HTML in a notebook, in ``en`` or ``pt``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.summary()
    Canonical correlation analysis
    ...
    """
    _ = translator(lang)
    x, y = fit.x, fit.y
    sections = [_descriptives(fit, _)]
    if len(fit.names) <= _WIDEST_MATRIX:
        title = _("Correlations of the variables")
        sections.append(Section("correlation_matrix", title, fit.correlation_matrix))
    sections += _tests(fit, _) if fit.has_tests else [_untested_correlations(fit, lang)]
    sections.append(_variance_explained(fit, _))
    for key, title, spec in (
        ("standardized_coefficients", _("Standardized coefficients of {set}"), ".6f"),
        ("coefficients", _("Raw coefficients of {set}"), "#.6g"),
    ):
        for name, own, letter in (("x", x, "U"), ("y", y, "V")):
            table = as_variates(getattr(own, key), letter)
            heading = title.format(set=name.upper())
            sections.append(Section(f"{name}_{key}", heading, table, "", spec, _SHOWN_ROWS))
    with_u = as_variates(pd.concat([x.loadings, y.cross_loadings]), "U")
    with_v = as_variates(pd.concat([x.cross_loadings, y.loadings]), "V")
    title = _("Correlations of the variables with the canonical variates")
    note = _("X with U and Y with V are the loadings; the others are the cross-loadings.")
    structure = pd.concat([with_u, with_v], axis=1)
    sections.append(Section("structure", title, structure, note, max_rows=2 * _SHOWN_ROWS))
    if fit.has_data:
        scores = pd.concat([as_variates(x.scores, "U"), as_variates(y.scores, "V")], axis=1)
        sections.append(Section("scores", _("Canonical scores"), scores, max_rows=_SHOWN_SCORES))
    notes = _heading(fit, _), *held_out_lead(fit, _), *notes_of(fit, lang)
    title = _("Canonical correlation analysis")
    return Summary(title, tuple(sections), notes, cautions_of(fit, lang), _("Cautions"))


def held_out_lead(fit: CanonicalTables, _: Translate) -> list[str]:
    """The sentence that a ridge fit is read by, since its own correlations depend on the ridge."""
    held_out = None if fit.ridge is None else held_out_correlations(fit)
    if held_out is None:
        return []
    sentence = _("On rows held out from the fit, the first pair has a correlation of {rho:.4f}.")
    return [sentence.format(rho=held_out[1])]


def summarize_groups[T: CanonicalTables](
    groups: CanonicalGroupTables[T], lang: str = "en"
) -> Summary:
    """The groups' correlations, tests and first loadings, beside the pooled ones."""
    _ = translator(lang)
    fits, pooled = [*groups.values(), groups.pooled], groups.pooled
    labels = pd.Index([*groups, _("(all rows)")], name=groups.by)

    def by_group(rows: list[pd.Series]) -> pd.DataFrame:
        table = pd.DataFrame(rows, labels).rename_axis(columns=None)
        return table.rename(columns=lambda k: _("Pair {k}").format(k=k))

    correlations = by_group([fit.correlations for fit in fits])
    correlations.insert(0, "n", [fit.n for fit in fits])
    title = _("Canonical correlations by group")
    sections = [Section("group_correlations", title, correlations, formats={"n": ".12g"})]
    if pooled.has_tests:
        for key, name, title in (
            ("group_tests", "wilks", _("P-values of Rao's sequential F by group")),
            ("group_exact_tests", "exact", _("Exact p-values by group")),
        ):
            pvalues = by_group([fit.test(name)["pvalue"] for fit in fits])
            sections.append(Section(key, title, pvalues, formats=PVALUE))
    else:
        sections[0] = replace(sections[0], note=pooled.why_no_tests(lang))
    if pooled.ridge is not None and held_out_correlations(pooled) is not None:
        found = [held_out_correlations(fit) for fit in fits]
        held_out = by_group([pd.Series(dtype=float) if own is None else own for own in found])
        sections.insert(0, Section("group_held_out", _("Held-out correlations by group"), held_out))
    first = [pd.concat([fit.x.loadings[1], fit.y.loadings[1]]) for fit in fits]
    loadings = pd.DataFrame(first, labels).T.reindex(pooled.names)
    note = _(
        "A loading whose sign differs between the groups and all rows together reflects the "
        "differences between the groups, not the relation within them."
    )
    sections.append(
        Section("group_loadings", _("Loadings on the first pair by group"), loadings, note)
    )
    title = _("Canonical correlation analysis by {group}").format(group=groups.by)
    notes = (_heading(pooled, _), *notes_of(groups, lang))
    return Summary(title, tuple(sections), notes, cautions_of_groups(groups, lang), _("Cautions"))


def _heading(fit: CanonicalTables, _: Translate) -> str:
    sentence = _("X: {x} (variates U). Y: {y} (variates V).")
    size = "" if fit.n is None else f" n = {fit.n:.12g}."
    return sentence.format(x=listed(fit.x.names), y=listed(fit.y.names)) + size


def _descriptives(fit: CanonicalTables, _: Translate) -> Section:
    x, y = fit.x, fit.y
    table = pd.DataFrame(
        {
            _("Set"): ["X"] * len(x.names) + ["Y"] * len(y.names),
            _("Mean"): pd.concat([x.means, y.means]),
            _("Standard deviation"): pd.concat([x.standard_deviations, y.standard_deviations]),
            "n": fit.n,
        }
    ).dropna(axis=1)
    formats = dict.fromkeys(table, "#.7g") | {"n": ".12g"}
    return Section("descriptives", _("Descriptive statistics"), table, "", formats, 2 * _SHOWN_ROWS)


def _tests(fit: CanonicalTables, _: Translate) -> list[Section]:
    wilks, df1, df2, pvalue = _("Wilks' lambda"), _("df1"), _("df2"), _("p-value")
    names = {"value": wilks, "statistic": "F", "df1": df1, "df2": df2, "pvalue": pvalue}
    formats = {"F": ".2f", df1: ".12g", df2: ".3f", pvalue: PVALUE}
    formats |= {_("df"): ".12g", _("Chi-square"): ".4f"}
    exact, exact_pvalues = _("Exact p-value"), fit.test("exact")["pvalue"]
    formats[exact] = PVALUE
    rao = fit.test("wilks").rename(columns=names)
    rho = fit.correlations
    table = pd.DataFrame({_("Correlation"): rho, _("Squared"): rho**2})
    table = table.join(rao[["F", df1, df2, pvalue, wilks]]).rename_axis(_("Pair"))
    table[exact] = exact_pvalues
    note = _(
        "Each row tests that its correlation and all later ones are zero, by Rao's F and by the "
        "exact distribution of Wilks' lambda. Pairs to keep at the 5% level, by the exact test: "
        "{count}."
    ).format(count=fit.pairs_to_keep())
    chi_square = names | {"statistic": _("Chi-square"), "df1": _("df")}
    bartlett = fit.test("bartlett").drop(columns="df2").rename(columns=chi_square)
    bartlett = bartlett.assign(**{exact: exact_pvalues}).rename_axis(_("Pair"))
    titles = {"wilks": wilks, "pillai": _("Pillai's trace")}
    titles |= {"hotelling": _("Hotelling-Lawley trace"), "roy": _("Roy's largest root")}
    rows = {}
    for name, title in titles.items():
        with contextlib.suppress(InputError):  # Hotelling-Lawley needs one row more than the rest
            rows[title] = fit.test(name).iloc[0]
    overall = pd.DataFrame(rows).T.rename(columns=names | {"value": _("Value")})
    bound = _("Roy's root is the largest squared correlation, and its p-value a lower bound.")
    return [
        Section("correlations", _("Canonical correlations"), table, note, formats),
        Section("bartlett", _("Bartlett's sequential tests"), bartlett, "", formats),
        Section("global_tests", _("Tests that all correlations are zero"), overall, bound, formats),
    ]


def _untested_correlations(fit: CanonicalTables, lang: str) -> Section:
    _ = translator(lang)
    columns = {_("Correlation"): fit.correlations, _("Squared"): fit.correlations**2}
    if fit.ridge is not None:
        columns = {_("Regularized"): fit.correlations, _("Of the scores"): fit.score_correlations}
        if (held_out := held_out_correlations(fit)) is not None:
            columns = {_("Held out"): held_out} | columns
    table = pd.DataFrame(columns).rename_axis(_("Pair"))
    return Section("correlations", _("Canonical correlations"), table, fit.why_no_tests(lang))


def _variance_explained(fit: CanonicalTables, _: Translate) -> Section:
    x, y, rho = fit.x, fit.y, fit.score_correlations
    blocks = {("X", "U"): x.variance_extracted, ("X", "V"): x.redundancy}
    blocks |= {("Y", "U"): y.redundancy, ("Y", "V"): y.variance_extracted}
    rows = [(variables, f"{letter}{pair}") for variables, letter in blocks for pair in rho.index]
    table = pd.DataFrame(
        {
            "%": 100 * np.concatenate(list(blocks.values())),
            _("Cumulative %"): 100 * np.concatenate([own.cumsum() for own in blocks.values()]),
            _("Squared correlation"): np.tile(rho**2, 4),
        },
        pd.MultiIndex.from_tuples(rows, names=[_("Variance of"), _("Explained by")]),
    )
    note = _("X by U and Y by V is the variance extracted; X by V and Y by U is the redundancy.")
    formats = dict(zip(table, (".1f", ".1f", ".4f"), strict=True))
    return Section("variance_explained", _("Variance explained"), table, note, formats)
