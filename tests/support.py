"""Comparisons and reference data that tests share."""

import functools
import json
from pathlib import Path

import numpy as np

from furtado_py.crosscheck.agreement import relative_error

ROOT = Path(__file__).parent.parent


def assert_close(ours, reference, rtol=1e-10):
    """Same shape, same signs, and every entry within rtol of the reference's size."""
    error = relative_error(ours, reference)
    assert error <= rtol, f"relative error {error:.2g} > {rtol:g}\n{ours}\n{reference}"


def assert_printed(ours, printed):
    """Every value rounds to its printed text. Rows are lines, or lists of strings."""
    if isinstance(printed, str):
        printed = [line.split() for line in printed.strip().splitlines()]
    texts, values = np.ravel(printed), np.ravel(np.asarray(ours, dtype=float))
    assert len(texts) == len(values)
    for value, text in zip(values, texts, strict=True):
        mantissa, _, exponent = text.lower().partition("e")
        unit = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
        assert abs(value - float(text)) <= unit * (0.5 + 1e-6), f"{value} is printed as {text}"


@functools.cache
def frozen(name):
    """The frozen value of r_reference/<name>.R."""
    return json.loads((ROOT / "r_reference" / "frozen" / f"{name}.json").read_text("utf-8"))
