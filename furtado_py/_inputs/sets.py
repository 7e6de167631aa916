"""The two sets of variables of a canonical analysis, checked against each other."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.whitening import Basis
from furtado_py._core.types import Indices
from furtado_py._inputs.numeric import Parts, label_at, numeric_parts
from furtado_py.errors import InputError, first_few, quoted, warn

MAX_VARIABLES = 10_000
"""In both sets together. Their covariance matrix then takes 800 MB."""


def paired_sets(x: object, y: object, names: tuple[str, str] = ("x", "y")) -> tuple[Parts, Parts]:
    """Two numeric tables of the same rows."""
    first, second = numeric_parts(x, names[0]), numeric_parts(y, names[1])
    if first.shape[0] != second.shape[0]:
        raise InputError(
            f"{names[0]} has {first.shape[0]:,} rows and {names[1]} has {second.shape[0]:,}: "
            "the sets must have equal lengths."
        )
    if first.index is not None:
        require_same_rows(first.index, second.index, names)
    if first.shape[0] == first.shape[1] + second.shape[1] <= MAX_VARIABLES:
        refuse_matrix_as_data(np.hstack([first.stacked(), second.stacked()]))
    elif first.index is not None and first.index.dtype.kind == "O":
        _refuse_labelled_matrix(first, second)
    return first, second


def require_same_rows(
    first: pd.Index | None, second: pd.Index | None, names: Iterable[str]
) -> None:
    """Refuse to pair rows by position when their labels disagree."""
    if first is None or second is None or first.equals(second):
        return
    differing = (i for i, (a, b) in enumerate(zip(first, second, strict=True)) if str(a) != str(b))
    row = next(differing, None)
    if row is not None:
        one, other = names
        raise InputError(
            f"The indexes of {one} and {other} disagree: row {row + 1} is labelled "
            f"{quoted([first[row]])} in one and {quoted([second[row]])} in the other. Align them "
            f"with {other}.loc[{one}.index], or pass arrays to pair the rows by position."
        )


def require_width(width: int, limit: int = MAX_VARIABLES) -> None:
    """Refuse more variables than the stated limit."""
    if width > limit:
        raise InputError(f"{width:,} variables are more than the limit of {limit:,}.")


def require_squarable(sizes: np.ndarray, names: pd.Index | None) -> None:
    """Refuse columns whose variances would overflow or vanish in double precision."""
    wild = (sizes > 1e140) | ((sizes > 0) & (sizes < 1e-140))
    if wild.any():
        raise InputError(
            f"Column {label_at(names, wild.argmax())} has values near {sizes[wild][0]:.0e}, whose "
            "squares are past what double precision holds. Change its units."
        )


def is_covariance_matrix(values: np.ndarray) -> bool:
    """Whether a table is square, and symmetric or one triangle, with a positive diagonal."""
    order = len(values)
    if values.shape != (order, order) or order < 2 or not (values.diagonal() > 0).all():
        return False
    below, above = values[np.tril_indices(order, -1)], values.T[np.tril_indices(order, -1)]
    blank = np.isnan(above).all() or np.isnan(below).all()
    # A triangle of zeros is blank only opposite correlations.
    if order > 2 and (values.diagonal() == 1).all() and (values % 1).any():
        blank = blank or below.any() != above.any()
    return bool(blank or np.allclose(below, above, 1e-6, 0))


def refuse_matrix_as_data(values: np.ndarray) -> None:
    if is_covariance_matrix(values):
        raise InputError(
            "This is a covariance or correlation matrix, not rows of data. Pass it to "
            "canonical_correlation_from_matrix, with n= for its number of cases."
        )


def _refuse_labelled_matrix(first: Parts, second: Parts) -> None:
    """Some columns of a larger matrix: its rows carry the columns' own names."""
    rows = first.index
    if rows is None or first.columns is None or second.columns is None or len(rows) > MAX_VARIABLES:
        return
    if first.columns[0] in rows and rows.is_unique:
        own = rows.get_indexer(first.columns.append(second.columns))
        if (own >= 0).all():
            refuse_matrix_as_data(np.hstack([first.stacked()[own], second.stacked()[own]]))


def as_names(chosen: Any) -> list[Hashable]:
    """One label or several, as a list."""
    return list(chosen) if pd.api.types.is_list_like(chosen) else [chosen]


def locate(names: list[Hashable], labels: pd.Index, argument: str) -> list[int]:
    """The position of each name among the labels."""
    if not names:
        raise InputError(f"{argument} names no variable.")
    places: dict[Hashable, list[int]] = {}
    for position, label in enumerate(labels):
        places.setdefault(label, []).append(position)
    for name in names:
        found = places.get(name, []) if isinstance(name, Hashable) else []
        if not found:
            raise InputError(
                f"{argument}: no variable {quoted([name])} among {quoted(labels, 12)}."
            )
        if len(found) > 1:
            raise InputError(f"{argument}: {len(found)} columns are named {quoted([name])}.")
    return [places[name][0] for name in names]


def require_distinct(**sets: Iterable[Hashable]) -> None:
    """Refuse a variable that is named twice."""
    seen: dict[Hashable, str] = {}
    for role, names in sets.items():
        for name in names:
            if name in seen:
                where = f"twice in {role}"
                if seen[name] != role:
                    where = f"in both sets, {seen[name]} and {role}"
                raise InputError(
                    f"The variable {quoted([name])} is {where}. Leave one out or, if they are "
                    "different variables, rename one."
                )
            seen[name] = role


def describe_set_aside(constant: Indices, collinear: Indices, columns: pd.Index | None) -> str:
    """``column 'k' is constant and column 'd' is collinear with earlier columns``; or nothing."""
    clauses = []
    for positions, reason in ((constant, "constant"), (collinear, "collinear with earlier ones")):
        if len(positions):
            shown = first_few([label_at(columns, position) for position in positions], 8)
            subject = f"columns {shown} are" if len(positions) > 1 else f"column {shown} is"
            clauses.append(f"{subject} {reason}")
    return " and ".join(clauses)


def report_set_aside(basis: Basis, columns: pd.Index | None, name: str) -> None:
    """Name the columns that a basis left out. A set with none left is refused."""
    if len(basis.kept) == len(basis.norms):
        return
    description = describe_set_aside(*basis.set_aside(), columns)
    if not len(basis.kept):
        raise InputError(f"{name} has rank 0: {description}.")
    warn(f"Set aside from {name}: {description}.")
