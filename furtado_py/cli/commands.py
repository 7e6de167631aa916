"""One run: read, analyse or check, and write the outputs."""

import importlib
import sys
from argparse import Namespace
from collections.abc import Container
from dataclasses import replace

from furtado_py._display.cautions import Caution
from furtado_py.cli.checks import run_check, source_file
from furtado_py.cli.data import Data, given, load
from furtado_py.cli.outcome import Outcome, to_json
from furtado_py.cli.wording import in_flags
from furtado_py.reading.source import STANDARD_INPUT
lazy from furtado_py.report._extras import extra_sections
lazy from furtado_py.report._files import check_destination
lazy from furtado_py.report._page import REPORT_SUFFIXES, write_report
lazy from furtado_py.report._tables import TABLE_SUFFIXES, write_tables


def run(options: Namespace, seen: Container[str]) -> int:
    """Do what the options ask, and return the exit status. ``seen`` notices are not repeated."""
    if options.check:
        return run_check(options)
    analysis = importlib.import_module(f"furtado_py.cli.{options.analysis}")
    data = load(options)
    _check_destinations(options)
    outcome = analysis.analyse(data, options)
    _write_files(outcome, data, options)  # Before printing: the pipe may close early.
    if options.json:
        remarks = {
            "notes": outcome.fit.notes(options.lang),
            "cautions": [vars(_with_flags(c)) for c in outcome.fit.cautions(options.lang)],
        }
        print(to_json({"analysis": options.analysis, **outcome.fields(), **remarks}))
    else:
        _print_summary(outcome, options, seen)
    return 0


def _with_flags(caution: Caution) -> Caution:
    return replace(caution, advice=in_flags(caution.advice))


def _check_destinations(options: Namespace) -> None:
    source = source_file(options.file)
    if options.html is not None:
        check_destination(options.html, source, REPORT_SUFFIXES)
    for path in options.tables:
        check_destination(path, source, TABLE_SUFFIXES)


def _write_files(outcome: Outcome, data: Data, options: Namespace) -> None:
    source = None if options.file == STANDARD_INPUT else options.file
    fit, shared = outcome.fit, {"lang": options.lang, "extras": outcome.extras, "source": source}
    if options.html is not None:
        rows = options.include_data or options.example is not None  # the examples are public
        write_report(fit, options.html, recipe=data.recipe, include_data=rows, **shared)
        print(f"Wrote {options.html}.", file=sys.stderr)
    for path in options.tables:
        write_tables(fit, path, **shared)
        print(f"Wrote {path}.", file=sys.stderr)


def _print_summary(outcome: Outcome, options: Namespace, seen: Container[str]) -> None:
    shown = given({"n_axes": getattr(options, "axes", None)})
    summary = outcome.fit.summary(options.lang, **shown)
    notes = tuple(note for note in summary.notes if note not in seen)
    print(replace(summary, notes=notes, cautions=tuple(map(_with_flags, summary.cautions))))
    if outcome.extras:
        for section in extra_sections(outcome.extras, options.lang):
            print(f"\n{section}")
