"""The usual slips by which R gets other data than we do. Each is tried, and none is assumed."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
lazy from scipy.linalg import block_diag

from furtado_py.crosscheck.analyses.cases import Case
from furtado_py.crosscheck.comparison.fields import Fields, numbers_in
from furtado_py.crosscheck.wording import Remark, remark

MAX_CELLS = 10**6
"""Larger data are not tried again."""
MAX_ROWS = 300
"""Without R's means to find a dropped row by, each row is tried, if there are at most so many."""

type Slip = tuple[Remark, tuple[pd.DataFrame, ...]]
"""What may have happened, and the data that R would then have had."""


def slips(case: Case, theirs: Fields) -> Iterator[Slip]:
    """The slips that could have given R's result, the likeliest first."""
    if sum(frame.size for frame in case.data) > MAX_CELLS:
        return
    if case.twin.analysis == "cca":
        x, y = case.data
        yield remark("swapped sets"), (y, x)
        yield from _each_set("standardized", x, y, lambda f: (f - f.mean()) / f.std())
        yield from _each_set("standardized by n", x, y, lambda f: (f - f.mean()) / f.std(ddof=0))
        yield from _each_set("centred", x, y, lambda f: f - f.mean())
        means = _means(theirs, x, y)
        if means is not None:
            yield from _by_the_means(x, y, means, theirs)
        if means is None or np.allclose(means, [*x.mean(), *y.mean()]):  # Sorting keeps them.
            yield from _sorted(x, y)
    elif case.twin.analysis == "ca":
        (table,) = case.data
        yield remark("table transposed"), (table.T,)
        yield from _changed_count(table, theirs)
    counted = ("scores$xscores", "rowmass", "row$coord", "ind$coord")
    if rows := next((len(theirs[name].values) for name in counted if name in theirs), 0):
        yield from _fewer_rows(case.data, rows)


def _each_set(
    kind: str, x: pd.DataFrame, y: pd.DataFrame, change: Callable[[pd.DataFrame], pd.DataFrame]
) -> Iterator[Slip]:
    """A change to both sets, and to each alone."""
    new_x, new_y = change(x), change(y)
    yield remark(kind, sets="x, y"), (new_x, new_y)
    yield remark(kind, sets="x"), (new_x, y)
    yield remark(kind, sets="y"), (x, new_y)


def _sorted(x: pd.DataFrame, y: pd.DataFrame) -> Iterator[Slip]:
    def refilled(frame: pd.DataFrame, values: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(values, frame.index, frame.columns)

    yield from _each_set("each sorted", x, y, lambda f: refilled(f, np.sort(f, axis=0)))
    for name, frame in (("x", x), ("y", y)):
        values = frame.to_numpy()
        for j, column in enumerate(frame.columns[:10]):
            for sign in (1, -1):
                whole = values[np.argsort(sign * values[:, j], kind="stable")]
                alone = np.where(np.arange(values.shape[1]) == j, whole, values)
                for kind, new in (("sorted by", whole), ("column sorted", alone)):
                    data = (refilled(x, new), y) if name == "x" else (x, refilled(y, new))
                    yield remark(kind, sets=name, column=repr(column)), data


def _means(theirs: Fields, x: pd.DataFrame, y: pd.DataFrame) -> np.ndarray | None:
    means = [numbers_in(theirs, name).ravel() for name in ("xcenter", "ycenter")]
    return np.concatenate(means) if list(map(len, means)) == [x.shape[1], y.shape[1]] else None


def _by_the_means(
    x: pd.DataFrame, y: pd.DataFrame, means: np.ndarray, theirs: Fields
) -> Iterator[Slip]:
    """The slips that would give R's means: dropped rows, or one changed cell."""
    values, n = np.hstack([x, y]), len(x)
    slack = 1e-9 * np.abs(values).max(axis=0)

    def giving_the_means(candidates: np.ndarray) -> list[int]:
        return np.flatnonzero((np.abs(candidates - means) <= slack).all(axis=1))[:5].tolist()

    counts = np.arange(1, n)[:, None]
    for k in giving_the_means((values.sum(axis=0) - values) / (n - 1)):
        yield _without_row((x, y), k)
    for k in giving_the_means(values.cumsum(axis=0)[:-1] / counts):
        yield _only_rows((x, y), 0, k + 1)
    for k in giving_the_means(values[::-1].cumsum(axis=0)[:-1] / counts):
        yield _only_rows((x, y), n - k - 1, n)
    shifts = means - values.mean(axis=0)
    if len(moved := np.flatnonzero(np.abs(shifts) > slack)) == 1:
        j, p = int(moved[0]), x.shape[1]
        for k in _changed_row(values, n * shifts * (np.arange(len(shifts)) == j), theirs):
            data = (x.copy(), y.copy())
            frame, place = (data[0], j) if j < p else (data[1], j - p)
            frame.iloc[k, place] = value = values[k, j] + n * shifts[j]
            column = repr(frame.columns[place])
            yield remark("cell changed", value=value, row=k + 1, column=column), data


def _changed_row(values: np.ndarray, change: np.ndarray, theirs: Fields) -> list[int]:
    """The row to change so that R's first variates have length 1, and R's correlation."""
    fields = [theirs[name].values[:, :1] for name in ("xcoef", "ycoef", "cor")]
    weights = block_diag(*fields[:2])
    if weights.shape != (len(change), 2) or not fields[2].size:
        return []
    variates, step = (values - values.mean(axis=0)) @ weights, change @ weights
    crossed = variates[:, :, None] * step
    products = variates.T @ variates + np.outer(step, step) * (1 - 1 / len(values))
    wanted = np.where(np.eye(2, dtype=bool), 1.0, fields[2][0, 0])
    return [int(np.abs(products + crossed + crossed.mT - wanted).sum(axis=(1, 2)).argmin())]


def _changed_count(table: pd.DataFrame, theirs: Fields) -> Iterator[Slip]:
    counts = numbers_in(theirs, "N")
    if counts.shape == table.shape and len(changed := np.argwhere(counts != table.to_numpy())) == 1:
        i, j = map(int, changed[0])
        place = {"row": repr(table.index[i]), "column": repr(table.columns[j])}
        said = remark("cell changed", value=counts[i, j], **place)
        yield said, (pd.DataFrame(counts, table.index, table.columns),)


def _fewer_rows(data: tuple[pd.DataFrame, ...], count: int) -> Iterator[Slip]:
    n = len(data[0])
    if count < n:
        yield _only_rows(data, 0, count)
        yield _only_rows(data, n - count, n)
    if count == n - 1 and n <= MAX_ROWS:
        yield from (_without_row(data, k) for k in range(1, n - 1))


def _only_rows(data: tuple[pd.DataFrame, ...], start: int, stop: int) -> Slip:
    said = remark("rows dropped", first=start + 1, last=stop)
    return said, tuple(frame.iloc[start:stop] for frame in data)


def _without_row(data: tuple[pd.DataFrame, ...], k: int) -> Slip:
    kept = np.arange(len(data[0])) != k
    return remark("row dropped", row=k + 1), tuple(frame.iloc[kept] for frame in data)
