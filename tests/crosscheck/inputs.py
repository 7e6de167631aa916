"""The inputs of saved/make.R, and ways to spoil a result."""

from pathlib import Path

import numpy as np
import pandas as pd

SAVED = Path(__file__).parent / "saved"
WORKSPACE = SAVED / "workspace.RData"
SETS = pd.read_csv(SAVED / "sets.csv")
X, Y = SETS[["a", "b", "c"]], SETS[["u", "v"]]
COUNTS = pd.read_csv(SAVED / "counts.csv", index_col=0)
# As text, so the levels are in alphabetical order, and not in the order that R had.
ANSWERS = pd.read_csv(SAVED / "answers.csv")


def altered(result, **changes):
    """A result's fields as a dict, with a function applied to some."""
    fields = dict(result if isinstance(result, dict) else vars(result))
    return fields | {name: change(fields[name]) for name, change in changes.items()}


def flip(axis):
    return lambda values: values * np.where(np.arange(values.shape[1]) == axis - 1, -1, 1)


def fifth_digit(values):
    """One unit off in the fifth significant digit of the largest entry."""
    array = np.asarray(values)
    largest = np.abs(array) == np.abs(array).max()
    return values + largest * 10.0 ** (np.floor(np.log10(np.abs(array).max())) - 4)


def swap_rows(values):
    """The numbers of the first two rows change places, and the labels stay."""
    return 0 * values + np.asarray(values)[[1, 0, *range(2, len(values))]]


def verdicts(check):
    return check.table["verdict"].to_dict()


def _one_sign(values):
    array = np.nan_to_num(np.abs(np.asarray(values, dtype=float)))
    return values * np.where(np.arange(array.size).reshape(array.shape) == array.argmax(), -1, 1)


def _digit(values):
    array = np.nan_to_num(np.abs(np.asarray(values, dtype=float)))
    return values * (1 + 1e-3 * (array == array.max()))


ERRORS = {
    "all NaN": lambda values: values * np.nan,
    "cut short": lambda values: values[:-1],
    "one sign": _one_sign,
    "a digit": _digit,
    "999": lambda values: values * 0 + 999,
    "rescaled": lambda values: values * np.sqrt(30 / 29),
}


def planted(result, path, error):
    """A result as nested dicts, with an error in one field. None where that changes nothing."""
    if path in ("", "result"):
        values = result if hasattr(result, "axes") else np.atleast_1d(result)
        if np.asarray(values).dtype.kind not in "biuf":
            return values[:-1] if error == "cut short" else None
        wrong = ERRORS[error](values)
        return None if np.array_equal(wrong, values, equal_nan=True) else wrong
    items = dict(result._items() if hasattr(result, "_items") else result)
    name, _, rest = path.partition("$")
    wrong = planted(items[name], rest, error)
    return None if wrong is None else items | {name: wrong}
