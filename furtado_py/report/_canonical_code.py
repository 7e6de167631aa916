"""The data and the options that reproduce a canonical fit."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pandas as pd

from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.report._literals import column_of, names_of
from furtado_py.report._plan import Plan, SavedMatrix, matrix_of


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
        plan.matrices = [SavedMatrix("data", None, names[: len(variables)], None, "fit.data")]
    else:
        plan.kind = "covariances"
        for i, own in enumerate(fits):
            holder = "fit" if not groups else f"list(fit.values())[{i - 1}]" if i else "fit.pooled"
            labels = [name_of.get(name, name) for name in own.names]
            values = partial(getattr, own, "covariance")
            saved = f"{holder}.covariance"
            plan.matrices.append(matrix_of(f"s{i or ''}", labels, labels, values, saved))
    return plan


def _add_rows(
    plan: Plan, fit: CanonicalFit, groups: CanonicalGroups | None, names: list[str]
) -> None:
    assert fit.data is not None
    unused = iter(names)

    def add(values: pd.Series, is_factor: bool = False) -> str:
        name = next(unused)
        plan.columns[name] = column_of(values, is_factor)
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
