"""Permutation tests of canonical correlations."""

from collections.abc import Iterator

import numpy as np

from furtado_py._core.canonical.pairs import decompose
from furtado_py._core.canonical.partial import rotate_out, rotate_out_groups
from furtado_py._core.canonical.significance import terms
from furtado_py._core.resampling.batches import batch_sizes, count_extreme, monte_carlo_pvalue
from furtado_py._core.types import Advance, Floats, Indices


def permutation_batches(
    n: int, width: int, given: Indices | int, rng: np.random.Generator
) -> Iterator[Indices]:
    """The given permutations, or that many random ones, a few rows at a time."""
    start = 0
    for size in batch_sizes(given if isinstance(given, int) else len(given), n * width):
        if isinstance(given, int):
            batch = np.tile(np.arange(n), (size, 1))
            yield rng.permuted(batch, axis=1, out=batch)
        else:
            yield given[start : start + size]
        start += size


def permuted_statistics(name: str, x: Floats, y: Floats, orders: Indices, skip: int = 0) -> Floats:
    """A statistic for each order of the rows of y, given orthonormal bases of both sets.

    Larger is stronger: Wilks' is -log(lambda). The ``skip`` largest correlations are left out.
    """
    cross = x.T @ y.take(orders, axis=0)
    if cross.shape[1] > cross.shape[2]:
        cross = cross.mT
    if name == "pillai" and not skip:
        return np.einsum("bij,bij->b", cross, cross)
    products = cross @ cross.mT
    if name == "wilks" and not skip:
        signs, logs = np.linalg.slogdet(np.eye(products.shape[1]) - products)
        return np.where(signs > 0, -logs, np.inf)
    squares = np.clip(np.linalg.eigvalsh(products)[:, ::-1][:, skip:], 0.0, 1.0)
    return squares[:, 0] if name == "roy" else terms(name, squares, 1 - squares).sum(axis=1)


def stepwise_bases(x: Floats, y: Floats, *, centred: bool) -> Iterator[tuple[Floats, Floats]]:
    """For each step, the later variates in the complement of the earlier X variates.

    Dropping the earlier pairs without this rotation rejects too often in small samples (Winkler
    and others 2020). ``centred`` rows lose the constant too, after the first step.
    """
    left, correlations, right = decompose(x.T @ y, complete=True)
    p, rows = x.shape[1], np.hstack([x @ left, y @ right])
    for step in range(len(correlations)):
        yield np.asfortranarray(rows[:, :p]), np.ascontiguousarray(rows[:, p:])
        if centred and not step:
            rows = rotate_out_groups(rows, np.zeros(len(rows), dtype=np.intp))
        rows = rotate_out(np.delete(rows, [0, p], axis=1), rows[:, :1])
        p -= 1


def permutation_pvalues(
    steps: Iterator[tuple[Floats, Floats]],
    given: Indices | int,
    rng: np.random.Generator,
    advance: Advance,
) -> Floats:
    """Each step's p-value, made monotone so that the steps form a closed test."""
    pvalues = []
    for x, y in steps:
        n = len(x)
        # Deleting the entries past n from a random permutation leaves a random permutation.
        own = given if isinstance(given, int) else given[given < n].reshape(len(given), n)
        statistic = float(permuted_statistics("wilks", x, y, np.arange(n)[None])[0])
        extreme = total = 0
        for orders in permutation_batches(n, y.shape[1], own, rng):
            extreme += count_extreme(permuted_statistics("wilks", x, y, orders), statistic)
            total += len(orders)
            advance(len(orders))
        pvalues.append(monte_carlo_pvalue(extreme, total))
    return np.maximum.accumulate(pvalues)
