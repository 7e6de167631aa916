"""The column that says how many individuals each row of a frame stands for."""

import math
from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd
lazy from scipy import sparse

from furtado_py._core.types import Mask
from furtado_py._inputs.roles.hints import hinted, is_called
from furtado_py._inputs.roles.proof import SUM_SLACK
from furtado_py._inputs.roles.rows import KEEP_OPTION, settled
from furtado_py._inputs.roles.totals import total_rows
from furtado_py.errors import InputError, quoted, warn

CONVENTIONAL = ("Freq", "count")
"""What R's ``as.data.frame`` of a table, and pandas' ``value_counts``, call the frequencies."""
BY_GROUPING = ("n", 0)
"""What dplyr's ``count``, and pandas' ``groupby().size().reset_index()``, call them."""
_MOST_CELLS = 100_000
_UNPLANNED = 14
"""Among n cases that fill a share s of the combinations, about ns/2 would repeat. With ns past
this and no repeat, the rows are not cases."""


def frequency_column(
    frame: pd.DataFrame, option: str, named: Collection[Hashable] = (), crossed: bool = False
) -> Hashable | None:
    """The column of frequencies that nobody named, if any. ``option`` is the one that would.

    The ``named`` columns are variables. With ``crossed``, no other column is analysed.
    """
    names: list[Hashable] = list(frame.columns.tolist())
    kinds = dict(zip(names, frame.dtypes.tolist(), strict=True))
    numeric = [name for name, kind in kinds.items() if kind.kind in "iuf" and name not in named]
    if conventional := [name for name in CONVENTIONAL if name in numeric]:
        return conventional[0]
    own_share = filled_share(frame[list(named)]) if crossed and numeric else 0
    has_hints = 0 in numeric or hinted(numeric)
    for name in numeric if has_hints else ():
        usual = name == names[-1] and name in BY_GROUPING
        plain = usual or is_called(name, "frequency")
        if not (plain or is_called(name, "size")) or not _could_count(frame[name], plain):
            continue
        least = 0 if plain and name == names[-1] else 0.5
        share = max(own_share, filled_share(frame.drop(columns=[name]), least))
        if share:
            if usual or (plain and share >= 0.5) or not _are_grades(frame[name]):
                return name
            raise _in_doubt([name], option)
    # No name hints at frequencies. Among answers in codes, only the last column is suspected.
    coded = len(numeric) > 1 and not crossed
    suspects = [name for name in numeric if not coded or name == names[-1]]
    if not suspects:
        return None
    variables = frame.iloc[:, :-1] if coded else frame.loc[:, [x not in numeric for x in names]]
    share = max(own_share, filled_share(variables, min(0.5, _UNPLANNED / len(frame))))
    # So many cases would not all differ, unless by design, and a design is balanced.
    unplanned = share * len(frame) > _UNPLANNED and not _is_balanced(variables)
    if unplanned or (not coded and (share == 1 or (share >= 0.5 and len(frame) > 4))):
        counts = [name for name in suspects if _could_count(frame[name], bool(own_share))]
        if counts and (own_share or unplanned or not _are_grades(frame[counts[0]])):
            raise _in_doubt(counts, option)
    return None


def margin_cells(
    frame: pd.DataFrame, counts: Hashable, choice: bool | None, crossed: Collection[Hashable] = ()
) -> Mask:
    """The rows of a level that is the sum of its variable's other levels, whatever the rest are.

    The ``crossed`` variables are passed over, since their table shows its own totals.
    """
    margins = np.zeros(len(frame), dtype=bool)
    if choice is False or len(frame) > _MOST_CELLS or frame[counts].dtype.kind not in "iuf":
        return margins
    weights = frame[counts].to_numpy(float, na_value=0)
    factors = {
        name: pd.factorize(c.map(str) if c.dtype == object else c, use_na_sentinel=False)
        for name, c in frame.items()
        if name != counts and c.dtype.kind != "f"
    }
    factors = {name: x for name, x in factors.items() if len(x[1]) < len(frame)}  # no identifiers
    for name, (codes, levels) in factors.items():
        sums = np.bincount(codes, weights)
        is_half = np.isclose(2 * sums.max(), sums.sum(), rtol=SUM_SLACK, atol=0)
        if name in crossed or len(sums) < 3 or len(factors) < 2 or not is_half:
            continue
        others = np.array([own for other, (own, _) in factors.items() if other != name])
        combinations = np.unique(others, axis=1, return_inverse=True)[1]
        table = sparse.csr_array((weights, (codes, combinations)))
        findings = total_rows(table, sums, pd.Index(levels), sums_only=True)
        names = [f"{level!r} of {name!r}" for level in levels.tolist()]
        for level in settled(findings, choice, names.__getitem__, "level"):
            warn(f"Left out {names[level]}, the total of the other levels. {KEEP_OPTION}")
            margins |= codes == level
    return margins


def filled_share(variables: pd.DataFrame, least: float = 0) -> float:
    """The share of the combinations of levels that occur, if it is at least ``least``.

    It is 0 if a combination repeats, or if nothing is crossed.
    """
    n = len(variables)
    head = variables.iloc[:256].to_numpy(object, na_value=None).tolist()  # type: ignore[arg-type]
    if variables.shape[1] < 2 or not n:
        return 0.0
    try:
        rows = set(map(tuple, head))  # The first rows mostly settle it.
    except TypeError:  # A cell holds a list, which is refused later by its column's name.
        return 0.0
    if len(rows) < len(head) or n / math.prod(map(len, map(set, zip(*rows, strict=True)))) < least:
        return 0.0
    levels = variables.nunique(dropna=False).tolist()
    share = n / math.prod(levels)
    return share if share >= least and max(levels) < n and not variables.duplicated().any() else 0.0


def _is_balanced(variables: pd.DataFrame) -> bool:
    return all(column.value_counts().nunique() == 1 for _, column in variables.items())


def _are_grades(column: pd.Series) -> bool:
    """Whether it has the few, often repeated values of a coded answer."""
    return bool(column.nunique() <= min(7, len(column) / 3))


def _could_count(column: pd.Series, fractions: bool) -> bool:
    """Whether its values could be counts, and are not the numbers of the rows."""
    numbered = len(column) > 5 and (column.diff().iloc[1:] == 1).all()
    return not (numbered or (column < 0).any() or (not fractions and (column % 1 > 0).any()))


def _in_doubt(names: Collection[Hashable], option: str) -> InputError:
    return InputError(
        "Each combination of levels occurs exactly once or not at all, so the rows may be cells "
        f"and not cases. Set {option}= to the column that counts them ({quoted(names)}), or "
        f"{option}=False if each row is one case."
    )
