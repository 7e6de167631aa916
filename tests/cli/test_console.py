"""The command as a process."""

import os
import subprocess
import sys

import pytest

import furtado_py as fp
from furtado_py._core.correspondence.methods import METHODS
from furtado_py.cli import arguments, commands, flags
from furtado_py.datasets import EXAMPLES

COMMAND = [sys.executable, "-m", "furtado_py"]


def imports_of(*words):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *words]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


@pytest.mark.lazy_imports
def test_only_what_is_needed_is_imported():
    assert not imports_of("cca", "--help") & {"numpy", "pandas", "scipy"}
    imported = imports_of("cca", "--example", "soils")
    assert "pandas" in imported
    assert not imported & {"matplotlib", "scipy.stats", "jinja2", "mpmath", "tqdm"}


def test_the_choices_in_the_help_are_the_packages_own():
    assert tuple(METHODS) == flags.METHODS
    assert fp.crosscheck.FUNCTIONS == flags.R_FUNCTIONS
    assert {analysis: set(names) for analysis, names in arguments.EXAMPLES.items()} == {
        "cca": {name for name, example in EXAMPLES.items() if example.x},
        "ca": {name for name, example in EXAMPLES.items() if example.is_table or example.factors},
        "mca": {name for name, example in EXAMPLES.items() if example.factors},
    }


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("analysis", arguments.EXAMPLES)
def test_every_example_runs(furtado, analysis, lang):
    for name in arguments.EXAMPLES[analysis]:
        assert furtado(f"{analysis} --example {name} --lang {lang}").status == 0
        assert furtado(f"{analysis} --example {name} --json").json["analysis"] == analysis


@pytest.mark.parametrize("words", ["", "cca", "ca", "mca", "check", "check cca", "check mca"])
def test_help(furtado, words):
    run = furtado(f"{words} --help")
    assert run.status == 0 and run.out.startswith(f"usage: furtado {words}")
    assert furtado(words).refusal


def test_standard_input_and_an_ascii_console():
    run = subprocess.run(
        [*COMMAND, "ca", "-", "--lang", "pt"],
        input=";Sim;Não\nSão Luís;1.200;35\nBelém;40;950\n".encode("cp1252"),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert run.returncode == 0
    assert b"S\\xe3o Lu\\xeds" in run.stdout and b"2225" in run.stdout.replace(b",", b"")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "cca", "--example", "soils"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, "Read the example soils: 13 rows, 4 columns.\n")


@pytest.mark.parametrize(
    "fault, status", [(KeyboardInterrupt, 130), (MemoryError, 2), (ZeroDivisionError, 70)]
)
def test_a_run_that_is_cut_short_ends_with_one_line(furtado, monkeypatch, fault, status):
    def load(options):
        raise fault

    monkeypatch.setattr(commands, "load", load)
    run = furtado("cca --example soils")
    assert (run.status, len(run.err.splitlines())) == (status, 1)
