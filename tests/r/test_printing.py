import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from furtado_py.r._printing import values as printing
from furtado_py.r._printing.values import (
    format_data_frame,
    format_matrix,
    format_number,
    format_numbers,
    format_value,
    format_vector,
)
from tests.support import frozen

SEEDS = st.integers(0, 2**32 - 1)
DIGITS = st.sampled_from([7, 7, 7, 1, 3, 4, 10])
WORDS = np.array(["a", "Ca", "ação", "e\u0301", "漢字", 'q"', "a\\b\n", "a long label", None])


def shown(R, source, **variables):
    # Python has one kind of missing number, and we print it as NA.
    source = f"if (is.double(x)) x[is.nan(x)] <- NA; capture.output({source})"
    return "\n".join(R(source, **variables))


def numbers(rng, size):
    values = rng.normal(size=size) * 10.0 ** rng.integers(-2, 3, size) * 10.0 ** rng.integers(-6, 7)
    values = values.round(rng.choice([0, 2, 5, 30]))
    odd = [0.0, np.nan, np.inf, -np.inf, 1e5, 99999.99999, 0.99999999, 1e-300, -1e120, 1e15]
    return np.where(rng.random(size) < rng.choice([0, 0.1]), rng.choice(odd, size), values)


def vector(rng, size):
    kind = rng.integers(6)
    others = [rng.integers(-9, 200_000, size), rng.random(size) < 0.5, rng.choice(WORDS, size)]
    return others[kind] if kind < 3 else numbers(rng, size)


def labels(rng, size):
    return [f"{word}{i}" for i, word in enumerate(rng.choice(WORDS[:-1], size))]


@settings(max_examples=150)
@given(SEEDS, DIGITS, st.booleans(), st.booleans())
def test_vectors_print_as_in_r(R, seed, digits, named, quote):
    rng = np.random.default_rng(seed)
    size = rng.choice([1, 2, 3, 9, 10, 40, 120])
    values, names = vector(rng, size), labels(rng, size) if named else None
    ours = format_vector(pd.Series(values, names) if named else values, digits, quote)
    source = "print(setNames(x, n), digits = d, quote = q)"
    assert ours == shown(R, source, x=values, n=names, d=digits, q=quote)


@settings(max_examples=150)
@given(SEEDS, DIGITS, st.booleans(), st.booleans())
def test_matrices_print_as_in_r(R, seed, digits, quote, right):
    rng = np.random.default_rng(seed)
    shape = rng.choice([1, 2, 9, 10, 25], 2)
    values = vector(rng, shape.prod()).reshape(shape)
    rows, columns = (labels(rng, n) if rng.random() < 0.6 else None for n in shape)
    frame = pd.DataFrame(values, rows, columns)
    titles = [str(rng.choice(["", "r", "a very long title of rows"])), "c"]
    titles = titles if rows and columns and rng.random() < 0.5 else None
    if titles:
        frame.index.name, frame.columns.name = titles
    source = "print(`dimnames<-`(x, setNames(list(r, c), t)), digits = d, quote = q, right = j)"
    theirs = shown(R, source, x=values, r=rows, c=columns, t=titles, d=digits, q=quote, j=right)
    assert format_matrix(frame, digits, quote, right) == theirs


@settings(max_examples=80)
@given(SEEDS, DIGITS, st.booleans(), st.booleans())
def test_data_frames_print_as_in_r(R, seed, digits, right, row_names):
    rng = np.random.default_rng(seed)
    size = rng.choice([1, 3, 12])
    columns = {name: vector(rng, size) for name in labels(rng, rng.choice([1, 4, 15]))}
    frame = pd.DataFrame(columns, labels(rng, size) if rng.random() < 0.5 else None)
    source = "{x[is.na(x)] <- NA; print(x, digits = d, right = j, row.names = n)}"
    theirs = shown(R, source, x=frame, d=digits, j=right, n=row_names)
    assert format_data_frame(frame, digits, right, row_names) == theirs


@given(SEEDS, DIGITS)
def test_format_equals_r(R, seed, digits):
    values = numbers(np.random.default_rng(seed), 4)
    source = "x[is.nan(x)] <- NA; format(x, digits = d)"
    assert format_numbers(values, digits) == list(R(source, x=values, d=digits))
    assert format_number(values[0], digits) == R(source, x=values[0], d=digits)[0]


CASES = {
    "notation": [
        np.array(x)
        for x in (1e5, 123456.0, 1e-4, 1.234e-4, [1e-300, 1], -0.0, [99999.99999, 0.00546])
    ],
    "empty": [np.empty(0), np.empty(0, int), np.empty((0, 3)), np.empty((2, 0)), np.empty((0, 0))],
    "nested": {"a": 1, "b": {"c": None, "x y": np.array([[1, 2]]), "d": [[2], "z"]}, "1": []},
    "complex": np.array([[1 + 2j, 0.25j], [1.123456789 - 10.5j, -3]]),
    "wrapped": np.arange(1, 25).reshape(2, 12) / 7,
    "named": pd.Series(np.arange(1, 13) / 7, list("abcdefghijkl")),
    "frame": pd.DataFrame({"a": ["x", None], "b": [1.5, np.nan], "c": [True, False]}),
    "array": np.arange(1, 9).reshape((2, 1, 2, 2), order="F"),
}


@pytest.mark.parametrize("case", CASES)
def test_frozen_printouts(case):
    assert format_value(CASES[case]).split("\n") == frozen("printing")[case]


def test_long_output_is_cut_as_in_r(monkeypatch):
    monkeypatch.setattr(printing, "MAX_PRINT", 10)
    long = np.append(np.arange(1.0, 30), 1000.5)
    values = [np.arange(1, 12), long, long.reshape((10, 3), order="F"), np.ones((2, 12))]
    values.append(pd.DataFrame({"a": long, "b": "x"}))
    assert format_value(values).split("\n") == frozen("printing")["cut"]
