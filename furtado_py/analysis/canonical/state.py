"""What a canonical fit keeps beside its pairs: names, centring, covariates and rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical.partial import Adjustment, exchangeable_rows
from furtado_py._core.moments import Centre
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.covariates import Design
from furtado_py._inputs.sample import Sample
from furtado_py.errors import InputError

MAX_REPEATED_CELLS = 200_000_000


class Names(NamedTuple):
    """Every variable given for one set, and the positions of each kind."""

    given: pd.Index
    kept: Indices
    constant: Indices
    collinear: Indices


@dataclass(frozen=True, eq=False)
class Partial:
    """How the covariates were coded, and what they predict of every given variable."""

    design: Design
    adjustment: Adjustment


@dataclass(frozen=True, eq=False)
class State:
    """``centre`` is None for a fit from a matrix; ``sample`` then too, and without kept data.

    ``analysed`` is the sample's matrix or, in a partial analysis, its residuals.
    """

    names: tuple[Names, Names]
    centre: Centre | None = None
    partial: Partial | None = None
    weighted: bool = False
    sample: Sample | None = None
    analysed: Floats | None = None

    def columns(self, side: int) -> slice | Indices:
        """Where a set's kept variables stand among all those given."""
        names, start = self.names[side], side * len(self.names[0].given)
        whole = len(names.kept) == len(names.given)
        return slice(start, start + len(names.kept)) if whole else start + names.kept

    def rows(self, purpose: str) -> tuple[Sample, Floats]:
        """The sample and the analysed matrix, which ``purpose`` cannot do without."""
        if self.sample is None or self.analysed is None:
            cause = "was made from a matrix" if self.centre is None else "has keep_data=False"
            raise InputError(f"{purpose} need the rows of data, and this fit {cause}.")
        return self.sample, self.analysed

    def kept_values(self, values: Floats) -> Floats:
        """The kept variables of both sets."""
        return np.hstack([values[:, self.columns(0)], values[:, self.columns(1)]])

    def rows_to_resample(self, *, ranked: bool = False) -> tuple[Floats, Indices]:
        """Rows repeated by weight and rotated out of the covariates, and the row that each is of.

        ``ranked`` sorts them first, so that the order in which they were given does not matter.
        """
        sample, analysed = self.rows("Resampling methods")
        origins = np.arange(len(analysed))
        order = (
            np.lexsort(self.kept_values(sample.parts[0])[:, [0, 1, -2, -1]].T)
            if ranked
            else origins
        )
        if sample.weights is not None:
            origins = np.repeat(origins, _repeats(sample.weights, analysed.shape[1])[order])
        rows = self.kept_values(analysed)[order[origins]]
        if self.partial is None or sample.covariates is None:
            return rows, origins
        covariates = self.partial.design.encode(sample.covariates.iloc[order[origins]])
        rows, kept = exchangeable_rows(rows, covariates)
        return rows, origins[kept]


def _repeats(weights: Floats, width: int) -> Indices:
    fractional = weights != np.round(weights)
    if fractional.any():
        raise InputError(
            f"Resampling repeats each row by its weight, and {weights[fractional][0]} is not whole."
        )
    if weights.sum() * width > MAX_REPEATED_CELLS:
        raise InputError(
            f"Resampling repeats each row by its weight, and {weights.sum():,.0f} rows of {width} "
            f"variables are more than the limit of {MAX_REPEATED_CELLS:,} cells."
        )
    return weights.astype(np.intp)
