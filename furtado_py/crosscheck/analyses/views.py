"""A labelled fit under the names that a function of R gives to the same quantities."""

import numpy as np
import pandas as pd

from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.points import ActivePoints
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.crosscheck.comparison.fields import Fields, flatten
from furtado_py.crosscheck.comparison.labels import find_categories
from furtado_py.r.twins import Twin

LabelledFit = CanonicalFit | CorrespondenceFit | MultipleCorrespondenceFit


def view(fit: LabelledFit, twin: Twin, theirs: Fields) -> Fields:
    """The fit's quantities in their own scaling, which the comparison then names."""
    if isinstance(fit, CanonicalFit):
        return flatten(_canonical(fit))
    if isinstance(fit, CorrespondenceFit):
        return flatten(_simple(fit, twin))
    return flatten(_multiple(fit, twin, theirs))


def data_of(fit: LabelledFit) -> tuple[pd.DataFrame, ...]:
    """What R's function would be given for the same analysis, if the fit has kept that."""
    if isinstance(fit, CanonicalFit):
        is_plain = fit.weights is None and not fit.n_covariates and not np.any(fit.ridge)
        return sets_of(fit) if is_plain else ()
    if isinstance(fit, CorrespondenceFit):
        return (fit.data,) if isinstance(fit.data, pd.DataFrame) else ()
    if fit.answers is None or len(fit.individuals.supplementary.labels):
        return ()
    return (pd.concat([fit.answers, fit.measured], axis=1),)


def sets_of(fit: CanonicalFit) -> tuple[pd.DataFrame, ...]:
    """Its x and y, if it has kept its data."""
    return () if fit.data is None else (fit.data[list(fit.x.names)], fit.data[list(fit.y.names)])


def _canonical(fit: CanonicalFit) -> dict[str, object]:
    x, y = fit.x, fit.y
    scores: dict[str, object] = {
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


def _simple(fit: CorrespondenceFit, twin: Twin) -> dict[str, object]:
    values = np.sqrt(fit.inertias.to_numpy())
    sides = {"row": fit.rows, "col": fit.columns}
    if twin.name == "CA":
        points = {name: _points(side) for name, side in sides.items()}
        return {"svd": {"vs": values}, "eig": _eigenvalues(fit), **points}
    parts = {"mass": "masses", "dist": "distances", "inertia": "inertias", "coord": "standard"}
    return {"sv": values} | {
        name + part: getattr(side, ours)
        for name, side in sides.items()
        for part, ours in parts.items()
    }


def _eigenvalues(fit: CorrespondenceFit | MultipleCorrespondenceFit) -> np.ndarray:
    return np.column_stack([fit.inertias, fit.percent, fit.percent.cumsum()])


def _points(points: ActivePoints) -> dict[str, pd.DataFrame]:
    return {"coord": points.principal, "contrib": points.contributions, "cos2": points.cos2}


def _multiple(fit: MultipleCorrespondenceFit, twin: Twin, theirs: Fields) -> dict[str, object]:
    categories = fit.categories
    names = theirs["levelnames" if twin.name == "mjca" else "var$coord"].as_labels
    pairs = list(categories.masses.index)
    found = dict(zip(find_categories(names, pairs), names, strict=True))
    labels = [found.get(k, f"{variable}:{level}") for k, (variable, level) in enumerate(pairs)]
    values = np.sqrt(fit.inertias.to_numpy())
    if twin.name == "mjca":
        parts = {"mass": "masses", "coord": "standard", "pcoord": "principal"}
        tables = {f"col{name}": getattr(categories, ours) for name, ours in parts.items()}
        return {"sv": values} | {name: table.set_axis(labels) for name, table in tables.items()}
    variables = {name: table.set_axis(labels) for name, table in _points(categories).items()}
    # MCA's singular values are the indicator matrix's, whatever its method.
    svd = {"vs": np.sqrt(values) if fit.method == "burt" else values}
    result: dict[str, object] = {"svd": svd, "var": variables}
    # With exclusions R's eig has more columns, and its eta2 leaves those categories out.
    if fit.excluded.empty:
        result["eig"] = _eigenvalues(fit)
    if fit.method == "indicator":
        if fit.excluded.empty:
            variables["eta2"] = fit.eta2
        if fit.answers is not None:
            result["ind"] = _points(fit.individuals)
    return result
