"""A result that R saved: finding it in its file, and the options that it records."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import FilePath
from furtado_py.crosscheck.analyses.cases import CaseOptions
from furtado_py.crosscheck.analyses.provenance import input_labels
from furtado_py.crosscheck.comparison.fields import Fields, flatten, labels_in, numbers_in, r_path
from furtado_py.crosscheck.comparison.labels import are_row_numbers, find_all
from furtado_py.crosscheck.table import FUNCTIONS, find_analysis
from furtado_py.errors import InputError, quoted
from furtado_py.r.twins import Twin
from furtado_py.reading.r_files import read_r_objects


class Saved(NamedTuple):
    """A result of one of the three analyses, with its fields and the function that made it."""

    value: object
    fields: Fields
    twin: Twin


def load(source: object, analysis: str, name: str | None = None) -> Saved:
    """A result from a file, or as it is."""
    value = read_saved(source, analysis, name) if isinstance(source, str | os.PathLike) else source
    fields = flatten(value)
    twin = find_analysis(fields)
    if analysis != twin.analysis:
        raise InputError(
            f"This is a result of {twin.name}, which belongs to the analysis "
            f"{twin.analysis!r}, not to {analysis!r}."
        )
    for mark in twin.marks:
        if fields[mark].has_text and mark not in ("lambda", "levelnames"):
            raise InputError(f"The field {mark} of this {twin.name} result holds text.")
    return Saved(value, fields, twin)


def read_saved(file: FilePath, analysis: str | None, name: str | None = None) -> object:
    """The object of that name in a file of R, its only object, or its one result of an analysis."""
    path = os.fspath(file)
    objects = read_r_objects(path)
    if name is not None:
        if name not in objects:
            raise InputError(f"{path} has no object {name!r}; it has {quoted(objects)}.")
        return objects[name]
    if len(objects) == 1:
        return next(iter(objects.values()))
    if analysis is None:
        raise InputError(f"{path} holds {quoted(objects)}. Save the one to compare with saveRDS.")
    found = [key for key, value in objects.items() if _is_result(value, analysis)]
    if len(found) == 1:
        return objects[found[0]]
    if found:
        raise InputError(f"{path} holds several results: {quoted(found)}. Choose one by its name.")
    functions = " or ".join(FUNCTIONS[analysis])
    raise InputError(f"{path} holds no result of {functions}, only {quoted(objects)}.")


def _is_result(value: object, analysis: str) -> bool:
    try:
        return isinstance(value, Mapping) and find_analysis(flatten(value)).analysis == analysis
    except InputError:
        return False


def recorded_options(saved: Saved, data: Sequence[object]) -> Iterator[CaseOptions]:
    """The options that made a result. Where several sets could have, the likeliest is first."""
    result, fields, twin = saved
    if twin.analysis == "cca":
        yield from _centres(fields)
        return
    axes = [list(axis) for axis in data[0].axes] if isinstance(data[0], pd.DataFrame) else [[], []]
    if twin.name == "ca":
        yield _ca(fields, axes)
    elif twin.name == "mjca":
        yield _mjca(fields, axes[1])
    else:
        options = _factominer(result, fields, axes)
        yield options
        if twin.name == "MCA":
            yield options | {"method": "Burt"}


def _numbers(fields: Fields, name: str) -> list[float]:
    values = numbers_in(fields, name).ravel()
    if np.isnan(values).all():
        return []
    return [int(value) if value.is_integer() else value for value in values.tolist()]


def _counts(fields: Fields, name: str) -> list[int]:
    """Counts or positions. Any other numbers are ignored here, and fail in the comparison."""
    numbers = _numbers(fields, name)
    are_counts = all(k % 1 == 0 and 0 < k < 10**7 for k in numbers)
    return list(map(int, numbers)) if are_counts else []


def _positions(fields: Fields, name: str) -> list[int]:
    return [int(k) for k in _numbers(fields, name) if k % 1 == 0]


def _count(fields: Fields, name: str) -> int | None:
    return next(iter(_counts(fields, name)), None)


def _relocated(chosen: list[int], theirs: Sequence[object], ours: Sequence[object]) -> list[int]:
    """Positions among their labels as positions among ours, if the labels can be matched."""
    if are_row_numbers(theirs) or not all(1 <= k <= len(theirs) for k in chosen):
        return chosen
    return [place + 1 for place in find_all([theirs[k - 1] for k in chosen], ours)] or chosen


def _centres(fields: Fields) -> Iterator[CaseOptions]:
    yield {}
    centres = {name: _numbers(fields, name) for name in ("xcenter", "ycenter")}
    if all(centres.values()):
        # Centres that are not the means were either asked for, or come from other data.
        yield {name: any(values) for name, values in centres.items()}
        yield {name: np.array(values, dtype=float) for name, values in centres.items()}


def _ca(fields: Fields, axes: list[list[object]]) -> CaseOptions:
    options: CaseOptions = {"nd": _count(fields, "nd")}
    for side, ours in zip(("row", "col"), axes, strict=True):
        theirs = labels_in(fields, f"{side}names")
        options[f"sup{side}"] = _relocated(_counts(fields, f"{side}sup"), theirs, ours)
        if len(theirs) < len(ours):
            chosen = [place + 1 for place in find_all(theirs, ours)]
            options[f"subset{side}"] = [k for k in chosen if k not in options[f"sup{side}"]]
    return options


def _mjca(fields: Fields, columns: Sequence[object]) -> CaseOptions:
    options: CaseOptions = {
        "lambda_": next(iter(fields["lambda"].as_labels), None),
        "nd": _count(fields, "nd"),
    }
    sizes = _counts(fields, "levels.n")
    variable_of = dict(enumerate(np.repeat(np.arange(len(sizes)) + 1, sizes).tolist(), 1))
    variables = sorted({variable_of[k] for k in _counts(fields, "colsup") if k in variable_of})
    options["supcol"] = _relocated(variables, labels_in(fields, "colnames"), columns)
    subset: Sequence[int | str] = _counts(fields, "subsetcol")
    pairs = fields.get("factors")
    if pairs is not None and pairs.has_text and pairs.values.shape[1] == 2:
        names = dict(enumerate((f"{variable}:{level}" for variable, level in pairs.values), 1))
        subset = [names.get(int(k), k) for k in subset] if len(columns) else subset
        first = next(iter(labels_in(fields, "levelnames")), "")
        for variable, level in pairs.values:
            if first.startswith(variable) and first.endswith(level):
                options["ps"] = first[len(variable) : len(first) - len(level)]
                break
    options["subsetcat"] = subset
    if "indmat" in fields and not fields["indmat"].is_blank:
        options["reti"] = True
    if len(steps := _numbers(fields, "JCA.iter")) == 2:
        # R stopped at the first change under epsilon, or at maxit: stop where it did.
        options |= {"maxit": steps[0], "epsilon": steps[1] * 1e-3}
    return options


def _factominer(result: object, fields: Fields, axes: list[list[object]]) -> CaseOptions:
    is_multiple = "var$coord" in fields
    labels = input_labels(result, is_multiple)
    options: CaseOptions = {"ncp": _count(fields, "call$ncp")}
    weights = _numbers(fields, "call$row.w")
    options["row_w"] = weights if set(weights) != {1} else None
    sides = {"ind_sup": 0} if is_multiple else {"row_sup": 0, "col_sup": 1}
    for name, side in (sides | {"quali_sup": 1, "quanti_sup": 1}).items():
        chosen = _positions(fields, r_path("call", name))
        options[name] = _relocated(chosen, labels[side], axes[side])
    excluded = _positions(fields, "call$excl")
    names = dict(enumerate(labels_in(fields, "call$marge.col"), 1))
    by_name = is_multiple and len(axes[1]) and set(excluded) <= names.keys()
    options["excl"] = [names[k] for k in excluded] if by_name else excluded
    return options
