"""The data and the options that reproduce a fit, which fill the templates of a report's code."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import densified
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.report._literals import categories_of, names_of

MAX_CELLS = 20_000
_MAX_SAVED_LABELS = 1000
type _Column = np.ndarray | pd.Categorical[str]


@dataclass(frozen=True)
class SavedMatrix:
    """A table of numbers. Without ``values``, the code reads it from a file.

    ``saved`` is the Python expression that gets it from the fit.
    """

    name: str
    rows: list[str] | None
    columns: list[str] | None
    values: np.ndarray | None
    saved: str


@dataclass
class Plan:
    """``kind`` names the template, and ``settings`` are its variables."""

    kind: str
    settings: dict[str, Any]
    columns: dict[str, _Column] = field(default_factory=dict)
    matrices: list[SavedMatrix] = field(default_factory=list)


def _matrix(
    name: str,
    rows: Collection[object],
    columns: Collection[object],
    values: Callable[[], object],
    saved: str,
) -> SavedMatrix:
    written = len(rows) * len(columns) <= MAX_CELLS
    numbers = np.nan_to_num(np.asarray(values(), dtype=float)) if written else None
    return SavedMatrix(name, names_of(rows), names_of(columns), numbers, saved)


def canonical_plan(fit: CanonicalFit | CanonicalGroups, most_values: int) -> Plan:
    groups = fit if isinstance(fit, CanonicalGroups) else None
    pooled = fit.pooled if isinstance(fit, CanonicalGroups) else fit
    fits = [pooled, *(groups or {}).values()]
    variables = list(pooled.names)
    roles = [*pooled.partial, *([groups.by] if groups else []), "weights"]
    names = names_of([*variables, *roles])
    name_of = dict(zip(variables, names, strict=False))
    is_cut = any(own.n_later_pairs for own in fits)
    settings: dict[str, Any] = {
        "parts": [
            {
                "label": label,
                "x": [name_of[name] for name in own.x.names if name in name_of],
                "y": [name_of[name] for name in own.y.names if name in name_of],
                "n": own.n and own.n - own.n_covariates,
                "ridge": own.ridge,
            }
            for label, own in zip([None, *names_of(groups or ())], fits, strict=True)
        ],
        "ridge": "cv" if pooled.ridge_search is not None else pooled.ridge,
        "orient": name_of.get(_oriented_by(fits)),
        "n_pairs": max(len(own.correlations) for own in fits) if is_cut else None,
        "has_tests": pooled.has_tests,
        "partial": [],
        "by": None,
        "weights": None,
    }
    plan = Plan("canonical", settings)
    rows = len(pooled.index) if pooled.has_data else None
    if rows is not None and rows * len(variables) <= most_values:
        _add_rows(plan, pooled, groups, names)
    elif rows is not None and rows < len(variables) and len(roles) == 1 and pooled.weights is None:
        # With more variables than rows, the rows are smaller than their covariance matrix.
        plan.matrices = [SavedMatrix("data", None, names[: len(variables)], None, "fit.data")]
    else:
        plan.kind = "covariances"
        for i, own in enumerate(fits):
            holder = "fit" if not groups else f"list(fit.values())[{i - 1}]" if i else "fit.pooled"
            labels = [name_of.get(name, name) for name in own.names]
            values = partial(getattr, own, "covariance")
            saved = f"{holder}.covariance"
            plan.matrices.append(_matrix(f"s{i or ''}", labels, labels, values, saved))
    return plan


def _add_rows(
    plan: Plan, fit: CanonicalFit, groups: CanonicalGroups | None, names: list[str]
) -> None:
    assert fit.data is not None
    unused = iter(names)

    def add(values: pd.Series, is_factor: bool = False) -> str:
        name = next(unused)
        plan.columns[name] = categories_of(values) if is_factor else values.to_numpy(dtype=float)
        return name

    for _name, values in fit.data.items():
        add(values)
    if fit.covariates is not None:
        plan.settings["partial"] = [
            add(own, name in fit.factors) for name, own in fit.covariates.items()
        ]
    if groups is not None and groups.groups is not None:
        plan.settings["by"] = add(groups.groups, is_factor=True)
    if fit.weights is not None:
        plan.settings["weights"] = add(fit.weights)


def _oriented_by(fits: list[CanonicalFit]) -> Hashable:
    """A variable that gives the fits' signs, if those are not the usual ones."""
    if all(fit.has_default_signs for fit in fits):
        return None
    least = pd.concat([pd.concat([fit.x.loadings, fit.y.loadings]) for fit in fits], axis=1)
    return least.min(axis=1).idxmax()


def simple_plan(fit: CorrespondenceFit) -> Plan:
    data, rows, columns = fit.data, fit.data_rows, fit.data_columns  # True where supplementary
    saved = "fit.data.fillna(0)" if isinstance(data, pd.DataFrame) else "fit.data.toarray()"
    table = _matrix("counts", rows.index, columns.index, lambda: densified(data), saved)
    if table.values is None and max(data.shape) > _MAX_SAVED_LABELS:
        table = SavedMatrix(table.name, None, None, None, saved)
    supplementary = {"rows": np.flatnonzero(rows), "cols": np.flatnonzero(columns)}
    return Plan("simple", {**supplementary, "n_axes": len(fit.inertias)}, matrices=[table])


def multiple_plan(fit: MultipleCorrespondenceFit, most_values: int) -> Plan:
    sizes, labels = tuple(fit.levels.tolist()), fit.frequencies.index
    settings = {
        "method": fit.method,
        "n_axes": len(fit.inertias),
        "sizes": sizes,
        "bounded": not fit.at_bound.empty,
        "excluded": np.flatnonzero(labels.isin(fit.excluded)),
    }
    answers = fit.answers
    # R's packages stop at a single variable, a constant one, and fewer than two axes.
    ordinary = min(len(sizes), *sizes, len(fit.inertias)) > 1
    # mjca takes no weights and no bound, and R's two packages exclude categories in other ways.
    in_mjca = fit.weights is None and fit.at_bound.empty and fit.excluded.empty
    in_r = ordinary and (fit.method == "indicator" or in_mjca)
    # FactoMineR takes positions for names where levels are numbers.
    if len(fit.excluded) and any(str(level).isdecimal() for _, level in labels):
        in_r = False
    if answers is not None and in_r and answers.size <= most_values:
        return _from_answers(fit, answers, settings)
    burt = _matrix("burt", labels, labels, lambda: fit.burt, "fit.burt")
    return Plan("burt", settings, matrices=[burt])


def _from_answers(
    fit: MultipleCorrespondenceFit, answers: pd.DataFrame, settings: dict[str, Any]
) -> Plan:
    factors = [categories_of(values) for _name, values in answers.items()]
    # R would fill in a missing measurement, and so give another correlation.
    measured = pd.DataFrame() if fit.measured is None else fit.measured.dropna(axis=1)
    columns = [*factors, *measured.to_numpy(dtype=float).T]
    names = names_of([*answers.columns, *measured.columns])
    is_active = answers.columns.isin(fit.variables)
    active = np.flatnonzero(is_active)
    categories = [(names[j], level) for j in active for level in factors[j].categories]
    settings |= {
        "rows": np.flatnonzero(fit.is_supplementary),
        "cols": np.flatnonzero(~is_active),
        "measured": np.arange(answers.shape[1], len(columns)),
        "pairs": [categories[j] for j in settings["excluded"]],
        "weights": None if fit.weights is None else fit.weights.to_numpy(),
    }
    return Plan("multiple", settings, dict(zip(names, columns, strict=True)))
