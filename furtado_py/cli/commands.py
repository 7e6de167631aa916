"""One run: read, analyse or check, and write the outputs."""

import importlib
import sys
from argparse import Namespace
from collections.abc import Callable, Container, Hashable, Iterator
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

import pandas as pd

from furtado_py._inputs.levels import as_factor
from furtado_py.cli.data import Data, given, load
from furtado_py.cli.outcome import Outcome, to_json
from furtado_py.errors import InputError, in_group
from furtado_py.reading.source import STANDARD_INPUT


def run(options: Namespace, seen: Container[str]) -> int:
    """Do what the options ask, and return the exit status. ``seen`` notices are not repeated."""
    analysis = importlib.import_module(f"furtado_py.cli.{options.analysis}")
    if options.check:
        return _check(analysis, load(options), options)
    has_files = options.html is not None or options.tables
    data = load(options)
    if has_files:
        _check_destinations(options)
    outcome = analysis.analyse(data, options)
    if has_files:  # Before printing, so that a pipe closed early does not lose them.
        _write_files(outcome, data, options)
    if options.json:
        notes = outcome.fit.notes(options.lang)
        print(to_json({"analysis": options.analysis, **outcome.fields(), "notes": notes}))
    else:
        _print_summary(outcome, options, seen)
    return 0


def _check(analysis: ModuleType, data: Data, options: Namespace) -> int:
    from furtado_py.crosscheck import check

    frames, model = analysis.to_check(data, options)
    comparison = {
        "against": options.against,
        "saved": options.saved,
        "name": options.object,
        "tolerance": options.tolerance,
    }
    by = model.pop("by", None)
    compared = partial(check, options.analysis, exact=options.exact, **given(comparison | model))
    pooled = compared(*frames)
    groups = {} if by is None else dict(_check_groups(compared, frames, by))
    passed = pooled.passed and all(groups.values())
    if options.json:
        fields = pooled.to_dict()
        if by is not None:
            each = {group: result.to_dict() for group, result in groups.items()}
            fields = {"passed": passed, "by": by.name, "groups": each, "pooled": fields}
        print(to_json(fields))
    else:
        print(pooled.summary(options.lang))
        for group, result in groups.items():
            summary = result.summary(options.lang)
            print(f"\n{replace(summary, title=f'{summary.title}: {options.by} = {group}')}")
    return 0 if passed else 1


def _check_groups(
    compared: Callable[..., Any], frames: list[pd.DataFrame], by: pd.Series
) -> Iterator[tuple[Hashable, Any]]:
    factor = as_factor(by).remove_unused_categories()
    for code, group in enumerate(factor.categories):
        try:
            yield group, compared(*(frame[factor.codes == code] for frame in frames))
        except InputError as error:
            raise in_group(error, group, by.name) from None


def _check_destinations(options: Namespace) -> None:
    from furtado_py import report

    if options.html is not None:
        report.check_destination(options.html, suffixes=report.REPORT_SUFFIXES)
    for path in options.tables:
        report.check_destination(path, suffixes=report.TABLE_SUFFIXES)


def _write_files(outcome: Outcome, data: Data, options: Namespace) -> None:
    from furtado_py import report

    source = None if options.file == STANDARD_INPUT else options.file
    fit, shared = outcome.fit, {"lang": options.lang, "extras": outcome.extras, "source": source}
    if options.html is not None:
        rows = options.include_data or options.example is not None  # the examples are public
        report.write_report(fit, options.html, recipe=data.recipe, include_data=rows, **shared)
        print(f"Wrote {options.html}.", file=sys.stderr)
    for path in options.tables:
        report.write_tables(fit, path, **shared)
        print(f"Wrote {path}.", file=sys.stderr)


def _print_summary(outcome: Outcome, options: Namespace, seen: Container[str]) -> None:
    shown = given({"n_axes": getattr(options, "axes", None)})
    summary = outcome.fit.summary(options.lang, **shown)
    print(replace(summary, notes=tuple(note for note in summary.notes if note not in seen)))
    if outcome.extras:
        from furtado_py.report import extra_sections

        for section in extra_sections(outcome.extras, options.lang):
            print(f"\n{section}")
