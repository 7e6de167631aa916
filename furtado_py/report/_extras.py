"""The summaries that a report shows: the fit's own, and those of later tests and intervals."""

from dataclasses import replace
from typing import Any

import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import PVALUE, Section, Summary
from furtado_py.analysis.canonical import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple import MultipleCorrespondenceFit
from furtado_py.analysis.simple import CorrespondenceFit
from furtado_py.errors import InputError

_TEST_COLUMNS = ["value", "statistic", "df1", "df2", "pvalue"]


def summaries_of(fit: Any, extras: Any, lang: str) -> list[Summary]:
    _ = translator(lang)
    if not isinstance(
        fit, CanonicalFit | CanonicalGroups | CorrespondenceFit | MultipleCorrespondenceFit
    ):
        raise InputError(
            "fit must come from canonical_correlation, correspondence or "
            f"multiple_correspondence; got a {type(fit).__name__}."
        )
    summaries = [fit.summary(lang)]
    if isinstance(fit, CanonicalGroups):
        summaries.append(Summary(_("All rows together"), fit.pooled.summary(lang).sections))
    if sections := extra_sections(extras, lang):
        summaries.append(Summary(_("Further tests and intervals"), tuple(sections)))
    return summaries


def extra_sections(extras: Any, lang: str = "en") -> list[Section]:
    """The titled tables of a report's ``extras``; see :func:`write_report`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> from furtado_py.report import extra_sections
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> [section.title for section in extra_sections([fit.permutation_test(rng=0)])]
    ['Permutation test']
    """
    _ = translator(lang)
    sections = []
    for extra in listed(extras):
        if isinstance(extra, pd.DataFrame):
            sections.append(_frame_section(extra, _))
        elif isinstance(extra, Section):
            sections.append(extra)
        elif isinstance(extra, Summary) or hasattr(extra, "summary"):
            summary = extra if isinstance(extra, Summary) else extra.summary(lang)
            for first in summary.sections[:1]:
                note = " ".join(filter(None, [*summary.notes, first.note]))
                title = first.title if summary.sections[1:] else summary.title
                sections += [replace(first, title=title, note=note), *summary.sections[1:]]
        else:
            raise InputError(f"One of the extras has no tables: {extra!r:.60}.")
    return sections


def listed(extras: Any) -> list[Any]:
    """One extra, or several, as a list."""
    several = pd.api.types.is_list_like(extras) and not isinstance(extras, pd.DataFrame | Summary)
    return list(extras) if several else [] if extras is None else [extras]


def is_permutation_test(extra: Any) -> bool:
    is_test = isinstance(extra, pd.DataFrame) and list(extra.columns) == _TEST_COLUMNS
    return is_test and bool(extra["df1"].isna().all())


def _frame_section(frame: pd.DataFrame, _: Translate) -> Section:
    if is_permutation_test(frame):
        names = {"value": _("Wilks' lambda"), "pvalue": _("p-value")}
        key, title = "permutation_test", _("Permutation test")
        note = _(
            "Each row tests that its correlation and all later ones are zero, without assuming "
            "normal data."
        )
    elif list(frame.columns) == ["in_sample", "held_out"]:
        names = {"in_sample": _("In the sample"), "held_out": _("Held out")}
        key, title = "cross_validation", _("Cross-validated correlations")
        note = _("Held out: on rows that took no part in finding the coefficients.")
    else:
        raise InputError(
            "A bare table among the extras must come from permutation_test or cross_validate."
        )
    table = frame[list(names)].rename(columns=names).rename_axis(_("Pair"))
    return Section(key, title, table, note, {_("p-value"): PVALUE})
