"""Comparisons with R's ca package, and random inputs for them."""

import warnings

import numpy as np
import pandas as pd

from furtado_py import r
from furtado_py.errors import DiffersFromR
from tests.support import assert_close

# R's are not chi-square distances: see tests/differences/test_ca.py.
WRONG_IN_MJCA = ("rowdist", "rowinertia")


def in_r(R, function, data, **options):
    """R's fields. The fit stays in R as `fit`."""
    options = {name.rstrip("_"): np.nan if v is None else v for name, v in options.items()}
    call = "".join(f", {name} = {name}" for name in options)
    return R(f"fit <<- ca::{function}(data{call}); unclass(fit)", data=data, **options)


def printed(R, source):
    return list(R(f"capture.output(print({source}))"))


def lines(result):
    return repr(result).split("\n")


def with_warnings(function, *arguments, **options):
    """The result, and whether it came with a DiffersFromR."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", DiffersFromR)
        result = function(*arguments, **options)
    return result, any(warning.category is DiffersFromR for warning in caught)


def signs_against(fit, theirs):
    """For each axis, 1 if it points as in R and −1 if not."""
    ours, theirs = np.asarray(fit.colcoord), np.array(theirs["colcoord"], dtype=float)
    shared = min(ours.shape[1], theirs.shape[1])
    return np.sign((ours[:, :shared] * theirs[:, :shared]).sum(axis=0))


def assert_same(fit, theirs, rtol=1e-10, signed=None, skip=()):
    """Every field of R's. Rounding may turn the axes after the first ``signed`` ones."""
    signs = signs_against(fit, theirs)
    assert (signs[:signed] == 1).all()
    for name, reference in theirs.items():
        if name == "call" or name in skip or (name in WRONG_IN_MJCA and "lambda" in theirs):
            continue
        ours = fit[name]
        if ours is None:
            assert reference is None or all(pd.isna(np.ravel(part)).all() for part in reference)
        elif np.asarray(ours).dtype.kind in "OU":
            assert np.ravel(ours).tolist() == np.ravel(reference).tolist(), name
        else:
            values = np.asarray(ours, dtype=float) * (signs if name.endswith("coord") else 1)
            assert_close(values, np.array(reference, dtype=float), rtol)
        if isinstance(reference, pd.DataFrame | pd.Series):
            assert [list(axis) for axis in ours.axes] == [list(axis) for axis in reference.axes]


def assert_same_summary(fit, theirs, **options):
    """Line for line, but for the inertias that R garbles, of which and only of which we warn."""
    summary, warned = with_warnings(r.summary, fit, **options)
    ours = lines(summary)
    assert len(ours) == len(theirs)
    assert warned == (ours != theirs)
    for own, their in zip(ours, theirs, strict=True):
        garbled = "e-0" in their[8:16] or their[8:16] in {"00000000", "10000000"}
        assert own == (their[:8] + own[8:16] + their[16:] if garbled else their)


def random_table(seed, shape):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.gamma(2, rng.choice([5, 20, 300]), shape)) + 1
    rows = [f"Region number {i}" for i in range(shape[0])]
    return pd.DataFrame(counts, rows, [f"kind{j}" for j in range(shape[1])])


def random_answers(seed, n, sizes):
    """Answers that two traits drive, with levels of unequal frequency."""
    rng = np.random.default_rng(seed)
    traits = rng.normal(size=(2, n))
    columns = {}
    for j, size in enumerate(sizes):
        score = np.array([np.cos(j), np.sin(j)]) @ traits + 0.6 * rng.normal(size=n)
        cuts = np.cumsum(rng.uniform(1, 3, size))
        columns[f"v{j}"] = np.digitize(score, np.quantile(score, cuts[:-1] / cuts[-1]))
    return pd.DataFrame(columns)
