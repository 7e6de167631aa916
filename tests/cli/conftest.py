import json
from typing import NamedTuple

import pytest

from furtado_py.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out, parse_constant=pytest.fail)

    @property
    def refusal(self):
        """The one message of a run that met bad input."""
        (message,) = (line for line in self.err.splitlines() if line.startswith("furtado: "))
        assert (self.status, self.out) == (2, "")
        return message


@pytest.fixture
def furtado(capsys, tmp_path, monkeypatch):
    """furtado("words of the command", file=text): a run in a folder that holds data.csv."""
    monkeypatch.chdir(tmp_path)

    def furtado(words, *more, file=None):
        if file is not None:
            (tmp_path / "data.csv").write_text(file, encoding="utf-8", newline="")
        return Run(main([*words.split(), *more]), *capsys.readouterr())

    return furtado
