"""ade4's ``dudi.coa`` and ``dudi.acm``."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.description import category_means
from furtado_py._core.duality import weighted_axes
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._core.r_signs.moments import ordered_products, rounded_sums
from furtado_py._core.types import Floats
from furtado_py._inputs.counts import as_counts, refuse_dense
from furtado_py._inputs.kinds import CountsLike, TableLike, VectorLike
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.errors import InputError, check_count
from furtado_py.r._ade4.results import DudiAcm, DudiCoa
from furtado_py.r._arguments import row_weights
from furtado_py.r._arrays import as_two_way
from furtado_py.r._axes import axis_frame
from furtado_py.r._factominer.arguments import read_frame
from furtado_py.r._factominer.categories import complete_factors, joined_names, variable_names
from furtado_py.r._names import syntactic_names, with_r_labels
from furtado_py.r._printing.calls import call_text

_NULL_EIGENVALUE = 1e-7  # as a share of the first; the tol of ade4's as.dudi


def dudi_coa(df: CountsLike, scannf: bool = True, nf: int = 2) -> DudiCoa:
    """Correspondence analysis, as ade4's ``dudi.coa``.

    With P the table over its total and ``lw``, ``cw`` its margins, ``tab`` is P / (lw cw') − 1. An
    empty row or column stays, at the centre.

    Parameters
    ----------
    df : table
        The counts.
    scannf : bool
        R would ask how many axes to keep. Here nothing is asked, and ``nf`` decides.
    nf : int
        How many axes get coordinates.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.dudi_coa([[20, 5, 2], [8, 15, 6], [3, 7, 18]], scannf=False).eig.round(4).tolist()
    [0.3512, 0.0932]
    """
    counts = as_counts(as_two_way(df, "df"), "df")
    values = counts.dense()
    total = float(values.sum())
    if not total:
        raise InputError("df has no counts to analyse: every cell is zero.")
    shares = values / total
    masses, weights = rounded_sums(shares.T), rounded_sums(shares)
    with np.errstate(invalid="ignore"):
        centred = np.nan_to_num(shares / masses[:, None] / weights - 1)
    tab = with_r_labels(counts.frame(centred))
    return DudiCoa(
        cw=pd.Series(weights, tab.columns),
        lw=masses if has_default_labels(counts.index) else pd.Series(masses, tab.index),
        **_axes(tab, masses, weights, nf),
        _call=call_text("dudi.coa", "df = df", scannf=(scannf, True), nf=(nf, 2)),
        N=total,
    )


def dudi_acm(
    df: TableLike, row_w: VectorLike | None = None, scannf: bool = True, nf: int = 2
) -> DudiAcm:
    """Multiple correspondence analysis, as ade4's ``dudi.acm``.

    ``tab`` is the indicator matrix, with each column over its mean, less 1.

    Parameters
    ----------
    df : table
        A row of categorical answers for each individual, with none missing.
    row_w : array, optional
        A positive weight for each row.
    scannf, nf
        As in `dudi_coa`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> answers = fp.datasets.penguins()[["species", "island"]]
    >>> fp.r.dudi_acm(answers, scannf=False).cr.round(3)
               RS1    RS2
    species  0.907  0.729
    island   0.907  0.729
    """
    frame = read_frame(df, "df")
    answers = complete_factors(frame, "df", "use MCA")
    names = joined_names(answers, ".")
    refuse_dense((len(frame), len(names)), "dudi_acm's tab", "Use MCA, which needs no such table.")
    given = row_weights(row_w, frame.index)
    masses = np.ones(len(frame)) if given is None else given
    masses /= rounded_sums(masses[:, None])
    indicator = answers.indicator.dense()
    shares = rounded_sums(indicator * masses[:, None])
    tab = pd.DataFrame(indicator / shares - 1, frame.index, syntactic_names(names), copy=False)
    weights = shares / frame.shape[1]
    fields = _axes(tab, masses, weights, nf)
    ratios = category_means(answers.indicator, fields["l1"].to_numpy(), masses).eta2()
    return DudiAcm(
        cw=pd.Series(weights, names),
        lw=masses,
        **fields,
        _call=call_text("dudi.acm", "df = df", scannf=(scannf, True), nf=(nf, 2)),
        cr=axis_frame(ratios, variable_names(answers), "RS"),
    )


def _axes(tab: pd.DataFrame, masses: Floats, weights: Floats, nf: int) -> dict[str, Any]:
    """The fields that both analyses have, but for the weights."""
    centred, filled_rows, filled_columns = tab.to_numpy(), masses > 0, weights > 0
    filled = centred[np.ix_(filled_rows, filled_columns)]
    if not (np.abs(filled) > 1e-14).any():
        raise InputError("The rows of df all have one profile, so there is no axis.")
    fit = weighted_axes(filled, masses[filled_rows], weights[filled_columns])
    eig = fit.singular_values**2
    eig = eig[eig > _NULL_EIGENVALUE * eig[0]]
    nf = min(check_count("nf", nf), len(eig))
    rows, columns = np.zeros((len(masses), nf)), np.zeros((len(weights), nf))
    rows[filled_rows] = fit.rows.standard[:, :nf]
    columns[filled_columns] = fit.columns.standard[:, :nf]

    # R's signs are those of the eigenvectors of the short side's cross-products.
    weighted = centred * np.sqrt(masses)[:, None] * np.sqrt(weights)
    is_wide = len(masses) < len(weights)
    theirs = symmetric_eigen(ordered_products(weighted.T if is_wide else weighted))[1][:, :nf]
    ours = rows * np.sqrt(masses)[:, None] if is_wide else columns * np.sqrt(weights)[:, None]
    signs = np.where((theirs * ours).sum(axis=0) < 0, -1.0, 1.0)
    rows, columns = rows * signs, columns * signs
    return {
        "tab": tab,
        "eig": eig,
        "rank": len(eig),
        "nf": nf,
        "c1": axis_frame(columns, tab.columns, "CS"),
        "li": axis_frame(rows * np.sqrt(eig[:nf]), tab.index, "Axis"),
        "co": axis_frame(columns * np.sqrt(eig[:nf]), tab.columns, "Comp"),
        "l1": axis_frame(rows, tab.index, "RS"),
    }
