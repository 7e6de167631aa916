"""Run a FactoMineR call here and in R, and compare every field, label and printed line."""

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py.crosscheck.agreement import relative_error

# R gives an excluded column the weight 1e-15, not 0, and divides by its root. That leaves these
# fields about 7 digits; test_factominer_identities.py holds ours to 1e-10.
ROUNDED_BY_EXCL = ("$excl$", "$svd$vs", "$svd$V", "$col$coord", "$col$cos2")


def data_set(R, name, package="FactoMineR"):
    return R("data(list = name, package = package); get(name)", name=name, package=package)


def in_r(R, function, X, then="res", **arguments):
    """The value of ``then``, in which ``res`` is R's result for our arguments."""
    given = {name.replace("_", "."): value for name, value in arguments.items()}
    listed = "".join(f", {name} = {name}" for name in given)
    return R(f"res <- FactoMineR::{function}(X, graph = FALSE{listed}); {then}", X=X, **given)


def both(R, function, X, **arguments):
    return getattr(r, function)(X, **arguments), in_r(R, function, X, **arguments)


def assert_same(ours, theirs, rtol=1e-10, rounded=(), path=""):
    """Every field of R's list, live or frozen, with its labels, and no other field."""
    if isinstance(theirs, dict):
        if not path and theirs.get("call", {}).get("excl") is not None:
            rounded = ROUNDED_BY_EXCL
        theirs = {name: value for name, value in theirs.items() if value is not None}
        if path == "$call":
            assert {*ours._items(), "Xtot"} == set(theirs)
        else:
            assert list(ours._items()) == list(theirs), path
        for name, value in theirs.items():
            assert_same(ours[name], value, rtol, rounded, f"{path}${name}")
    elif path in {"$call$X", "$call$Xtot"}:
        assert_labels(ours, theirs, path)
        for (_, mine), (_, column) in zip(ours.items(), theirs.items(), strict=True):
            if pd.api.types.is_numeric_dtype(column):
                assert relative_error(mine.astype(float), column.astype(float)) <= rtol, path
            else:
                assert texts(mine) == texts(column), path
    else:
        if isinstance(theirs, pd.Series) and isinstance(ours, pd.DataFrame):  # R dropped a side
            ours = ours.iloc[0] if path.startswith("$excl") else ours.iloc[:, 0]
        assert_labels(ours, theirs, path)
        error = relative_error(np.asarray(ours, float), np.asarray(theirs, float))
        assert error <= (1e-6 if path.startswith(rounded) else rtol), f"{path}: {error:.2g}"


def assert_labels(ours, theirs, path):
    for side, labels in enumerate(getattr(theirs, "axes", ())):
        if not (isinstance(labels, pd.RangeIndex) or list(labels) == ["V1"]):
            assert texts(ours.axes[side]) == texts(labels), path


def texts(values):
    return [None if pd.isna(value) else str(value) for value in values]


def lines(value):
    return str(value).split("\n")


def without_call(printed):
    """A summary's lines after the echo of the call, which names R's variables."""
    printed = list(printed)
    return printed[printed.index("", 1) :]


def distinct_axes(result):
    """Whether the kept axes are well defined: no inertia near another, or near zero."""
    values = np.append(result.svd.vs, 0)[: result.call.ncp + 1]
    return (-np.diff(values) > 1e-3).all()


def random_table(rng, rows, columns):
    counts = rng.poisson(rng.gamma(2, 10, (rows, columns))) + 1
    return pd.DataFrame(counts, [f"r{i}" for i in range(rows)], [f"c{j}" for j in range(columns)])


def random_answers(rng, n, sizes):
    """Related variables in which every level is used."""
    trait, columns = rng.normal(size=n), {}
    for q, size in enumerate(sizes):
        ranks = (trait * rng.random() + rng.normal(size=n)).argsort().argsort()
        cuts = np.sort(rng.choice(np.arange(1, n), size - 1, replace=False))
        codes = rng.permutation(size)[np.searchsorted(cuts, ranks, side="right")]
        columns[f"v{q}"] = [f"{'abcdefghij'[code]}{q}" for code in codes]
    return pd.DataFrame(columns)
