"""The labelled analysis that has the numbers of a result of ``r``."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

import furtado_py as fp
from furtado_py._inputs.frames import as_frame
from furtado_py._inputs.kinds import Label, TableLike
from furtado_py._inputs.numeric import has_default_labels, numeric_block
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.protocol import Fit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.errors import InputError, warn
from furtado_py.r._names import with_r_labels
from furtado_py.r._origins import origin_of
from furtado_py.r._positions import positions

type Arguments = Mapping[str, Any]
type Refit = tuple[CanonicalFit | CorrespondenceFit | MultipleCorrespondenceFit, float]
"""The fit, and the first correlation or inertia of the result."""
_MJCA_METHODS = {"indicator": "indicator", "Burt": "burt", "adjusted": "greenacre", "JCA": "joint"}


def as_fit(result: object) -> Fit:
    """A labelled fit as it is, or that of the data and options behind a result of ``r``."""
    if isinstance(result, Fit):
        return result
    origin = origin_of(result)
    if origin is None:
        raise InputError(
            "fit must come from canonical_correlation, correspondence or multiple_correspondence, "
            f"or from one of those analyses in r; got a {type(result).__name__}."
        )
    name = origin.function.__name__
    fit, theirs = _REFITS[name](result, origin.arguments())
    ours = (fit.correlations if isinstance(fit, CanonicalFit) else fit.inertias).iloc[0]
    if not np.isclose(ours, theirs, rtol=1e-4 if name == "mjca" else 1e-8, atol=1e-12):
        raise InputError(
            f"This result of {name} starts with {theirs:.6g}, and its data now give {ours:.6g}. "
            "Either they were changed since, or the call has a missing cell or an option that the "
            "labelled analysis treats otherwise. Pass a labelled fit."
        )
    return fit


def _canonical(result: Any, given: Arguments) -> Refit:
    if "structure" in result:  # candisc's, which may have come from a formula
        x, y, correlations = result.X, result.Y, result.cancor
    else:
        x, y = list(given.values())[:2]
        x = fp.r.scale(x) if given.get("xscale") else x
        y = fp.r.scale(y) if given.get("yscale") else y
        correlations = result["corr" if "corrsq" in result else "cor"]
    ridge = (given["lambda1"], given["lambda2"]) if "lambda1" in given else given.get("reg_param")
    return fp.canonical_correlation(x, y, ridge=ridge), np.asarray(correlations)[0]


def _simple(table: TableLike, rows: object, columns: object) -> CorrespondenceFit:
    frame = with_r_labels(as_frame(table, "table"))
    return fp.correspondence(
        frame, None, _picked(rows, frame.index), _picked(columns, frame.columns)
    )


def _ca(result: Any, given: Arguments) -> Refit:
    return _simple(given["obj"], given["suprow"], given["supcol"]), result.sv[0] ** 2


def _factominer_ca(result: Any, given: Arguments) -> Refit:
    table, call = result.call.Xtot, result.call
    variables = _picked(call.quanti_sup, table.columns) + _picked(call.quali_sup, table.columns)
    if variables:
        warn("The report leaves out the supplementary variables, quanti_sup and quali_sup.")
    columns = [str(label) for label in _picked(call.col_sup, table.columns)]
    table = table.drop(columns=variables).rename(columns=str)
    return _simple(table, call.row_sup, columns), result.eig.iloc[0, 0]


def _dudi_coa(result: Any, given: Arguments) -> Refit:
    return _simple(given["df"], None, None), result.eig[0]


def _mjca(result: Any, given: Arguments) -> Refit:
    answers = as_frame(given["obj"], "obj")
    if has_default_labels(answers.columns):
        answers = with_r_labels(answers)
    return fp.multiple_correspondence(
        answers,
        method=_MJCA_METHODS[result.lambda_],
        n_axes=result.nd if result.lambda_ == "JCA" else None,
        supplementary_variables=_picked(given["supcol"], answers.columns),
    ), result.sv[0] ** 2


def _factominer_mca(result: Any, given: Arguments) -> Refit:
    answers, call = result.call.X, result.call
    active = answers.iloc[:, call.quali - 1]
    categories = [(name, level) for name in active for level in active[name].cat.categories]
    weights = None
    if given["row_w"] is not None:
        weights = np.ones(len(answers))
        rows = np.delete(np.arange(len(answers)), positions(call.ind_sup, len(answers), "ind_sup"))
        weights[rows] = call.row_w
    return fp.multiple_correspondence(
        answers,
        method=given["method"].lower(),
        weights=weights,
        supplementary_variables=_picked(call.quali_sup, answers.columns),
        supplementary_individuals=_picked(call.ind_sup, answers.index),
        measurements=_picked(call.quanti_sup, answers.columns),
        exclude=[categories[k] for k in positions(call.excl, len(categories), "excl")],
    ), result.eig.iloc[0, 0]


def _dudi_acm(result: Any, given: Arguments) -> Refit:
    weights = given["row_w"]
    if weights is not None:
        weights = numeric_block(weights, "row_w").values.ravel()
    return fp.multiple_correspondence(given["df"], weights=weights), result.eig[0]


def _picked(chosen: object, labels: pd.Index) -> list[Label]:
    return labels[positions(chosen, labels, "supplementary")].tolist()


_REFITS: dict[str, Callable[[Any, Arguments], Refit]] = {
    **dict.fromkeys(["cancor", "cc", "rcc", "cca"], _canonical),
    "ca": _ca,
    "CA": _factominer_ca,
    "dudi_coa": _dudi_coa,
    "mjca": _mjca,
    "MCA": _factominer_mca,
    "dudi_acm": _dudi_acm,
}
