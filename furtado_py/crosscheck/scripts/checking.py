"""The check of a script, from its file to its result."""

import math
import tempfile
from pathlib import Path

from furtado_py._inputs.kinds import FilePath
from furtado_py.crosscheck.comparison.results import TOLERANCE
from furtado_py.crosscheck.scripts.coverage import never_made, without_twin
from furtado_py.crosscheck.scripts.port import Job, PortOutcome, run_port
from furtado_py.crosscheck.scripts.recording import Recording, record
from furtado_py.crosscheck.scripts.replay import Replay
from furtado_py.crosscheck.scripts.result import FailedLine, Mention, ScriptCheck
from furtado_py.crosscheck.scripts.sources import python_cells, r_code
from furtado_py.crosscheck.wording import Remark, remark, verbatim
from furtado_py.errors import InputError, check_fraction

_LONGEST_MESSAGE = 300


def check_script(
    path: FilePath,
    port: FilePath | None = None,
    *,
    timeout: float = 300,
    tolerance: float = TOLERANCE,
) -> ScriptCheck:
    """Run an R script, replay in Python each of its calls that has a twin, and compare the two.

    **This runs the code of the script and of the port**, each in its own folder and with your
    rights. Check only files that you would run yourself. It needs ``Rscript`` on the PATH.

    Parameters
    ----------
    path : path
        An ``.R``, ``.Rmd`` or ``.qmd`` file.
    port : path, optional
        Its Python version, ``.py`` or ``.ipynb``. Each variable that both define is compared,
        strictly: a flipped sign or another scale fails. R's ``s.hat`` is ``s_hat``.
    timeout : float
        The seconds that the script may run, and that the port may.
    tolerance : float
        As a fraction of a field's size.

    Returns
    -------
    ScriptCheck

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.crosscheck.check_script("lesson.txt")
    Traceback (most recent call last):
    furtado_py.errors.InputError: Cannot run lesson.txt: its name must end in one of '.r', ...
    """
    check_fraction("tolerance", tolerance)
    if not isinstance(timeout, int | float) or not 0 < timeout <= math.inf:
        raise InputError(f"timeout must be a positive number of seconds; got {timeout!r}.")
    script = Path(path).expanduser().absolute()
    code = r_code(script)
    python = None if port is None else Path(port).expanduser().absolute()
    cells = {} if python is None else python_cells(python)
    with tempfile.TemporaryDirectory(prefix="furtado-", ignore_cleanup_errors=True) as folder:
        recording = record(
            code, cwd=script.parent, folder=Path(folder), variables=bool(python), seconds=timeout
        )
        replay = Replay(recording, tolerance)
        if not recording.events("end"):
            line = max((event.line for event in recording.events("at")), default=0)
            stop = FailedLine(script.name, line, recording.ending)
            outcome = PortOutcome(failed_lines=[stop], finished=False)
        elif python is None:
            outcome = PortOutcome()
        else:
            job = Job(python, cells, recording, replay.origins, replay.excused, tolerance)
            outcome = run_port(job, timeout)
    failed = [
        FailedLine(script.name, e.line, verbatim(e.details[0][:_LONGEST_MESSAGE]))
        for e in recording.events("failed")
    ]
    skipped = [Mention(event.details[0], event.line) for event in recording.events("skipped")]
    not_covered = dict.fromkeys([*without_twin(recording), *replay.without_method])
    calls = [*replay.verdicts, *never_made(recording, replay.verdicts)]
    return ScriptCheck(
        script.name,
        None if python is None else python.name,
        calls=tuple(sorted(calls, key=lambda call: call.line)),
        variables=tuple(outcome.variables),
        not_covered=tuple(sorted(not_covered, key=lambda mention: mention.line)),
        skipped=tuple(dict.fromkeys(skipped)),
        failed_lines=(*sorted(failed, key=lambda failure: failure.line), *outcome.failed_lines),
        finished=outcome.finished,
        statements=recording.statements,
        remarks=_remarks(recording, outcome),
    )


def _remarks(recording: Recording, outcome: PortOutcome) -> tuple[Remark, ...]:
    remarks = [
        remark("first calls", line=event.line, name=event.details[0], count=event.details[1])
        for event in recording.events("more")
    ]
    if outcome.only_in_r:
        remarks.append(remark("only in R", names=", ".join(outcome.only_in_r)))
    return tuple(remarks)
