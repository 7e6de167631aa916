"""What marks each group: its test values (Lebart, Morineau and Piron 1995, section 2.3).

Each test asks how a group would look if its members had been drawn at random from everyone. Every
table has a row for each group.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri
lazy from scipy.stats import hypergeom

from furtado_py._core.moments import group_sums
from furtado_py._core.types import Floats, Indices


class CountMarks(NamedTuple):
    """``v_tests`` are the normal deviates of the two-sided ``pvalues``, signed by the excess."""

    of_category: Floats
    """The percentage of the category that is in the group."""
    of_group: Floats
    """The percentage of the group that is in the category."""
    overall: Floats
    pvalues: Floats
    v_tests: Floats


class MeanMarks(NamedTuple):
    """Standard deviations divide by the weight. ``overall`` ones have a single row."""

    means: Floats
    deviations: Floats
    overall_means: Floats
    overall_deviations: Floats
    v_tests: Floats
    pvalues: Floats
    eta2: Floats


def count_marks(
    counts: Floats, group_sizes: Floats, *, mid_p: bool, reflect: bool = False
) -> CountMarks:
    """By the hypergeometric distribution of each count, rounded to a whole number.

    ``group_sizes`` has one column, or one for each category. With ``mid_p`` the observed count
    adds only half of its probability to its tail. Twice a tail can exceed 1. It is then cut to 1
    or, with ``reflect`` or ``mid_p``, taken from 2 as in FactoMineR.
    """
    totals, n = counts.sum(axis=0), group_sizes.sum(axis=0)
    excess = counts * n - group_sizes * totals
    observed, whole = np.round(counts), np.round(n)
    drawn, marked = np.round(group_sizes), np.round(totals)
    # The upper tail of a category is the lower tail of all the others.
    observed = np.where(excess > 0, drawn - observed, observed)
    marked = np.where(excess > 0, whole - marked, marked)
    pvalues = 2 * hypergeom.cdf(observed, whole, marked, drawn)
    if mid_p:
        pvalues -= hypergeom.pmf(observed, whole, marked, drawn)
    if mid_p or reflect:
        pvalues = np.minimum(pvalues, 2 - pvalues)
    pvalues = np.clip(pvalues, 0, 1)
    with np.errstate(invalid="ignore"):
        shares = 100 * counts / totals, 100 * counts / group_sizes
    overall = np.broadcast_to(100 * totals / n, counts.shape)
    return CountMarks(*shares, overall, pvalues, np.where(excess > 0, -1, 1) * ndtri(pvalues / 2))


def mean_marks(values: Floats, groups: Indices, n_groups: int, weights: Floats) -> MeanMarks:
    """Each column over the rows that have it. ``weights`` count individuals."""
    present = ~np.isnan(values)
    counted = weights[:, None] * present
    by_group = partial(group_sums, groups=groups, count=n_groups)
    sizes = by_group(counted)
    n = sizes.sum(axis=0)
    # Measured from one of its own values, a constant column is exactly zero.
    origin = values[present.argmax(axis=0), np.arange(values.shape[1])]
    shifted = np.where(present, values - origin, 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        means = by_group(counted * shifted) / sizes
        overall = (counted * shifted).sum(axis=0) / n
        within = by_group(counted * np.square(shifted - np.nan_to_num(means)[groups]))
        between = np.nansum(sizes * np.square(means - overall), axis=0)
        total = between + within.sum(axis=0)
        errors = np.sqrt(total / n / sizes * (n - sizes) / (n - 1))
        v_tests = (means - overall) / np.where(errors > 0, errors, np.nan)
        return MeanMarks(
            means + origin,
            np.sqrt(within / sizes),
            overall + origin,
            np.sqrt(total / n),
            v_tests,
            2 * ndtr(-np.abs(v_tests)),
            between / total,
        )
