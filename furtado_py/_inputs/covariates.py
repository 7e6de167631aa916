"""Covariates of a partial analysis, numeric or categorical, as the core takes them."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.canonical.partial import Covariates
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import cell_name, numeric_block, require_finite
from furtado_py._inputs.sets import locate
from furtado_py.errors import InputError, quoted

MAX_DUMMIES = 1_000
"""Levels of all factors but the largest, which needs no dummy variables and has no limit."""


@dataclass(frozen=True, eq=False)
class CovariateCoding:
    """The covariates' names, and the levels of those that are factors, the most numerous first."""

    names: tuple[Hashable, ...]
    levels: dict[Hashable, pd.Index]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> CovariateCoding:
        """Text and categoricals are factors; numbers, integer codes included, are not."""
        levels = {
            name: as_factor(column).remove_unused_categories().categories
            for name, column in frame.items()
            if _is_factor(column)
        }
        levels = dict(sorted(levels.items(), key=lambda item: -len(item[1])))
        others = list(levels)[1:]
        if sum(len(levels[name]) for name in others) > MAX_DUMMIES:
            raise InputError(
                f"partial: beside the largest factor, {quoted(others)} may have "
                f"{MAX_DUMMIES:,} levels in all, and have more."
            )
        return cls(tuple(frame.columns), levels)

    def encode(self, frame: pd.DataFrame) -> Covariates:
        """The groups and numbers of these rows; meaningless where a covariate is missing."""
        frame = frame.iloc[:, locate(list(self.names), frame.columns, "partial")]
        codes = [self._codes(frame, name) for name in self.levels]
        columns = [
            (own[:, None] == np.arange(1, len(levels))).astype(np.float64)
            for own, levels in list(zip(codes, self.levels.values(), strict=True))[1:]
        ]
        if len(self.levels) < len(self.names):
            block = numeric_block(frame.drop(columns=list(self.levels)), "partial")
            require_finite(block, "partial", allow_missing=True)
            columns.append(block.values)
        groups = codes[0] if codes else np.zeros(len(frame), dtype=np.intp)
        return Covariates(groups, np.hstack([np.empty((len(frame), 0)), *columns]))

    def _codes(self, frame: pd.DataFrame, name: Hashable) -> np.ndarray:
        codes = self.levels[name].get_indexer(pd.Index(frame[name], tupleize_cols=False))
        unseen = (codes < 0) & frame[name].notna().to_numpy()
        if unseen.any():
            row = int(unseen.argmax())
            cell = cell_name("partial", row, 0, pd.Index([name]), frame.index)
            level = quoted([frame[name].iloc[row]])
            raise InputError(f"{cell} holds the level {level}, which the fit has not seen.")
        return codes


def _is_factor(column: pd.Series) -> bool:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    if column.dtype.kind != "O":
        return column.dtype.kind in "bMm"
    # A column of numbers with a stray word is a slip, not a factor with a level for each number.
    distinct = pd.Series(column.dropna().unique(), dtype=object)
    numbers = pd.to_numeric(distinct, errors="coerce").notna()
    if pd.api.types.infer_dtype(distinct) == "string":
        return bool(numbers.all() or numbers.sum() < 10 or numbers.mean() < 0.5)
    return bool(numbers.mean() < 0.5)
