"""What an analysis hands to the outputs, and results as strict JSON."""

import json
import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py.analysis.protocol import Fit
lazy from furtado_py.analysis.points import ActivePoints


@dataclass(frozen=True, eq=False)
class Outcome:
    """A fit, its resampling results, and the function that gives all of it for the JSON."""

    fit: Fit
    extras: Sequence[object]
    fields: Callable[[], dict[str, Any]]


def attributes(result: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}


def records(table: pd.DataFrame) -> list[dict[Hashable, Any]]:
    """One object for each row, with its labels among the keys."""
    return table.reset_index().to_dict("records")


def tables(result: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: records(getattr(result, name)) for name in names}


def points(cloud: ActivePoints) -> dict[str, Any]:
    """Points of a correspondence analysis: lists in the order of ``labels``."""
    shared = ("labels", "principal", "standard", "distances", "cos2")
    own = attributes(cloud, (*shared, "masses", "inertias", "contributions"))
    return own | {"supplementary": attributes(cloud.supplementary, shared)}


def to_json(value: object) -> str:
    """ASCII, so that any console passes it on. NaN and infinity, which JSON lacks, are null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: object) -> object:
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        array: np.ndarray = np.asarray(value)
        finite = array.dtype.kind in "biuf" and np.isfinite(array).all()
        return array.tolist() if finite else _plain(array.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)
