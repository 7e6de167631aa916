"""R's ``summary`` of data: a vector, a factor, a data frame, a matrix or a table."""

import functools
import itertools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from furtado_py._inputs.frames import as_frame, to_pandas
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError, check_count
from furtado_py.r._arrays import is_table, ways_of
from furtado_py.r._conventions import zapsmall
from furtado_py.r._names import r_names, with_r_labels
from furtado_py.r._printing.values import (
    align,
    format_matrix,
    format_number,
    format_numbers,
    format_vector,
    width_of,
)
from furtado_py.r._results import NamedList, RList

_SIX = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_MISSING = "NA's"


class VectorSummary(NamedList):
    """Quartiles and the mean, or counts, by R's names: ``result["1st Qu."]``, ``result.Mean``."""

    def _layout(self, digits: int, path: str) -> str:
        texts = pd.Series(self._texts(max(3, digits - 3)), self.keys())
        return format_vector(texts, quote=isinstance(self._values.get("Mean"), pd.Timestamp))

    def _plain(self) -> pd.Series:
        """R's vector, which is text if any of it is."""
        values = pd.Series(self._values)
        return values.map(str) if "Mode" in self._values and values.dtype == object else values

    def _print(self, digits: int = 4) -> str:
        return self._layout(digits + 3, "")

    def _texts(self, digits: int) -> list[str]:
        values = list(self._values.values())
        if isinstance(self._values.get("Mean"), float):
            six, missing = zapsmall(np.array(values[:6]), digits + 4), values[6:]
            return [*format_numbers(six, digits), *map(str, missing)]
        if all(isinstance(value, int) for value in values):
            return format_numbers(values)
        return [str(v.date() if isinstance(v, pd.Timestamp) else v) for v in values]


class FrameSummary(RList):
    """The summary of each column, by its name."""

    _columns: list[tuple[str, VectorSummary]]
    _digits: int

    def _items(self) -> dict[str, Any]:
        return dict(self._columns)

    def _layout(self, digits: int, path: str) -> str:
        return format_matrix(self._plain(), quote=False, na="")

    def _plain(self) -> pd.DataFrame:
        """R's table of text."""
        heads, columns = [], []
        for name, summary in self._columns:
            labels = align(summary.keys(), right=False)
            texts = align(summary._texts(self._digits), right=False)
            heads.append(" " * max(0, math.floor(width_of(labels[0]) - width_of(name) / 2)) + name)
            columns.append([f"{a}:{b}  " for a, b in zip(labels, texts, strict=True)])
        rows = list(itertools.zip_longest(*columns))
        return pd.DataFrame(rows, [""] * len(rows), heads)


class TableSummary(RList):
    """A table's size, and from two ways up Pearson's test that they are all independent."""

    n_vars: int
    n_cases: float
    statistic: float | None = None
    parameter: int | None = None
    approx_ok: bool | None = None
    p_value: float | None = None

    def __repr__(self) -> str:
        lines = [
            f"Number of cases in table: {format_number(self.n_cases)} ",
            f"Number of factors: {self.n_vars} ",
        ]
        if self.statistic is not None:
            lines += [
                "Test for independence of all factors:",
                f"\tChisq = {format_number(self.statistic, 5 if self.statistic >= 100 else 4)}, "
                f"df = {self.parameter}, p-value = {format_number(self.p_value, 4)}",
            ]
            if not self.approx_ok:
                lines.append("\tChi-squared approximation may be incorrect")
        return "\n".join(lines)


def summarize(x: TableLike, maxsum: int | None = None, digits: int | None = None) -> RList:
    """A factor shows its ``maxsum`` largest counts: by default 7 in a frame, and 100 alone."""
    if isinstance(x, pd.Series | pd.DataFrame) and is_table(x):
        return _of_table(ways_of(x, "object")[0])
    digits = None if digits is None else check_count("digits", digits, 1, 22)
    if isinstance(x, Mapping):
        raise InputError("summary has no method for a list. Of columns, make a data frame first.")
    x = to_pandas(x, "object")
    if hasattr(x, "__array__") and not isinstance(x, pd.DataFrame) and not hasattr(x, "dtype"):
        x = np.asarray(x)  # distances
    if not (isinstance(x, pd.DataFrame) or np.ndim(x) == 2):
        if not (pd.api.types.is_list_like(x) or np.isscalar(x)):
            raise InputError(f"summary has no method for a {type(x).__name__}; print it instead.")
        vector = pd.Series(np.ravel(x) if isinstance(x, np.ndarray) else x)
        return _of_vector(vector, check_count("maxsum", maxsum or 100, 2), digits)
    frame, maxsum = as_frame(x, "object"), check_count("maxsum", maxsum or 7, 2)
    if not frame.shape[1]:
        raise InputError("object has no columns.")
    names = r_names(with_r_labels(frame).columns)
    columns = [_of_vector(column, maxsum, None) for _, column in frame.items()]
    return FrameSummary(list(zip(names, columns, strict=True)), digits or 4)


def _of_vector(column: pd.Series, maxsum: int, digits: int | None) -> VectorSummary:
    present = column.dropna()
    missing = {_MISSING: len(column) - len(present)} if len(present) < len(column) else {}
    if isinstance(column.dtype, pd.CategoricalDtype):
        return VectorSummary(_counts(present, maxsum - len(missing)) | missing)
    present = present.infer_objects()
    if present.dtype.kind == "b":
        return VectorSummary({"Mode": "logical"} | _counts(present, 2) | missing)
    if present.dtype.kind not in "iufM":
        return VectorSummary({"Length": len(column), "Class": "character", "Mode": "character"})
    six: list[Any]
    if present.dtype.kind == "M":
        six = present.quantile([0, 0.25, 0.5, 0.75, 1]).tolist()
        six.insert(3, present.mean())
    else:
        six = _six_numbers(present.to_numpy(dtype=float))
        six = six if digits is None else [float(f"{value:.{digits}g}") for value in six]
    return VectorSummary(dict(zip(_SIX, six, strict=True)) | missing)


def _six_numbers(values: np.ndarray) -> list[float]:
    if not len(values):
        return [math.nan] * 6
    places = (len(values) - 1) * np.linspace(0, 1, 5)
    ordered, weights = np.sort(values), places % 1
    low, high = ordered[np.floor(places).astype(int)], ordered[np.ceil(places).astype(int)]
    with np.errstate(invalid="ignore"):
        five = np.where(low == high, low, (1 - weights) * low + weights * high).tolist()
        mean = values.mean()
        # A second pass, as R makes: the last bit decides how a mean such as 2.675 is printed.
        mean += (values - mean).mean() if np.isfinite(mean) else 0.0
    return [*five[:3], float(mean), *five[3:]]


def _counts(present: pd.Series, most: int) -> dict[str, Any]:
    factor = as_factor(present)
    names = r_names(factor.categories)
    counts = np.bincount(factor.codes, minlength=len(names))
    if len(names) <= most:
        return dict(zip(names, counts.tolist(), strict=True))
    shown = np.argsort(-counts, kind="stable")[: most - 1]
    others = int(counts.sum() - counts[shown].sum())
    return dict(zip(names[shown], counts[shown].tolist(), strict=True)) | {"(Other)": others}


def _of_table(counts: np.ndarray) -> TableSummary:
    n, ways = counts.sum().item(), range(counts.ndim)
    if counts.ndim == 1:
        return TableSummary(1, n)
    margins = [counts.sum(axis=tuple(np.delete(ways, way)), keepdims=True) for way in ways]
    with np.errstate(invalid="ignore", divide="ignore"):
        expected = functools.reduce(np.multiply, [margin / n for margin in margins]) * n
        statistic = float(((counts - expected) ** 2 / expected).sum())
    df = counts.size - 1 - sum(size - 1 for size in counts.shape)
    enough = bool((expected >= 5).all())
    return TableSummary(counts.ndim, n, statistic, df, enough, float(chdtrc(df, statistic)))
