"""The arguments that FactoMineR's functions share: the roles of rows and columns, and weights."""

import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import Labels
from furtado_py._inputs.supplementary import active_positions
from furtado_py.r._positions import positions


def roles(labels: pd.Index, what: str, **supplementary: Labels) -> list[Indices]:
    """The active positions, followed by those that each argument picks."""
    picked = {name: positions(chosen, labels, name) for name, chosen in supplementary.items()}
    return [active_positions(labels, what, **picked), *picked.values()]


def from_one(indices: Indices) -> Indices | None:
    return indices + 1 if len(indices) else None


def as_frequencies(weights: Floats) -> Floats:
    """How many individuals each row stands for."""
    return weights * (weighted_size(weights) / weights.sum())


def weighted_size(weights: Floats) -> float:
    """Weights count individuals, unless they are shares."""
    return float(weights.sum()) if weights.sum() > 1 + 1e-9 else len(weights)
