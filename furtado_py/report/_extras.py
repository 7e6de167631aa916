"""The summaries that a report shows: the fit's own, and those of later tests and intervals."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, runtime_checkable

import pandas as pd

from furtado_py._display.language import translator
from furtado_py._display.summary import Section, Summary
from furtado_py.analysis.canonical.result import CanonicalGroups
from furtado_py.analysis.protocol import Fit
from furtado_py.errors import InputError


@runtime_checkable
class _Summarized(Protocol):
    def summary(self, lang: str = "en") -> Summary: ...


def summaries_of(fit: Fit, extras: object, lang: str) -> list[Summary]:
    _ = translator(lang)
    summaries = [fit.summary(lang)]
    if isinstance(fit, CanonicalGroups):
        summaries.append(Summary(_("All rows together"), fit.pooled.summary(lang).sections))
    if sections := extra_sections(extras, lang):
        summaries.append(Summary(_("Further tests and intervals"), tuple(sections)))
    return summaries


def extra_sections(extras: object, lang: str = "en") -> list[Section]:
    """The titled tables of a report's ``extras``; see :func:`write_report`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> from furtado_py.report._extras import extra_sections
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> [section.title for section in extra_sections([fit.permutation_test(rng=0)])]
    ['Permutation test']
    """
    sections = []
    for extra in as_list(extras):
        if isinstance(extra, Section):
            sections.append(extra)
        elif isinstance(extra, Summary | _Summarized):
            summary = extra if isinstance(extra, Summary) else extra.summary(lang)
            for first in summary.sections[:1]:
                note = " ".join(filter(None, [*summary.notes, first.note]))
                title = first.title if summary.sections[1:] else summary.title
                sections += [replace(first, title=title, note=note), *summary.sections[1:]]
        elif isinstance(extra, pd.DataFrame):
            raise InputError(
                "A bare table among the extras must come from permutation_test or cross_validate."
            )
        else:
            raise InputError(f"One of the extras has no tables: {extra!r:.60}.")
    return sections


def as_list(extras: object) -> list[object]:
    """One extra, or several, as a list."""
    if isinstance(extras, Iterable) and not isinstance(extras, pd.DataFrame | str):
        return list(extras)
    return [] if extras is None else [extras]
