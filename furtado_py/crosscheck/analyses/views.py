"""A labelled fit under the names that a function of R gives to the same quantities."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py.crosscheck.analyses.cases import find_categories
from furtado_py.crosscheck.comparison.fields import Fields, flatten, labels_of
from furtado_py.crosscheck.layouts import Layout

_ANALYSES = {"CanonicalFit": "cca", "CorrespondenceFit": "ca", "MultipleCorrespondenceFit": "mca"}


def analysis_of(fit: Any) -> str | None:
    """Which labelled analysis a result comes from, if any."""
    return _ANALYSES.get(type(fit).__name__)


def view(fit: Any, layout: Layout, theirs: Fields) -> Fields:
    """The fit's quantities in their own scaling, which the comparison then names."""
    if layout.analysis == "cca":
        return flatten(_canonical(fit))
    if layout.analysis == "ca":
        return flatten(_simple(fit, layout))
    return flatten(_multiple(fit, layout, theirs))


def _canonical(fit: Any) -> dict[str, Any]:
    x, y = fit.x, fit.y
    scores = {
        "corr.X.xscores": x.loadings,
        "corr.Y.xscores": y.cross_loadings,
        "corr.X.yscores": x.cross_loadings,
        "corr.Y.yscores": y.loadings,
    }
    if x.has_scores:
        scores |= {"xscores": x.scores.to_numpy(), "yscores": y.scores.to_numpy()}
    centres = {"xcenter": x.means, "ycenter": y.means} if x.has_scores else {}
    coefficients = {"xcoef": x.coefficients, "ycoef": y.coefficients}
    return {"cor": fit.correlations, **coefficients, "scores": scores, **centres}


def _simple(fit: Any, layout: Layout) -> dict[str, Any]:
    values = np.sqrt(fit.inertias.to_numpy())
    sides = {"row": fit.rows, "col": fit.columns}
    if layout.function == "CA":
        return {"svd": {"vs": values}} | {name: _points(side) for name, side in sides.items()}
    parts = {"mass": "masses", "dist": "distances", "inertia": "inertias", "coord": "standard"}
    return {"sv": values} | {
        name + part: getattr(side, ours)
        for name, side in sides.items()
        for part, ours in parts.items()
    }


def _points(points: Any) -> dict[str, pd.DataFrame]:
    return {"coord": points.principal, "contrib": points.contributions, "cos2": points.cos2}


def _multiple(fit: Any, layout: Layout, theirs: Fields) -> dict[str, Any]:
    categories = fit.categories
    names = labels_of(theirs["levelnames" if layout.function == "mjca" else "var$coord"])
    pairs = list(categories.masses.index)
    found = dict(zip(find_categories(names, pairs), names, strict=True))
    labels = [found.get(k, f"{variable}:{level}") for k, (variable, level) in enumerate(pairs)]
    values = np.sqrt(fit.inertias.to_numpy())
    if layout.function == "mjca":
        parts = {"mass": "masses", "coord": "standard", "pcoord": "principal"}
        tables = {f"col{name}": getattr(categories, ours) for name, ours in parts.items()}
        return {"sv": values} | {name: table.set_axis(labels) for name, table in tables.items()}
    variables = {name: table.set_axis(labels) for name, table in _points(categories).items()}
    # MCA's singular values are the indicator matrix's, whatever its method.
    result = {"svd": {"vs": np.sqrt(values) if fit.method == "burt" else values}, "var": variables}
    if fit.method == "indicator":
        variables["eta2"] = fit.eta2
        if fit.answers is not None:
            result["ind"] = _points(fit.individuals)
    return result
