"""Run R code under the recorder, and read what it logged.

The record is a folder. Each line of ``log.tsv`` is an event: its kind, the script's line, and

===========  ==========================================================================
at           nothing more: a statement begins
failed       R's message, and the variables that the statement would have set
skipped      the function that was not run
named        the package and the name of a function that the statement calls
call         a twin's package and name, the number of its record, and whether R stopped
more         a twin's name, and after how many calls from this line it was not recorded
variable     its name, the numbers of its value and of the call that made it (or 0),
             its class, and whether it is a loop's counter
end          nothing more: the recorder finished
===========  ==========================================================================

Values are in ``NUMBER.rds``, which is read as data.
"""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from furtado_py._display.progress import progress
from furtado_py.crosscheck.scripts.process import run_limited
from furtado_py.crosscheck.wording import Remark
from furtado_py.r._readers.saved import find_rscript
from furtado_py.r.twins import TWINS
from furtado_py.reading.r_files import read_r_objects

_RECORDER = Path(__file__).with_name("recorder")
UNTRACED = ("print", "names")
"""Twins that compute nothing."""


class Event(NamedTuple):
    kind: str
    line: int
    details: list[str]


@dataclass(frozen=True)
class Recording:
    """What a script did. ``ending`` says why R ended, for a log that has no end."""

    folder: Path
    log: list[Event]
    ending: Remark

    def events(self, kind: str) -> list[Event]:
        return [event for event in self.log if event.kind == kind]

    @property
    def statements(self) -> int:
        """How many statements R began. Those that do not parse are logged before all the others."""
        unparsed = takewhile(lambda event: event.kind == "failed", self.log)
        return len([*unparsed, *self.events("at")])

    def error_after(self, call: Event) -> str:
        """The error that ended the statement of a call, or "?" if the script caught it."""
        rest = takewhile(lambda event: event.kind != "at", self.log[self.log.index(call) :])
        return next((event.details[0] for event in rest if event.kind == "failed"), "?")

    def value(self, number: int) -> object:
        (value,) = read_r_objects(self.folder / f"{number}.rds").values()
        return value


def record(code: str, *, cwd: Path, folder: Path, variables: bool, seconds: float) -> Recording:
    """Run the code in a fresh R, and keep its record in the empty ``folder``."""
    rows = [f"{t.package}\t{t.name}\t{t.kind}\n" for t in TWINS if t.name not in UNTRACED]
    (folder / "twins.tsv").write_text("".join(["package\tname\tkind\n", *rows]), "utf-8")
    (folder / "script.R").write_text(code, "utf-8")
    (log := folder / "log.tsv").touch()
    if variables:
        (folder / "wants-variables").touch()
    rscript = find_rscript(
        "Checking a script needs R. Install it from https://www.r-project.org, "
        "so that `Rscript` is on the PATH."
    )
    command: list[str | Path] = [rscript, _RECORDER / "main.R", _RECORDER, folder]
    events: list[Event] = []
    with log.open("rb") as stream, progress(code.count("\n") + 1, "R") as advance:
        unfinished, reached = b"", 0

        def read_events() -> None:
            nonlocal unfinished, reached
            *lines, unfinished = (unfinished + stream.read()).split(b"\n")
            for text in lines:
                kind, line, *details = text.decode(errors="replace").split("\t")
                events.append(Event(kind, int(line), details))
                if kind == "at":
                    advance(int(line) - reached)
                    reached = int(line)

        ending = run_limited(command, cwd=cwd, scratch=folder, seconds=seconds, watch=read_events)
        read_events()
    return Recording(folder, events, ending)
