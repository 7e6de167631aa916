"""The Python and the R code that reproduce a fit.

Pages get passed around, so the code starts from the matrix that holds all that the analysis needs,
and holds individuals' rows only on request. A large matrix gives way to a file saved from the fit.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from furtado_py._core.canonical import with_sign_rule
from furtado_py.analysis.canonical import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple import MultipleCorrespondenceFit
from furtado_py.analysis.simple import CorrespondenceFit
from furtado_py.report._literals import column_of, names_of
from furtado_py.report._markup import template

MAX_CELLS = 20_000
_MAX_SAVED_LABELS = 1000


class Script(NamedTuple):
    """A script in three parts, so that the page can fold the long one."""

    head: str
    data: str
    analysis: str


class Code(NamedTuple):
    python: Script
    r: Script
    saves: list[str]
    """The Python lines that save the files which the scripts read."""


@dataclass(frozen=True)
class _Matrix:
    """A table of numbers, which is either written out or read from what ``saved`` saves."""

    name: str
    rows: list[str] | None
    columns: list[str] | None
    values: np.ndarray | None
    saved: str


@dataclass
class _Plan:
    """What the templates of one kind of analysis need."""

    kind: str
    settings: dict[str, Any]
    columns: dict[str, Any] = field(default_factory=dict)
    matrices: list[_Matrix] = field(default_factory=list)


def code_of(fit: Any, recipe: str | None, include_data: bool = False) -> Code:
    most_values = MAX_CELLS if include_data else 0
    if isinstance(fit, CorrespondenceFit):
        plan = _simple(fit)
    elif isinstance(fit, MultipleCorrespondenceFit):
        plan = _multiple(fit, most_values)
    else:
        plan = _canonical(fit, most_values)
    saves = [f'np.savetxt("{m.name}.txt", {m.saved})' for m in plan.matrices if m.values is None]
    python, r = (
        Script(
            *(
                template(f"code/{name}.{language}.jinja").render(**vars(plan), **plan.settings)
                for name in ("head", "data", plan.kind)
            )
        )
        for language in ("py", "R")
    )
    if recipe is None:
        return Code(python, r, saves)
    lines = [recipe.strip(), "print(fit.summary())", *saves, ""]
    head = "import numpy as np\n\n" * bool(saves) + "import furtado_py as fp\n\n"
    return Code(Script(head, "", "\n".join(lines)), r, [])


def _matrix(name: str, rows: Any, columns: Any, values: Callable[[], Any], saved: str) -> _Matrix:
    written = len(rows) * len(columns) <= MAX_CELLS
    numbers = np.nan_to_num(np.asarray(values(), dtype=float)) if written else None
    return _Matrix(name, names_of(rows), names_of(columns), numbers, saved)


def _canonical(fit: CanonicalFit | CanonicalGroups, most_values: int) -> _Plan:
    groups = fit if isinstance(fit, CanonicalGroups) else None
    pooled = fit.pooled if isinstance(fit, CanonicalGroups) else fit
    fits = [pooled, *(groups or {}).values()]
    variables = list(pooled._names)
    roles = [*pooled.partial, *([groups.by] if groups else []), "weights"]
    names = names_of([*variables, *roles])
    name_of = dict(zip(variables, names, strict=False))
    settings: dict[str, Any] = {
        "parts": [
            {
                "label": label,
                "x": [name_of[name] for name in own.x.names if name in name_of],
                "y": [name_of[name] for name in own.y.names if name in name_of],
                "n": own.n - own.n_covariates,
                "ridge": own.ridge,
            }
            for label, own in zip([None, *names_of(groups or ())], fits, strict=True)
        ],
        "ridge": "cv" if pooled.ridge_search is not None else pooled.ridge,
        "orient": name_of.get(_oriented_by(fits)),
        "partial": [],
        "by": None,
        "weights": None,
    }
    plan = _Plan("canonical", settings)
    rows = len(pooled._state.sample.index) if pooled._state.sample else None
    if rows is not None and rows * len(variables) <= most_values:
        _add_rows(plan, pooled, groups, names)
    elif rows is not None and rows < len(variables) and len(roles) == 1 and pooled.weights is None:
        plan.matrices = [_Matrix("data", None, names[: len(variables)], None, "fit.data")]
    else:
        plan.kind = "covariances"
        for i, own in enumerate(fits):
            holder = "fit" if not groups else f"list(fit.values())[{i - 1}]" if i else "fit.pooled"
            labels = [name_of.get(name, name) for name in own._names]
            values = partial(getattr, own, "covariance")
            saved = f"{holder}.covariance"
            plan.matrices.append(_matrix(f"s{i or ''}", labels, labels, values, saved))
    return plan


def _add_rows(
    plan: _Plan, fit: CanonicalFit, groups: CanonicalGroups | None, names: list[str]
) -> None:
    assert fit.data is not None
    unused = iter(names)

    def add(values: pd.Series, is_factor: bool = False, name: str | None = None) -> str:
        name = name or next(unused)
        plan.columns[name] = column_of(values, is_factor)
        return name

    for _name, values in fit.data.items():
        add(values)
    if fit.covariates is not None and fit._state.partial is not None:
        factors = fit._state.partial.design.levels
        plan.settings["partial"] = [
            add(own, name in factors) for name, own in fit.covariates.items()
        ]
    if groups is not None:
        plan.settings["by"] = add(groups.groups, is_factor=True)
    if fit.weights is not None:
        plan.settings["weights"] = add(fit.weights)


def _oriented_by(fits: list[CanonicalFit]) -> Any:
    """A variable that gives the fits' signs, if those are not the usual ones."""
    if all(
        np.array_equal(with_sign_rule(fit._solution).x.coefficients, fit._solution.x.coefficients)
        for fit in fits
    ):
        return None
    least = pd.concat([pd.concat([fit.x.loadings, fit.y.loadings]) for fit in fits], axis=1)
    return least.min(axis=1).idxmax()


def _simple(fit: CorrespondenceFit) -> _Plan:
    sides = fit._layout.rows, fit._layout.columns
    labels = [side.labels[side.kept] for side in sides]
    extra = [np.flatnonzero(side.projected[side.kept]) for side in sides]
    sparse = not isinstance(fit._layout.whole.values, np.ndarray)
    saved = "fit.data.toarray()" if sparse else "fit.data.fillna(0)"
    table = _matrix(
        "counts", labels[0], labels[1], lambda: fit.data.toarray() if sparse else fit.data, saved
    )
    if table.values is None and max(map(len, labels)) > _MAX_SAVED_LABELS:
        table = _Matrix(table.name, None, None, None, saved)
    settings = {"rows": extra[0], "cols": extra[1], "n_axes": len(fit.inertias)}
    return _Plan("simple", settings, matrices=[table])


def _multiple(fit: MultipleCorrespondenceFit, most_values: int) -> _Plan:
    sizes = fit._levels.indicator.sizes
    settings = {"method": fit.method, "n_axes": len(fit.inertias), "sizes": sizes}
    survey = fit._survey
    # R's packages stop at a single variable, a constant one, and fewer than two axes.
    ordinary = min(len(sizes), *sizes, len(fit.inertias)) > 1
    if survey is not None and ordinary and (fit.method == "indicator" or fit.weights is None):
        cells = len(survey.whole.index) * len(survey.whole.names)
        if cells <= most_values:
            return _from_answers(fit, settings)
    labels = fit.categories.labels
    burt = _matrix("burt", labels, labels, lambda: fit.burt, "fit.burt")
    return _Plan("burt", settings, matrices=[burt])


def _from_answers(fit: MultipleCorrespondenceFit, settings: dict[str, Any]) -> _Plan:
    answers, survey = fit.answers, fit._survey
    assert answers is not None and survey is not None
    columns = [column_of(values, is_factor=True) for _name, values in answers.items()]
    settings |= {
        "rows": np.flatnonzero(survey.extra_individuals),
        "cols": np.flatnonzero(~answers.columns.isin(fit.variables)),
        "weights": None if fit.weights is None else fit.weights.to_numpy(),
    }
    return _Plan("multiple", settings, dict(zip(names_of(answers.columns), columns, strict=True)))
