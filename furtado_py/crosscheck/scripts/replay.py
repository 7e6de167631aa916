"""Replay each recorded call with our twin, and compare the two values."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._display.progress import progress
from furtado_py.crosscheck.calls import Checked, check_call
from furtado_py.crosscheck.result import Check
from furtado_py.crosscheck.runs import Failure
from furtado_py.crosscheck.scripts.arguments import Argument, CannotCross, python_call
from furtado_py.crosscheck.scripts.figures import Figures
from furtado_py.crosscheck.scripts.recording import Event, Recording
from furtado_py.crosscheck.scripts.result import (
    BOTH_STOP,
    DRAWN,
    NOT_COMPARED,
    NOT_DRAWN,
    REFUSED,
    Mention,
    Verdict,
)
from furtado_py.crosscheck.table import BY_NAME, function_of, is_generic
from furtado_py.crosscheck.values import compare_values
from furtado_py.crosscheck.wording import remark, verbatim
from furtado_py.errors import InputError
from furtado_py.r._results import RList
from furtado_py.r.twins import Twin


class Replay:
    """The verdicts on a recording's calls, and the calls of generics for which we lack a method."""

    def __init__(self, recording: Recording, tolerance: float) -> None:
        self.verdicts: list[Verdict] = []
        self.without_method: list[Mention] = []
        self.origins: dict[int, Twin] = {}
        """The twin behind each call, by its number. A generic's is that of its first argument."""
        self.outcomes: dict[int, Checked] = {}
        """Our value and its check, for each call that was compared."""
        self._results: dict[int, object] = {}
        self._recording = recording
        self._tolerance = tolerance
        calls = recording.events("call")
        with progress(len(calls), "Python") as advance, Figures() as self._figures:
            for event in calls:
                self._replay(event)
                self._figures.tidy()
                advance(1)

    @property
    def excused(self) -> dict[int, Checked]:
        """The calls that differ from R's by known faults alone."""
        outcomes = self.outcomes.items()
        return {k: own for k, own in outcomes if own.check.explained and not own.check.passed}

    def _replay(self, event: Event) -> None:
        package, name, number, stopped = event.details
        twin = BY_NAME[package, name]
        try:
            outcome = self._outcome(twin, int(number), stopped == "TRUE", event)
        except CannotCross as reason:
            verdict = NOT_DRAWN if twin.kind == "figure" else NOT_COMPARED
            outcome = Verdict(name, event.line, verdict, reason.args[0])
        if isinstance(outcome, Mention):
            self.without_method.append(outcome)
        elif outcome is not None:
            self.verdicts.append(outcome)

    def _outcome(
        self, twin: Twin, number: int, stopped: bool, event: Event
    ) -> Verdict | Mention | None:
        saved, line = self._saved(number), event.line
        arguments = [Argument.saved(argument) for argument in saved["arguments"]]
        if not arguments or (stopped and any(argument.kind == "error" for argument in arguments)):
            return None  # R never began this call, and its line is listed as failed.
        first = arguments[0]
        no_method = Mention(f"{twin.name}({first.r_class})", line, twin.package)
        takes_data = first.kind == "data" and twin.kind != "figure"
        if is_generic(twin) and not (takes_data or first.origin in self._results):
            if first.origin and first.kind == "object":
                raise CannotCross(remark("not replayed"))
            return no_method if first.kind == "object" else None
        if "s4_class" in saved:
            raise CannotCross(remark("is object", kind=saved["s4_class"][0]))
        origin = self.origins.get(first.origin) if is_generic(twin) else None
        self.origins[number] = origin or twin
        function = function_of(twin)
        positional, named = python_call(function, arguments, self._results, saved["options"])
        theirs = Failure(self._recording.error_after(event)) if stopped else saved["value"]
        try:
            with _isolated(saved["seed"]):
                if twin.kind == "figure":
                    self._figures.draw(lambda: function(*positional, **named))
                    return Verdict(twin.name, line, DRAWN)
                check = self._check(twin, positional, named, theirs, origin, number)
        except CannotCross:
            raise
        except Exception as error:  # One call that we cannot make must not end the check.
            why = str(error) if isinstance(error, InputError) else repr(error)
            if is_generic(twin) and "no method" in why:
                return no_method
            verdict = NOT_DRAWN if twin.kind == "figure" else BOTH_STOP if stopped else REFUSED
            return Verdict(twin.name, line, verdict, verbatim(why))
        if is_generic(twin) and _only_prints(self.outcomes[number].value, theirs):
            del self.outcomes[number]
            return Verdict(twin.name, line, NOT_COMPARED, remark("only prints"))
        return Verdict(twin.name, line, check.verdict, check=check)

    def _saved(self, number: int) -> Any:
        try:
            return self._recording.value(number)
        except (ValueError, KeyError, TypeError) as error:
            raise CannotCross(remark("unreadable", why=error)) from error

    def _check(
        self,
        twin: Twin,
        positional: tuple[object, ...],
        named: dict[str, object],
        theirs: object,
        origin: Twin | None,
        number: int,
    ) -> Check:
        if twin.name == "set.seed":  # It returns nothing, so the recorder kept the new state.
            r.set_seed(*positional, **named)  # type: ignore[arg-type]
            return compare_values(np.asarray(STREAM.random_seed), theirs, twin, tolerance=1e-12)
        checked = self.outcomes[number] = check_call(
            twin, positional, named, theirs, origin=origin, tolerance=self._tolerance
        )
        # Later calls get R's copy of plain data, so that each line is judged on its own.
        if not isinstance(checked.value, np.ndarray | pd.Series | pd.DataFrame | pd.Categorical):
            self._results[number] = checked.with_signs_of_r(twin)
        return checked.check


def _only_prints(ours: object, theirs: object) -> bool:
    """Whether a method is called for its printout alone, as FactoMineR's summaries are."""
    return theirs is None or (isinstance(ours, RList) and not ours.keys())


@contextmanager
def _isolated(seed: np.ndarray | None) -> Iterator[None]:
    """Start from R's random numbers, and leave the caller's stream and screen as they were."""
    with (
        STREAM.looking_ahead(),
        redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        if seed is not None:
            try:
                STREAM.random_seed = seed
            except InputError as error:
                raise CannotCross(verbatim(error)) from error
        yield
