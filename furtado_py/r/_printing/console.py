"""What ``r.print`` adds to the layouts of `values`: tables, factors and data frames."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.frames import to_pandas
from furtado_py._inputs.kinds import Label
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.r._arrays import is_data_frame, is_table, ways_of
from furtado_py.r._printing.values import (
    WIDTH,
    align,
    format_cells,
    format_data_frame,
    format_matrix,
    format_value,
    format_vector,
    text_of,
    width_of,
)


class PrintStyle(NamedTuple):
    """The arguments of R's ``print``. None is the default of the kind that is printed."""

    digits: int = 7
    quote: bool | None = None
    na: str | None = None
    right: bool | None = None
    row_names: bool = True
    zero: str = "0"


def format_object(x: Any, style: PrintStyle) -> str:
    """The text of R's ``print``."""
    x = x if isinstance(x, Mapping) else to_pandas(x, "x")
    if isinstance(x, list | tuple | range) and len(x) and _is_rectangular(x):
        x = np.array(x)
    if isinstance(x, pd.Series | pd.DataFrame) and x.attrs.get("flat") and is_table(x):
        return _flat_table(pd.DataFrame(x), style)
    if is_table(x) or (isinstance(x, pd.Series) and x.index.nlevels > 1):
        return _table(x, style)
    if isinstance(x, pd.DataFrame) and is_data_frame(x):
        return _data_frame(x, style)
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        return _factor(x)
    if isinstance(x, pd.DataFrame) or (isinstance(x, np.ndarray) and x.ndim == 2):
        quote, na = style.quote is not False, "NA" if style.na is None else style.na
        return format_matrix(x, style.digits, quote, bool(style.right), na) + _attributes(x, style)
    if isinstance(x, pd.Series | pd.Index | str) or (isinstance(x, np.ndarray) and x.ndim == 1):
        return format_vector(x, style.digits, style.quote is not False)
    is_r = x is None or np.isscalar(x) or isinstance(x, Mapping | list | tuple | np.ndarray)
    return format_value(x, style.digits) if is_r or hasattr(x, "_format") else str(x)


def _is_rectangular(items: Sequence[object]) -> bool:
    if all(map(np.isscalar, items)):
        return True
    rows = [row for row in items if isinstance(row, list | tuple) and all(map(np.isscalar, row))]
    return len(rows) == len(items) and len(set(map(len, rows))) == 1


def _attributes(x: pd.DataFrame | np.ndarray, style: PrintStyle) -> str:
    """The attributes that ``scale`` and ``chol`` set, unless pandas copied them to a slice."""
    if not isinstance(x, pd.DataFrame) or x.attrs.get("dim") != list(x.shape):
        return ""
    shown: dict[str, pd.Series] = {
        name: pd.Series(x.attrs[name], None if name == "pivot" else x.columns)
        for name in ("scaled:center", "scaled:scale", "pivot")
        if name in x.attrs
    }
    if "pivot" in shown:
        shown["rank"] = pd.Series([x.attrs["rank"]])
    return "".join(f'\nattr(,"{n}")\n{format_vector(v, style.digits)}' for n, v in shown.items())


def _data_frame(frame: pd.DataFrame, style: PrintStyle) -> str:
    if not has_default_labels(frame.index):  # The rows that a slice leaves keep their labels.
        frame = frame.set_axis(frame.index.to_numpy())
    return format_data_frame(frame, style.digits, style.right is not False, style.row_names)


def _factor(values: pd.Series | pd.Categorical) -> str:
    factor = pd.Categorical(values)
    index = values.index if isinstance(values, pd.Series) else None
    cells = format_vector(pd.Series(factor, index, dtype=object), quote=False)
    levels, between = list(map(text_of, factor.categories)), " < " if factor.ordered else " "
    ends = np.cumsum([width_of(level) + len(between) for level in levels])
    room, title = WIDTH - len("Levels: ") - 7, "Levels: "
    if len(levels) > 1 and ends[-1] > room:
        fitting = max(1, int((ends <= room).sum()))
        title, last = f"{len(levels)} {title}", levels[-1:] if fitting > 1 else []
        levels = [*levels[: max(1, fitting - 1)], "...", *last]
    return f"{cells if len(factor) else 'factor(0)'}\n{title}{between.join(levels)}"


def _cells(values: np.ndarray, style: PrintStyle, na: str) -> np.ndarray:
    """Unlike a matrix, a table has the same decimals in every column."""
    texts = format_cells(values, style.digits)
    size = len(texts.flat[0])
    if style.zero != "0":
        texts[values == 0] = style.zero.rjust(size)
    texts[np.isnan(values)] = (na if style.na is None else style.na).rjust(size)
    return texts


def _table(table: pd.Series | pd.DataFrame, style: PrintStyle) -> str:
    if not table.size:
        return f"< table of extent {' x '.join(map(str, table.shape))} >"
    values, axes = ways_of(table, "x")
    if values.size > table.size:  # A combination that a Series leaves out is not known to be 0.
        values = np.where(ways_of(table.notna(), "x")[0], values, np.nan)
    texts = _cells(values, style, "")
    levels = [pd.Index(list(map(text_of, axis)), name=_title(axis.name)) for axis in axes]
    if len(axes) == 1:
        return f"{levels[0].name}\n{format_vector(pd.Series(texts, levels[0]), quote=False)}"
    layers = []
    for backwards in np.ndindex(values.shape[:1:-1]):
        at = backwards[::-1]
        layer = pd.DataFrame(texts[:, :, *at], levels[0], levels[1])
        text = format_matrix(layer, quote=False, right=True)
        where = ", ".join(
            f"{axis.name} = {axis[i]}" for axis, i in zip(levels[2:], at, strict=True)
        )
        layers.append(f", , {where}\n\n{text}\n" if at else text)
    return "\n".join(layers)


def _flat_table(table: pd.DataFrame, style: PrintStyle) -> str:
    """The row ways at the left, then a column for the names of the column ways, then the cells."""
    row_ways, column_ways = (_ways(axis) for axis in table.axes)
    above, height = [""] * len(column_ways), len(table)
    left = [[*above, title, *labels] for title, labels in row_ways]
    cells = _cells(table.to_numpy(), style, "NA")
    body = [
        [*(labels[j] for _, labels in column_ways), "", *cells[:, j]] for j in range(cells.shape[1])
    ]
    left.append([*(title for title, _ in column_ways), *[""] * (height + 1)])
    columns = [align(column, right=False) for column in left] + list(map(align, body))
    return "\n".join(map(" ".join, zip(*columns, strict=True)))


def _ways(axis: pd.Index) -> list[tuple[str, list[str]]]:
    """Each way's name, and its labels where they or an outer way's change."""
    if has_default_labels(axis) and len(axis) == 1:
        return []
    rows = list(axis) if axis.nlevels > 1 else [(label,) for label in axis]
    return [(_title(name), list(_changes(rows, way))) for way, name in enumerate(axis.names)]


def _title(name: Label) -> str:
    return "" if name is None else str(name)


def _changes(rows: list[tuple[Label, ...]], way: int) -> Iterator[str]:
    for labels, run in itertools.groupby(rows, lambda row: list(map(text_of, row[: way + 1]))):
        yield labels[-1]
        yield from [""] * (len(list(run)) - 1)
