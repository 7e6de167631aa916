"""Run the Python version of a script in a process of its own, and compare its variables there.

They are compared where they live, since not every object can be sent to another process.
"""

import ast
import os
import pickle
import re
import sys
import traceback
import types
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

lazy from matplotlib.figure import Figure

from furtado_py._display.progress import progress
from furtado_py.crosscheck.calls import Checked
from furtado_py.crosscheck.scripts.process import run_limited
from furtado_py.crosscheck.scripts.recording import Event, Recording
from furtado_py.crosscheck.scripts.result import (
    NOT_COMPARED,
    R_STOPPED,
    REFUSED,
    FailedLine,
    Verdict,
)
from furtado_py.crosscheck.table import BY_NAME
from furtado_py.crosscheck.values import compare_values
from furtado_py.crosscheck.wording import remark, verbatim
from furtado_py.r.twins import Twin, python_name

_MAGIC = re.compile(r"^([ \t]*)[%!](?![= ]).*", re.MULTILINE)


@dataclass(frozen=True)
class Job:
    """What the port's process is given."""

    path: Path
    cells: dict[int | None, str]
    recording: Recording
    origins: dict[int, Twin]
    excused: dict[int, Checked]
    tolerance: float

    def file(self, name: str) -> Path:
        return self.recording.folder / name


@dataclass
class PortOutcome:
    variables: list[Verdict] = field(default_factory=list)
    failed_lines: list[FailedLine] = field(default_factory=list)
    only_in_r: list[str] = field(default_factory=list)
    finished: bool = True


def run_port(job: Job, seconds: float) -> PortOutcome:
    job.file("job").write_bytes(pickle.dumps(job))
    # -P keeps a file such as random.py beside the port from hiding the library from us.
    code = f"from {__name__} import main; main()"
    command: list[str | Path] = [sys.executable, "-B", "-P", "-c", code, job.file("job")]
    with progress(1, job.path.name) as advance:
        ending = run_limited(
            command,
            cwd=job.path.parent,
            scratch=job.recording.folder,
            seconds=seconds,
            watch=lambda: advance(0),
        )
    if ending.kind == "time limit" or not job.file("outcome").exists():
        return PortOutcome(failed_lines=[FailedLine(job.path.name, 0, ending)], finished=False)
    return pickle.loads(job.file("outcome").read_bytes())


def main() -> None:
    job: Job = pickle.loads(Path(sys.argv[1]).read_bytes())
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = str(job.path)
    sys.argv = [str(job.path)]
    sys.path.insert(0, str(job.path.parent))
    if any("savefig" in code for code in job.cells.values()):
        Figure.savefig = lambda *arguments, **options: None  # type: ignore[method-assign]
    failed_lines = list(_run(job, vars(module)))
    warnings.simplefilter("ignore")
    outcome = compare_variables(vars(module), job)
    outcome.failed_lines = failed_lines
    job.file("outcome").write_bytes(pickle.dumps(outcome))
    os._exit(0)  # A thread of the port must not keep the process alive.


def _run(job: Job, namespace: dict[str, object]) -> Iterator[FailedLine]:
    """Run one statement at a time, as R's are, and yield those that stop."""
    name = job.path.name
    for cell, code in job.cells.items():
        if cell is not None:
            namespace.setdefault("display", print)
            code = _MAGIC.sub(r"\1pass", code)
        try:
            statements = ast.parse(code, name).body
        except SyntaxError as error:
            yield FailedLine(name, error.lineno or 1, verbatim(f"SyntaxError: {error.msg}"), cell)
            continue
        for statement in statements:
            try:
                exec(compile(ast.Module([statement], []), name, "exec"), namespace)
            except SystemExit as leaving:
                if leaving.code:
                    yield FailedLine(name, statement.lineno, verbatim(repr(leaving)), cell)
                return
            except Exception as error:
                message = " ".join(traceback.format_exception_only(error)[-1].split())
                yield FailedLine(name, statement.lineno, verbatim(message), cell)


def compare_variables(namespace: dict[str, object], job: Job) -> PortOutcome:
    """A verdict for each of R's variables that the namespace has too."""
    ours = {
        name: value
        for name, value in namespace.items()
        if not (callable(value) or isinstance(value, types.ModuleType))
    }
    theirs = {event.details[0]: event for event in job.recording.events("variable")}
    unset = _left_unset(job.recording, theirs)
    outcome = PortOutcome()
    for name in {**theirs, **unset}:
        spelling = python_name(name)
        if spelling not in ours or (spelling != name and spelling in theirs):
            outcome.only_in_r.append(name)
        elif name in unset:
            outcome.variables.append(Verdict(name, unset[name], REFUSED, R_STOPPED))
        else:
            outcome.variables.append(_verdict(ours[spelling], theirs[name], job))
    outcome.variables.sort(key=lambda row: row.line)
    return outcome


def _left_unset(recording: Recording, theirs: dict[str, Event]) -> dict[str, int]:
    """The variables whose last assignment failed in R, and its line."""
    return {
        name: event.line
        for event in recording.events("failed")
        for name in event.details[1].split()
        if name not in theirs or theirs[name].line < event.line
    }


def _verdict(ours: object, event: Event, job: Job) -> Verdict:
    name, number, origin, r_class, is_counter = event.details
    if is_counter == "TRUE":
        return Verdict(name, event.line, NOT_COMPARED, remark("counter"))
    if number == "0" or (r_class == "NULL" and ours is None):
        return Verdict(name, event.line, NOT_COMPARED, remark("is object", kind=r_class))
    try:
        theirs = job.recording.value(int(number))
        # Twins are compared by identity, and pickling the job has made copies of them.
        copy = job.origins.get(int(origin))
        twin = copy and BY_NAME[copy.package, copy.name]
        compare = partial(compare_values, ours, twin=twin, strict=True, tolerance=job.tolerance)
        check = compare(theirs)
        # Where R's call is proved wrong, the port must have the twin's values and R's elsewhere.
        call = job.excused.get(int(origin))
        if call and set(check.different) <= set(call.check.different) and compare(call.value):
            check = call.check
    except (ValueError, KeyError, TypeError) as error:
        return Verdict(name, event.line, REFUSED, verbatim(error))
    if any(row.says("rounding") for row in check.findings):
        return Verdict(name, event.line, NOT_COMPARED, remark("rounding"))
    return Verdict(name, event.line, check.verdict, check=check)
