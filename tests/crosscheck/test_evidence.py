"""The evidence passes our functions, and fails them once they are spoilt."""

import functools
import importlib
import runpy
import warnings
from dataclasses import replace

import numpy as np
import pytest

import furtado_py as fp
from furtado_py import r
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py.crosscheck.comparison.fields import flatten
from furtado_py.crosscheck.comparison.results import Rules, compare_fields
from furtado_py.crosscheck.runs import run
from tests.support import ROOT


@pytest.fixture
def evidence(R, monkeypatch):
    """The exit status of the script."""
    monkeypatch.syspath_prepend(ROOT / "scripts")

    def status(cases, *parts):
        monkeypatch.setattr("sys.argv", ["evidence", "--cases", str(cases), *parts])
        with warnings.catch_warnings():
            return runpy.run_path(str(ROOT / "scripts" / "evidence"))["main"]()

    return status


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


@pytest.mark.filterwarnings("ignore::furtado_py.FurtadoWarning")
def test_an_error_in_any_field_of_any_generated_result_is_found(monkeypatch):
    """No row of the table of twins skips or loosens its way past a wrong third digit."""
    monkeypatch.syspath_prepend(ROOT / "scripts")
    for title, trial in importlib.import_module("_evidence.trials").every_trial().items():
        cases = [trial.draw(np.random.default_rng(k)) for k in range(4)]
        _, call, seed = max(cases, key=lambda case: case.kind == "plain")
        with STREAM.looking_ahead():
            r.set_seed(seed or 0)
            ours = flatten(run(call.twin, *call.our_arguments()).value)
        rules = Rules((call.inner if call.twin.kind == "generic" and call.inner else call).twin)
        right = compare_fields(ours, ours, rules)
        assert right.passed, title
        for row in right.findings:
            name = row.field if row.field in ours else ""
            values = ours[name].values.copy()
            if ours[name].has_text:
                values.flat[:1] = "other"
            elif np.isfinite(values).any():
                sizes = np.where(np.isfinite(values), np.abs(values), -1)
                values.flat[sizes.argmax()] += 0.01 * (sizes.max() or 1)
            else:
                continue
            wrong = ours | {name: replace(ours[name], values=values)}
            is_noise = not ours[name].has_text and 0 < sizes.max() < 1e-13
            assert is_noise or not compare_fields(ours, wrong, rules).passed, (title, name)
