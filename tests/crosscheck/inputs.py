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
