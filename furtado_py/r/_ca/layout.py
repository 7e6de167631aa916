"""The text of the ca package's printouts."""

import math

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.r._conventions import rounded
from furtado_py.r._names import NameArray, row_numbers
from furtado_py.r._printing.values import MAX_PRINT, format_data_frame, format_matrix, format_number
from furtado_py.r._results import RList

STARS = 25
NO_AXES = " None: the profiles are all alike, or no axis rises above the correction."


def rounded_text(value: float, decimals: int) -> str:
    return format_number(rounded(value, decimals), 15)


def printed_shares(inertias: Floats) -> tuple[Floats, bool]:
    """The shares that ``ca`` prints, and whether they are R's, which are of rounded inertias."""
    exact, shown = inertias / inertias.sum(), rounded(inertias, 6)
    shares = shown / (shown.sum() or np.inf)
    return (shares, True) if (np.abs(shares - exact) < 0.01).all() else (exact, False)


def prints_wrong_shares(inertias: Floats) -> bool:
    """Whether R's rounding moves a share by 1%, which takes a very small total."""
    return bool(inertias.sum() < 1e-4 * (len(inertias) + 1)) and not printed_shares(inertias)[1]


def eigenvalues(title: str, inertias: Floats, shares: Floats) -> str:
    values = [rounded_text(inertia, 6) for inertia in inertias]
    cells = [values, [f"{rounded_text(100 * share, 2)}%" for share in shares]]
    table = pd.DataFrame(cells, ["Value", "Percentage"], row_numbers(len(inertias)), dtype=object)
    return f"\n {title}:\n{format_matrix(table, quote=False) if len(inertias) else NO_AXES}"


def points(fit: RList, prefix: str, names: NameArray | None, mark: str) -> str:
    """A column for each "row" or "col" point. ``mark`` follows a supplementary one's name."""
    mass, distance, inertia = (fit[prefix + name] for name in ("mass", "dist", "inertia"))
    standard = np.asarray(fit[f"{prefix}coord"])[:, : fit["nd"] or 2]
    passive = np.isnan(mass)
    if passive.any():
        names = (row_numbers(len(mass)) if names is None else names).astype(object)
        names[passive] += mark
    stub = ["Mass", "ChiDist", "Inertia", *(f"Dim. {k + 1}" for k in range(standard.shape[1]))]
    values = rounded(np.vstack([mass, distance, inertia, standard.T]), 6)
    title = "Rows" if prefix == "row" else "Columns"
    return f"\n {title}:\n{format_matrix(pd.DataFrame(values, stub, names))}"


def inertia_text(value: float) -> str:
    return f"{rounded(value, 6):.6f}"[:8]


def is_garbled_in_r(value: float) -> bool:
    """R adds zeros to the shortest text of the number, which must then be a plain decimal."""
    text = rounded_text(value, 6)
    return "e" in text or "." not in text


def scree(table: Floats, total: float, adds_up: bool = True) -> list[str]:
    """The inertias and percentages of ``table``, with stars that share out a full bar."""
    stars = np.round(table[:, 2] / (math.fsum(table[:, 2]) or 1) * STARS).astype(int)
    lines = [" dim    value      %   cum%   scree plot"]
    for (axis, value, percent, cumulative), count in zip(table, stars, strict=True):
        numbers = f"{inertia_text(value)} {rounded(percent, 1):5.1f} {rounded(cumulative, 1):5.1f}"
        lines.append(f" {axis:<6.0f} {numbers}  {'*' * count}")
    lines += ["        -------- -----", f" Total: {inertia_text(total)}{' 100.0' * adds_up}"]
    return [line.ljust(30 + STARS) for line in lines]


def ruled(table: pd.DataFrame) -> str:
    """A table of thousandths, with a rule before each group of columns and after the last."""
    heads = list(table.columns)
    by_axis = " qlt" in heads
    starts = {"name", "mass", " k=1"} | ({h for h in heads if "k=" in h} if by_axis else {"cor"})
    rule = ("", np.full(len(table), "|", dtype=object))
    columns = []
    for head, (_, column) in zip(heads, table.items(), strict=True):
        cells = column.to_numpy(dtype=object, copy=True)
        if head != "name":
            cells[:MAX_PRINT] = [None if v != v else f"{v:.0f}" for v in cells[:MAX_PRINT]]
        columns += [rule] * (head in starts) + [(head, cells)]
    shown_heads, values = zip(*columns, rule, strict=True)
    return format_data_frame(pd.DataFrame(np.transpose(values), columns=shown_heads, dtype=object))
