"""Errors planted in what R returned, one in each field, and the two routes that must catch them."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from furtado_py.crosscheck.scripts.port import Job, compare_variables
from furtado_py.crosscheck.scripts.recording import Event, Recording
from furtado_py.crosscheck.scripts.replay import Replay

COLUMNS = 3
"""A matrix gets an error in each of its first columns, since columns can differ in scale."""


@dataclass(frozen=True)
class Planted(Recording):
    """A recording in which some saved values are others."""

    values: dict

    def value(self, number):
        return self.values[number] if number in self.values else super().value(number)


def mutants(value, path=""):
    """Each field's path, with a copy of the whole value in which one cell of it is wrong."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            for field, wrong in mutants(item, f"{path}${key}".lstrip("$")):
                yield field, _with(value, key, wrong)
    elif isinstance(value, pd.DataFrame):
        for j in range(min(value.shape[1], COLUMNS)):
            if (column := _one_wrong(np.asarray(value.iloc[:, j]))) is not None:
                wrong = value.copy()
                wrong.isetitem(j, column)
                yield path, wrong
    elif value is not None and (cells := _one_wrong(np.asarray(value))) is not None:
        yield path, pd.Series(cells, value.index) if isinstance(value, pd.Series) else cells


def _with(whole, key, item):
    copy = whole.copy()
    copy[key] = item
    return copy


def _one_wrong(cells):
    """The largest number is 3% off, or the first text is another."""
    if cells.dtype.kind not in "biuf":
        cells = cells.astype(object)
        cells.flat[:1] = "planted"
        return cells if cells.size else None
    cells = cells.astype(float)
    sizes = np.where(np.isfinite(cells), np.abs(cells), -1)
    if sizes.max(initial=-1) < 0:
        return None
    k = sizes.argmax()
    cells.flat[k] = cells.flat[k] * 1.03 if sizes.flat[k] > 1e-6 else 1
    return cells


def errors_that_pass(recording, replay):
    """How many errors were planted, and those that passed without their field being named."""
    calls = {int(event.details[2]): event for event in recording.events("call")}
    by_size = sorted(calls, key=lambda number: (recording.folder / f"{number}.rds").stat().st_size)
    seen, missed = set(), []
    for number in by_size:
        outcome = replay.outcomes.get(number)
        if outcome is None or not outcome.check.passed:
            continue
        saved, function = recording.value(number), outcome.check.function
        fresh = [pair for pair in mutants(saved["value"]) if (function, pair[0]) not in seen]
        log = [calls[k] for k in (*_ancestors(recording, number), number)]
        if fresh and outcome.check.verdict == "identical":
            true = Planted(recording.folder, log, "", {-1: saved["value"]})
            verdict = _as_variable(true, outcome.value, number, replay)
            assert verdict.passed, f"{function} fails unchanged: {verdict.note or verdict.check}"
        for field, wrong in fresh:
            seen.add((function, field))
            values = {number: saved | {"value": wrong}, -1: wrong}
            planted = Planted(recording.folder, log, "", values)
            verdicts = {
                "call": Replay(planted, 1e-8).verdicts[-1],
                "port": _as_variable(planted, outcome.value, number, replay),
            }
            missed += [
                (function, field, route)
                for route, verdict in verdicts.items()
                if verdict.passed and not _is_named(field, verdict.check)
            ]
    return len(seen), missed


def _ancestors(recording, number):
    origins = [int(argument["origin"][0]) for argument in recording.value(number)["arguments"]]
    return [k for origin in filter(None, origins) for k in (*_ancestors(recording, origin), origin)]


def _as_variable(planted, ours, number, replay):
    variable = Event("variable", 1, ["res", "-1", str(number), "list", "FALSE"])
    job = Job(Path(), {}, replace(planted, log=[variable]), replay.origins, {}, 1e-8)
    (verdict,) = compare_variables({"res": ours}, job).variables
    return verdict


def _is_named(field, check):
    path = field.replace("_", ".") + "$"
    return any(path.startswith(f"{name}$") or name.startswith(path) for name in check.not_compared)
