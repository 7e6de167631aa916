"""``furtado check``: of an analysis, or of a whole script."""

import importlib
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from furtado_py import crosscheck
from furtado_py._display.summary import Summary
from furtado_py._inputs.levels import as_factor
from furtado_py.cli.data import given, load
from furtado_py.cli.outcome import to_json
from furtado_py.errors import InputError, in_group
from furtado_py.reading.decoding import as_utf8
from furtado_py.reading.source import STANDARD_INPUT, read_bytes
lazy from furtado_py.crosscheck import Check, PrintedCheck
lazy from furtado_py.report._files import check_destination
lazy from furtado_py.report._page import REPORT_SUFFIXES, write_summaries


class _Answer(NamedTuple):
    passed: bool
    fields: dict[str, object]
    summaries: list[Summary]


def run_check(options: Namespace) -> int:
    """Check, write the outputs, and return the exit status."""
    page = _destination(options)
    answer = _check_script(options) if options.analysis == "script" else _check_analysis(options)
    if page:
        write_summaries(answer.summaries, page, options.lang)
        print(f"Wrote {options.html}.", file=sys.stderr)
    print(to_json(answer.fields) if options.json else "\n\n".join(map(str, answer.summaries)))
    return 0 if answer.passed else 1


def _destination(options: Namespace) -> Path | None:
    if options.html is None:
        return None
    for flag in ("file", "port", "saved", "printed"):  # A knitted page is an input in HTML.
        source = source_file(getattr(options, flag, None))
        page = check_destination(options.html, source, REPORT_SUFFIXES)
    return page


def source_file(path: str | None) -> str | None:
    """The file that an output must not replace. /dev/stdin resolves to a redirected one."""
    return "/dev/stdin" if path == STANDARD_INPUT else path


def _check_script(options: Namespace) -> _Answer:
    files = " and ".join(filter(None, [options.file, options.port]))
    print(f"This check runs the code of {files}.", file=sys.stderr)
    limits = given({"timeout": options.timeout, "tolerance": options.tolerance})
    # R runs in a process group of its own, which is ended only if we get to clean up.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        result = crosscheck.check_script(options.file, options.port, **limits)
    finally:
        signal.signal(signal.SIGTERM, previous)
    return _Answer(result.passed, result.to_dict(), [result.summary(options.lang)])


def _check_analysis(options: Namespace) -> _Answer:
    analysis = importlib.import_module(f"furtado_py.cli.{options.analysis}")
    frames, model = analysis.to_check(load(options), options)
    by = model.pop("by", None)
    comparison = {
        "against": options.against,
        "saved": options.saved,
        "name": options.object,
        "printed": _printed(options),
        "tolerance": options.tolerance,
    }
    compared = partial(
        crosscheck.check, options.analysis, exact=options.exact, **given(comparison | model)
    )
    pooled = compared(*frames)
    summaries = [pooled.summary(options.lang)]
    if by is None:
        return _Answer(pooled.passed, pooled.to_dict(), summaries)
    groups = dict(_check_groups(compared, frames, by))
    for group, result in groups.items():
        summary = result.summary(options.lang)
        summaries.append(replace(summary, title=f"{summary.title}: {options.by} = {group}"))
    passed = pooled.passed and all(groups.values())
    each = {group: result.to_dict() for group, result in groups.items()}
    fields = {"passed": passed, "by": by.name, "groups": each, "pooled": pooled.to_dict()}
    return _Answer(passed, fields, summaries)


def _printed(options: Namespace) -> str | None:
    if options.printed is None:
        return None
    if options.printed == options.file == STANDARD_INPUT:
        raise InputError("Standard input can hold the data or the printout, but not both.")
    data, _ = as_utf8(read_bytes(options.printed))
    return data.decode()


def _check_groups(
    compared: Callable[..., Check | PrintedCheck], frames: list[pd.DataFrame], by: pd.Series
) -> Iterator[tuple[Hashable, Check | PrintedCheck]]:
    factor = as_factor(by).remove_unused_categories()
    for code, group in enumerate(factor.categories):
        try:
            yield group, compared(*(frame[factor.codes == code] for frame in frames))
        except InputError as error:
            raise in_group(error, group, by.name) from None
