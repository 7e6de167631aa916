"""candisc's ``cancor``, and what is read from its result."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import Labels, TableLike, VectorLike
from furtado_py.errors import InputError, check_count, check_result, warn_of_fault
from furtado_py.r._arguments import match_choice, refuse_unless
from furtado_py.r._cca.fits import cc
from furtado_py.r._formula.design import model_matrix
from furtado_py.r._formula.model import model_frame
from furtado_py.r._names import given_names, numbered, r_names
from furtado_py.r._pairs import Treatment, prepared_sets
from furtado_py.r.candisc.results import (
    BothSets,
    Candisc,
    Redundancy,
    SetNames,
    Sizes,
    Structure,
    WilksTable,
)


def cancor(
    x: TableLike | str,
    y: TableLike | None = None,
    weights: VectorLike | None = None,
    X_names: Labels = None,
    Y_names: Labels = None,
    row_names: Labels = None,
    xcenter: bool = True,
    ycenter: bool = True,
    xscale: bool = False,
    yscale: bool = False,
    ndim: int | None = None,
    set_names: Sequence[str] = ("X", "Y"),
    prefix: Sequence[str] = ("Xcan", "Ycan"),
    na_rm: bool = True,
    use: str = "complete.obs",
    *,
    data: TableLike | None = None,
) -> Candisc:
    """Canonical correlations, as candisc's ``cancor``. The pairs and their signs are `cc`'s.

    ``coef(res, type="x", standardize=False)``, ``summary(res)`` and ``plot(res, which=1)`` take
    the result.

    Parameters
    ----------
    x, y : tables
        Numeric, of the same rows. A row with a missing cell is left out, with a warning. Or a
        formula such as "cbind(y1, y2) ~ x1 + x2", and its ``data``.
    weights
        Refused; `canonical_correlation` takes weights.
    X_names, Y_names, row_names, set_names, prefix : names
        Of the variables, the rows, the two sets, and each set's variates.
    xcenter, ycenter, xscale, yscale : bool
        As in `scale`.
    ndim : int, optional
        How many pairs get coefficients and scores; all by default.
    na_rm, use
        With ``na_rm=False`` or ``use="everything"``, a missing cell is an error.

    References
    ----------
    Gittins (1985), *Canonical Analysis: A Review with Applications in Ecology*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> fp.r.candisc.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]]).coef.X.round(4)
         Xcan1   Xcan2
    Ca -0.7632 -1.3593
    Mg -0.7857  1.4218
    """
    refuse_unless("weights", weights, None, "canonical_correlation takes weights")
    for name, pair in (("set_names", set_names), ("prefix", prefix)):
        if np.shape(pair) != (2,):
            raise InputError(f"{name} must be two names; got {pair!r}.")
    y = data if y is None else y
    if y is None:
        raise InputError("cancor needs two sets, x and y, or a formula and its data.")
    if isinstance(x, str):
        x, y = _sets_of(x, y)
    treatments = Treatment(X_names, xcenter, xscale), Treatment(Y_names, ycenter, yscale)
    first, second = prepared_sets(x, y, *treatments, use if na_rm else "everything")
    if row_names is not None:
        if np.shape(np.array(row_names)) != (len(first),):
            raise InputError(f"row_names must be {len(first):,} names, one for each complete row.")
        first.index = second.index = pd.Index(np.array(row_names))
    fit = cc(first, second)
    count = len(fit.cor) if ndim is None else check_count("ndim", ndim, 1, len(fit.cor))
    x_pairs, y_pairs = (numbered(count, start) for start in prefix)

    def table(values: TableLike, labels: pd.Index, pairs: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(np.asarray(values)[:, :count], labels, pairs)

    rows, x_names, y_names = first.index, first.columns, second.columns
    coef = BothSets(table(fit.xcoef, x_names, x_pairs), table(fit.ycoef, y_names, y_pairs))
    return Candisc(
        cancor=fit.cor,
        names=SetNames(
            given_names(x_names), given_names(y_names), given_names(rows), r_names(set_names)
        ),
        ndim=count,
        dim=Sizes(len(x_names), len(y_names), len(rows)),
        coef=coef,
        scores=BothSets(
            table(first.to_numpy() @ coef.X.to_numpy(), rows, x_pairs),
            table(second.to_numpy() @ coef.Y.to_numpy(), rows, y_pairs),
        ),
        X=first,
        Y=second,
        structure=Structure(
            table(fit.scores.corr_X_xscores, x_names, x_pairs),
            table(fit.scores.corr_Y_xscores, y_names, x_pairs),
            table(fit.scores.corr_X_yscores, x_names, y_pairs),
            table(fit.scores.corr_Y_yscores, y_names, y_pairs),
        ),
    )


def _sets_of(formula: str, data: TableLike) -> tuple[pd.DataFrame, TableLike]:
    model = model_frame(formula, data, na_action="na.pass")
    if model.response is None:
        raise InputError('The formula needs the second set on its left: "cbind(y1, y2) ~ x1 + x2".')
    table = model_matrix(model).table
    return pd.DataFrame(table.stacked(), model.index, table.columns), model.response


def scores(x: Candisc, type: str = "x") -> pd.DataFrame | BothSets:
    """The scores of the set "x" or "y", of "both" as a list, or of both in one "data.frame".

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.candisc.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.candisc.scores(res, "data.frame").columns.tolist()
    ['Xcan1', 'Xcan2', 'Ycan1', 'Ycan2']
    """
    both = check_result(x, Candisc, "candisc.cancor").scores
    side = match_choice("type", type, ("x", "y", "both", "list", "data.frame"))
    if side == "data.frame":
        return pd.concat([both.X, both.Y], axis=1)
    return both._side(side)


def redundancy(object: Candisc) -> Redundancy:
    """Each pair's mean squared loading times its squared correlation (Stewart and Love 1968).

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.candisc.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> round(fp.r.candisc.redundancy(res).X_redun, 4)
    0.7743
    """
    fit = check_result(object, Candisc, "candisc.cancor")
    if fit.ndim < len(fit.cancor):
        warn_of_fault(
            "candisc-recycled-redundancy",
            "With ndim under the number of pairs, R pairs the later correlations with the first "
            "loadings again. Here only the kept pairs count.",
        )
    squares = fit.cancor[: fit.ndim] ** 2
    of_x = (fit.structure.X_xscores**2).mean() * squares
    of_y = (fit.structure.Y_yscores**2).mean() * squares
    return Redundancy(of_x, of_y, float(of_x.sum()), float(of_y.sum()), fit.names.set_names)


def Wilks(object: Candisc) -> WilksTable:
    """Wilks' lambda and Rao's F, which test that each correlation and all later ones are zero.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.candisc.cancor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.candisc.Wilks(res)["Pr(> F)"].round(4).tolist()
    [0.0, 0.491]
    """
    return check_result(object, Candisc, "candisc.cancor")._wilks()
