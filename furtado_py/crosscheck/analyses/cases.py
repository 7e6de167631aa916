"""One call, made ready for both sides: the same data, and options in terms that R understands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.answers import answers_frame, as_variable
from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.crosscheck import bridge
from furtado_py.crosscheck.agreement import relative_error
from furtado_py.crosscheck.comparison.fields import r_path
from furtado_py.crosscheck.comparison.labels import find_categories, joined, label_text
from furtado_py.crosscheck.comparison.results import TOLERANCE
from furtado_py.crosscheck.runs import Run, run
from furtado_py.crosscheck.table import axes_of, signature_of
from furtado_py.errors import InputError, check_choice, quoted
from furtado_py.r._positions import positions
from furtado_py.r.twins import Twin

type CaseOptions = dict[str, Any]
"""Arguments of an R function, which may be anything."""

_ROW_OPTIONS = ("suprow", "subsetrow", "row_sup", "ind_sup")
_COLUMN_OPTIONS = ("supcol", "subsetcol", "col_sup", "quali_sup", "quanti_sup")
_METHODS = {
    "mjca": {"indicator": "indicator", "burt": "Burt", "greenacre": "adjusted", "joint": "JCA"},
    "MCA": {"indicator": "Indicator", "burt": "Burt"},
}
_SYNONYMS = {
    "ca": {"n_axes": "nd", "supplementary_rows": "suprow", "supplementary_columns": "supcol"},
    "CA": {"n_axes": "ncp", "supplementary_rows": "row_sup", "supplementary_columns": "col_sup"},
    "mjca": {"n_axes": "nd", "method": "lambda_", "supplementary_variables": "supcol"},
    "MCA": {
        "n_axes": "ncp",
        "weights": "row_w",
        "supplementary_variables": "quali_sup",
        "supplementary_individuals": "ind_sup",
        "measurements": "quanti_sup",
        "exclude": "excl",
    },
}
_CALL = """
for (k in seq_along(names)) if (is.matrix(data[[k]])) dimnames(data[[k]]) <- unname(names[[k]])
arguments <- lapply(seq_along(data), function(k) bquote(data[[.(k)]]))
result <- do.call(getExportedValue(package, name), c(arguments, options))
if (is.list(result$call)) result$call[c("X", "Xtot")] <- NULL
result
"""


@dataclass(frozen=True, eq=False)
class Case:
    """A function with its data and its options. Rows and columns are picked by position, from 1."""

    twin: Twin
    data: tuple[pd.DataFrame, ...]
    options: CaseOptions

    def picked(self, *names: str) -> np.ndarray:
        """The indices that these options pick, from 0."""
        return np.array([k - 1 for name in names for k in self.options.get(name, ())], dtype=int)

    def active(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows and the columns of a table that are not supplementary."""
        n_rows, n_columns = self.data[0].shape
        rows = self.picked("suprow", "row_sup", "ind_sup")
        columns = self.picked("supcol", "col_sup", "quali_sup", "quanti_sup")
        return np.setdiff1d(np.arange(n_rows), rows), np.setdiff1d(np.arange(n_columns), columns)

    def run_r(self) -> object:
        """The result of live R."""
        bridge.package_version(self.twin.package)
        options = {r_path("", name): value for name, value in self.options.items()}
        if self.twin.package == "FactoMineR":
            options["graph"] = False
        data, names = {}, {}
        is_matrix = self.twin.package != "FactoMineR" and self.twin.analysis != "mca"
        for key, frame in zip("xy", self.data, strict=False):
            data[key] = frame.to_numpy() if is_matrix else frame
            rows = None if self.twin.analysis == "cca" else _names(frame.index)
            names[key] = {"rows": rows, "columns": _names(frame.columns)}
        package, name = self.twin.package, self.twin.name
        return bridge.evaluate(
            _CALL, data=data, names=names, options=options, package=package, name=name
        )


def _names(labels: pd.Index) -> np.ndarray | None:
    return None if has_default_labels(labels) else np.array(labels.tolist(), dtype=object)


def prepare(twin: Twin, data: Sequence[TableLike], options: Mapping[str, object]) -> Case:
    """Check the data and the options, and translate those of the labelled analyses."""
    expected = {"cca": ("x", "y"), "ca": ("table",), "mca": ("answers",)}[str(twin.analysis)]
    if len(data) != len(expected):
        raise InputError(f"{twin.name} takes {' and '.join(expected)}; got {len(data)} tables.")
    options = {name: value for name, value in options.items() if is_given(value)}
    if twin.analysis == "cca":
        frames = [_numeric(block, name) for block, name in zip(data, expected, strict=True)]
        return Case(twin, tuple(frames), _translated(twin, options))
    (table,) = data
    is_mixed = twin.analysis == "mca" or "quali_sup" in options
    frame = answers_frame(table, expected[0]) if is_mixed else _numeric(table, "table")
    frame = frame.set_axis(_text(frame.index)).set_axis(_text(frame.columns), axis=1)
    frame, options = without_weights(frame, options)
    excluded = options.pop("exclude") if twin.name == "mjca" and "exclude" in options else None
    options = _translated(twin, _by_label(options, frame))
    for name in options.keys() & {*_ROW_OPTIONS, *_COLUMN_OPTIONS}:
        labels = frame.index if name in _ROW_OPTIONS else frame.columns
        options[name] = positions(options[name], labels, name) + 1
    if "row_w" in options:
        weights = numeric_block(options["row_w"], "weights").values.ravel()
        if len(weights) == len(frame) and "ind_sup" in options:
            weights = np.delete(weights, options["ind_sup"] - 1)
        options["row_w"] = weights
    if is_mixed:
        frame = _with_factors(frame, options, twin)
    if twin.package == "FactoMineR" and has_default_labels(frame.columns):
        frame.columns = [f"V{j + 1}" for j in range(frame.shape[1])]
    for name in options.keys() & {"subsetcat", "excl"}:
        if twin.analysis == "ca":
            options[name] = positions(options[name], frame.columns, name) + 1
        else:
            options[name] = _categories(options[name], frame, name) + 1
    if excluded is not None:
        left_out = _categories(excluded, frame, "exclude")
        options["subsetcat"] = np.setdiff1d(np.arange(len(categories_of(frame))), left_out) + 1
    return Case(twin, (frame,), {name: v for name, v in options.items() if is_given(v)})


def without_weights(frame: pd.DataFrame, options: CaseOptions) -> tuple[pd.DataFrame, CaseOptions]:
    """Move a column that ``weights`` names from the frame into the options."""
    if not isinstance(options.get("weights"), str):
        return frame, options
    column = frame.columns[positions(options["weights"], frame.columns, "weights")[0]]
    return frame.drop(columns=column), options | {"weights": frame[column]}


def case_of_call(call: Run) -> Case | None:
    """A call's data and options as a case, if that gives the same correlations or inertias.

    It does not for a formula, or for a table of counts that stands for answers.
    """
    given, names = call.given, list(signature_of(call.twin).parameters)
    data: list[Any] = [given.pop(name) for name in names[: 2 if call.twin.analysis == "cca" else 1]]
    try:
        case = prepare(call.twin, data, given)
        again = run(case.twin, case.data, case.options)
    except InputError:
        return None
    own, found = (each.fields[axes_of(call.twin).spectrum].values for each in (call, again))
    return case if relative_error(found, own) <= TOLERANCE else None


def is_given(value: Any) -> bool:
    """None, NA and an empty list all leave an option at its default."""
    return len(value) > 0 if pd.api.types.is_list_like(value) else not pd.isna(value)


def _numeric(values: TableLike, name: str) -> pd.DataFrame:
    block = numeric_block(values, name)
    return pd.DataFrame(block.values, block.index, block.columns, copy=False)


def _text(labels: pd.Index) -> pd.Index:
    return labels if has_default_labels(labels) else pd.Index(map(str, labels.tolist()))


def _by_label(options: CaseOptions, frame: pd.DataFrame) -> CaseOptions:
    """The labelled analyses pick by label, even where the label is a number."""
    result = dict(options)
    for name, value in options.items():
        if name.startswith("supplementary_") or name == "measurements":
            labels = frame.index if name.endswith(("rows", "individuals")) else frame.columns
            chosen = value if pd.api.types.is_list_like(value) else [value]
            result[name] = positions(list(map(str, chosen)), labels.astype(str), name) + 1
    return result


def _translated(twin: Twin, options: CaseOptions) -> CaseOptions:
    function = twin.name
    if "method" in options and function in _METHODS:
        method = str(options["method"]).lower()
        check_choice(f"For {function}, method", method, _METHODS[function])
        options["method"] = _METHODS[function][method]
    synonyms = _SYNONYMS.get(function, {})
    known = list(signature_of(twin).parameters)[1:]
    if unknown := [name for name in options if synonyms.get(name, name) not in known]:
        raise InputError(f"R's {function} has no option {quoted(unknown)}.")
    return {synonyms.get(name, name): value for name, value in options.items()}


def _with_factors(frame: pd.DataFrame, options: CaseOptions, twin: Twin) -> pd.DataFrame:
    """Both sides get the same levels in the same order, whatever R's locale."""
    if twin.analysis == "mca":
        chosen = np.setdiff1d(np.arange(frame.shape[1]) + 1, options.get("quanti_sup", ()))
    else:
        chosen = options["quali_sup"]
    result = frame.copy()
    for j in map(int, chosen - 1):
        factor = as_variable(frame.iloc[:, j], frame.columns[j]).factor().remove_unused_categories()
        texts = list(map(label_text, factor.categories.tolist()))
        if len(set(texts)) == len(texts):
            factor = factor.rename_categories(dict(zip(factor.categories, texts, strict=True)))
        result.isetitem(j, factor)
    return result


def categories_of(frame: pd.DataFrame) -> list[tuple[str, str]]:
    """The variable and the level of each category, with a missing answer last."""
    return [
        (str(name), str(level))
        for name, column in frame.items()
        if isinstance(column.dtype, pd.CategoricalDtype)
        for level in [*column.array.categories, *(["NA"] if column.hasnans else [])]
    ]


def _categories(chosen: Any, frame: pd.DataFrame, name: str) -> np.ndarray:
    """The indices of the categories that are chosen by name or by position."""
    among = categories_of(frame)
    wanted = list(chosen) if pd.api.types.is_list_like(chosen) else [chosen]
    wanted = [joined(item) if isinstance(item, tuple) else item for item in wanted]
    if not all(isinstance(label, str) for label in wanted):
        return positions(wanted, len(among), name)
    found = find_categories(wanted, among)
    if absent := [label for label, place in zip(wanted, found, strict=True) if place is None]:
        raise InputError(f"{name} names {quoted(absent)}, which is no category of the data.")
    return np.array(found)
