"""Response patterns, given as such or as a table of counts with any number of ways."""

import string

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers, as_answers
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.errors import InputError, quoted
from furtado_py.r._names import NameArray, r_names, row_numbers

MAX_ANSWERS = 100_000_000
"""The limit on individuals × variables when a table is expanded."""
MAX_UNNAMED_LEVELS = 500
"""An array longer than this is surely a matrix of answers, not a table."""


def responses(obj: TableLike, name: str) -> Answers:
    """The variables of a frame or of a table, without unused levels."""
    if isinstance(obj, pd.Series) and isinstance(obj.index, pd.MultiIndex):
        obj = _from_series(obj)
    elif isinstance(obj, np.ndarray) and obj.dtype.kind in "iuf" and obj.ndim > 1:
        obj = _from_array(obj)
    elif _may_be_cross_table(obj):
        raise InputError(
            f"{name} has numbers, and names for both its axes, like a two-way table. If it is one, "
            f"pass {name}.stack(). If its rows are individuals, {name}.rename_axis(columns=None)."
        )
    return as_answers(obj, name).without_unused()


def variable_names(answers: Answers) -> list[str]:
    names = [variable.name for variable in answers.variables]
    if names == list(range(len(names))):
        return [f"V{j + 1}" for j in range(len(names))]
    return r_names(names).tolist()


def level_table(answers: Answers) -> pd.DataFrame:
    """Each category's ``factor`` and ``level``, as text. A missing answer is no category."""
    rows, index = [], []
    for name, variable in zip(variable_names(answers), answers.variables, strict=True):
        levels = r_names(variable.levels[: -1 if variable.has_missing else None])
        rows += [(name, level) for level in levels]
        index += [f"{name}{k + 1}" for k in range(len(levels))] if len(levels) != 1 else [name]
    return pd.DataFrame(rows, index, ["factor", "level"], dtype=object)


def given_categories(answers: Answers) -> Indices:
    """The columns of ``answers.indicator`` that do not stand for a missing answer."""
    return np.flatnonzero(~answers.stands_for_missing)


def indicator_frame(answers: Answers, names: NameArray) -> pd.DataFrame:
    n, columns = len(answers.index), given_categories(answers)
    refuse_dense((n, len(columns)), "The indicator matrix")
    return pd.DataFrame(answers.indicator.dense()[:, columns], row_numbers(n), names, copy=False)


def individuals(counts: Floats, cells: list[Indices], levels: list[pd.Index]) -> list[Indices]:
    """For each way of a table, the code of each individual that its cells count."""
    bad = ~(counts >= 0) | (counts != np.floor(counts))
    if bad.any():
        at = bad.argmax()
        cell = quoted(way[codes[at]] for way, codes in zip(levels, cells, strict=True))
        raise InputError(f"The cell {cell} holds {counts[at]:g}, not a number of individuals.")
    if counts.sum() * len(cells) > MAX_ANSWERS:
        raise InputError(
            f"The table counts {counts.sum():,.0f} individuals, each of which gets a row: past the "
            f"limit of {MAX_ANSWERS:,} answers. Use multiple_correspondence with weights."
        )
    return [codes.repeat(counts.astype(np.intp)) for codes in cells]


def labels_or_numbers(labels: pd.Index) -> pd.Index:
    return pd.RangeIndex(1, len(labels) + 1) if has_default_labels(labels) else labels


def _may_be_cross_table(obj: object) -> bool:
    if not isinstance(obj, pd.DataFrame) or obj.index.name is None or obj.columns.name is None:
        return False
    return all(dtype.kind in "iuf" for dtype in obj.dtypes)


def _from_array(table: np.ndarray) -> pd.DataFrame:
    if max(table.shape) > MAX_UNNAMED_LEVELS:
        raise InputError(
            f"As in R, an array of numbers is a table of counts, but obj has the shape "
            f"{table.shape}. If its rows are individuals, pass pd.DataFrame(obj)."
        )
    letters = string.ascii_uppercase
    ways = [[letters[k % 26] + str(k // 26 or "") for k in range(size)] for size in table.shape]
    return _from_series(pd.Series(table.ravel(), pd.MultiIndex.from_product(ways)))


def _from_series(table: pd.Series) -> pd.DataFrame:
    """R lists the cells with the first way running fastest, and sorts the levels anew."""
    counts = numeric_block(table, "obj").values[:, 0]
    ways = (table.index.get_level_values(way) for way in range(table.index.nlevels))
    cells, levels = zip(*(way.factorize(use_na_sentinel=False) for way in ways), strict=True)
    order = np.lexsort(cells)
    rows = individuals(counts[order], [codes[order] for codes in cells], list(levels))
    columns = [_resorted(way).take(codes) for way, codes in zip(levels, rows, strict=True)]
    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    names = [f"Var{j + 1}" if name is None else name for j, name in enumerate(table.index.names)]
    return frame.set_axis(names, axis=1)


def _resorted(levels: pd.Index) -> pd.Categorical:
    """The labels of one way as a factor. Text that all reads as numbers is sorted as numbers."""
    values = pd.Series(levels.to_numpy(dtype=object)).infer_objects()
    if pd.api.types.infer_dtype(values) == "string":
        numbers = pd.to_numeric(values, errors="coerce")
        values = numbers if numbers.nunique() == values.nunique() else values
    return as_factor(values)
