"""Permutation tests of canonical correlations."""

from collections.abc import Iterator

import numpy as np

from furtado_py._core.canonical.pairs import decompose_cosines
from furtado_py._core.canonical.significance import terms
from furtado_py._core.resampling.batches import batch_sizes, count_extreme, monte_carlo_pvalue
from furtado_py._core.types import Advance, Floats, Indices

_GATHERED_CELLS = 2**15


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
    return _statistics(name, _permuted_products(x, y, orders), skip)


def _permuted_products(x: Floats, y: Floats, orders: Indices) -> Floats:
    """``x.T @ y[order]`` for each order, gathering no more rows at a time than the cache holds."""
    height = max(_GATHERED_CELLS // y.shape[1], y.shape[1])
    products = np.zeros((len(orders), x.shape[1], y.shape[1]))
    for start in range(0, len(x), height):
        rows = slice(start, start + height)
        products += x[rows].T @ y.take(orders[:, rows], axis=0)
    return products


def _statistics(name: str, cross: Floats, skip: int = 0) -> Floats:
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


def stepwise_pvalues(
    x: Floats,
    y: Floats,
    steps: int,
    given: Indices | int,
    rng: np.random.Generator,
    advance: Advance,
    *,
    centred: bool,
) -> Floats:
    """The p-values of Wilks' lambda at the first steps, given orthonormal bases of both sets.

    Each step tests the later variates in the complement of the earlier X variates, and of the
    constant if the rows are ``centred``. Dropping the earlier pairs without that rotation rejects
    too often in small samples (Winkler and others 2020). The p-values are made monotone, so that
    the steps form a closed test.
    """
    n, removed = len(x), 0
    if steps > 1:
        left, _, right = decompose_cosines(x.T @ y, complete=True)
        x, removed = np.hstack([np.full((n, int(centred)), n**-0.5), x @ left]), steps - 1 + centred
        y = np.hstack([x[:, :removed], y @ right])
    x, y = np.ascontiguousarray(x), np.ascontiguousarray(y)
    if not isinstance(given, int):
        # Deleting the entries past n from a random permutation leaves a random permutation.
        given = given[given < n].reshape(len(given), n)
    observed = _stepwise_statistics(x, y, np.arange(n)[None], removed, centred)
    extreme, total = np.zeros(steps, dtype=np.intp), 0
    for orders in permutation_batches(n, max(1, x.shape[1] * y.shape[1] // n), given, rng):
        resampled = _stepwise_statistics(x, y, orders, removed, centred)
        extreme += [
            count_extreme(own, seen[0]) for own, seen in zip(resampled, observed, strict=True)
        ]
        total += len(orders)
        advance(len(orders))
    return np.maximum.accumulate([monte_carlo_pvalue(count, total) for count in extreme.tolist()])


def _stepwise_statistics(
    x: Floats, y: Floats, orders: Indices, removed: int, centred: bool
) -> list[Floats]:
    """Every step's statistic for each order, from one pass over the rows.

    Both x and y begin with the ``removed`` columns, which are rotated out one at a time. Each
    reflection drops the top row and adds a multiple of that column to the others, so the rotated
    rows are the remaining ones times a small matrix, ``x_mix`` or ``y_mix``.
    """
    products = _permuted_products(x, y, orders)
    x_mix, y_mix = np.eye(x.shape[1]), np.eye(y.shape[1])[:, removed:]
    statistics = [_statistics("wilks", products[:, int(centred and removed > 0) :, removed:])]
    for top in _without_top_rows(products, x, y, orders, removed):
        column, x_mix = x_mix[:, 0], x_mix[:, 1:]
        is_pair = top > 0 or not centred
        if is_pair:
            y_mix = y_mix[:, 1:]
        pivot = x[top] @ column
        pivot += np.copysign(1.0, pivot)
        x_mix = x_mix - np.outer(column, x[top] @ x_mix / pivot)
        y_mix[:removed] -= np.outer(column[:removed], y[top] @ y_mix / pivot)
        if is_pair:
            statistics.append(_statistics("wilks", x_mix.T @ products @ y_mix))
    return statistics


def _without_top_rows(
    products: Floats, x: Floats, y: Floats, orders: Indices, count: int
) -> Iterator[int]:
    """Take the top rows out of the permuted ``products``, in place, yielding after each.

    The row of x that was paired with the top row of y takes the top row's partner instead. That
    leaves a random permutation of the other rows, and changes three terms of the sum.
    """
    every = np.arange(len(orders))
    partners = np.column_stack([orders[:, :count], every])  # the last column takes stray writes
    holders = np.empty_like(partners)
    batch, position = np.nonzero(orders < count)
    holders[batch, orders[batch, position]] = position
    for top in range(count):
        holder, partner = holders[:, top].copy(), partners[:, top].copy()
        products += x[holder][:, :, None] * (y[partner] - y[top])[:, None, :]
        products -= x[top][:, None] * y[partner][:, None, :]
        partners[every, np.minimum(holder, count)] = partner
        holders[every, np.minimum(partner, count)] = holder
        yield top
