"""The evidence passes our functions, and fails them once they are spoilt."""

import functools
import runpy
import warnings
from dataclasses import replace

import pytest

import furtado_py as fp
from furtado_py import r
from tests.support import ROOT


@pytest.fixture
def evidence(R, monkeypatch):
    """The exit status of the script."""
    monkeypatch.syspath_prepend(ROOT / "scripts")

    def run(cases, *parts):
        monkeypatch.setattr("sys.argv", ["evidence", "--cases", str(cases), *parts])
        with warnings.catch_warnings():
            return runpy.run_path(str(ROOT / "scripts" / "evidence"))["main"]()

    return run


def spoil(monkeypatch, name, change):
    function = getattr(r, name)

    @functools.wraps(function)
    def spoilt(*arguments, **options):
        return change(function(*arguments, **options), *arguments)

    monkeypatch.setattr(r, name, spoilt)


def refused(result, *arguments):
    raise fp.InputError("No.")


def flipped(result, *arguments):
    return replace(result, rowcoord=-result.rowcoord, colcoord=-result.colcoord)


def roy_times_ten(field):
    def change(result, rho, n, p, q, statistic):
        return replace(
            result, **{field: result[field] * (10 if statistic == "Roy" and p > q else 1)}
        )

    return change


def test_every_disagreement_is_explained(evidence, capsys):
    parts = ["cancor", "ca", "mjca indicator", "MCA", "eigen", "p.asym", "summary"]
    assert evidence(12, *parts) == 0
    printed = capsys.readouterr().out
    assert all(f"| `{part}` |" in printed for part in parts)


@pytest.mark.parametrize(
    ("part", "name", "change", "objection"),
    [
        ("ca", "ca", refused, "R accepts input"),
        ("ca", "ca", flipped, "other signs than R's"),
        ("p.asym", "p_asym", roy_times_ten("stat"), "UNEXPLAINED: stat"),
        ("p.asym", "p_asym", roy_times_ten("approx"), "UNEXPLAINED: approx"),
        ("p.asym", "p_asym", roy_times_ten("p_value"), "UNEXPLAINED: p.value"),
        ("mjca indicator", "mjca", lambda fit, x: replace(fit, sv=fit.sv * 2), "UNEXPLAINED: sv"),
    ],
)
def test_a_mutant_fails(evidence, monkeypatch, capsys, part, name, change, objection):
    spoil(monkeypatch, name, change)
    assert evidence(8, part) == 1 and objection in capsys.readouterr().err
