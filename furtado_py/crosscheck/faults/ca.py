"""The faults of the ca package's simple analysis and conversions."""

import numpy as np
import pandas as pd

from furtado_py._display.language import translator
from furtado_py._inputs.counts import as_counts
from furtado_py.crosscheck.comparison.fields import Field
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault
from furtado_py.r._positions import positions

_ = translator("en")


def _chosen(scene: Scene, side: str) -> tuple[np.ndarray, np.ndarray]:
    """The supplementary points of a side, and the analysed ones in the order given."""
    table = as_counts(scene.arguments["obj"], "obj", check=False)
    labels = table.index if side == "row" else table.columns
    passive = np.sort(positions(scene.arguments[f"sup{side}"], labels, side))
    subset = positions(scene.arguments[f"subset{side}"], labels, side)
    subset = subset if len(subset) else np.arange(len(labels))
    return passive, subset[~np.isin(subset, passive)]


@fault(
    "ca-subset-distance",
    _(
        "In a subset analysis, ca's distance of a supplementary point is not that of an equal "
        "active one."
    ),
    "ca",
)
def subset_distance(scene: Scene) -> None:
    """R takes the point's profile within the subset, and keeps the masses of the whole."""
    if isinstance(scene.arguments["obj"], str):
        return
    table = as_counts(scene.arguments["obj"], "obj", check=False).dense()
    for side, across, counts in (("row", "col", table), ("col", "row", table.T)):
        passive, (others, subset) = _chosen(scene, side)[0], _chosen(scene, across)
        masses = scene[f"{across}mass"].ravel()
        masses, subset = masses[~np.isnan(masses)], np.sort(subset) if len(others) else subset
        part = counts[np.ix_(passive, subset)]
        squares = (part / part.sum(axis=1, keepdims=True) - masses) ** 2 / masses
        is_passive = np.isnan(scene[f"{side}mass"].ravel())
        scene.expect_rows(f"{side}dist", is_passive, np.sqrt(squares.sum(axis=1, keepdims=True)))


@fault(
    "ca-unsorted-subset",
    _("With supplementary points and an unsorted subset, ca puts results under the wrong names."),
    "ca",
)
def unsorted_subset(scene: Scene) -> None:
    """R sorts the names, and leaves the values in the order of the subset."""
    if isinstance(scene.arguments["obj"], str):
        return
    for side in ("row", "col"):
        passive, subset = _chosen(scene, side)
        is_active = ~np.isnan(scene[f"{side}mass"].ravel())
        for part in ("mass", "dist", "inertia", "coord") if len(passive) else ():
            values = scene[side + part][is_active]
            scene.expect_rows(side + part, is_active, values[subset.argsort().argsort()])


@error_of_r(
    "ca-few-axes",
    _("The ca package fails on a result with one axis, or with coordinates on fewer than all."),
    "summary(ca)",
    "cacoord",
    is_warned=False,
)
def few_axes(scene: Scene) -> bool:
    fit = next(scene.arguments[name] for name in ("object", "obj") if name in scene.arguments)
    return len(fit.sv) == 1 or fit.colcoord.shape[1] < len(fit.sv)


@fault(
    "caconv-burt-of-rows",
    _("caconv takes ZZ' for the Burt matrix of an indicator matrix Z."),
    "caconv",
)
def burt_of_rows(scene: Scene) -> None:
    indicator = np.asarray(scene.arguments["x"], dtype=float)
    if np.array_equal(scene[""], indicator.T @ indicator):
        scene.expect("", Field(indicator @ indicator.T))


@fault(
    "caconv-third-variable",
    _("caconv puts the third variable and later ones into the columns of others."),
    "caconv",
)
def third_variable(scene: Scene) -> None:
    """R starts a variable's columns after as many as the variable before it has levels."""
    right = np.asarray(scene.rerun(to="ind"), dtype=float)
    ones = np.nonzero(right)[1]
    n_variables = pd.DataFrame(scene.arguments["x"]).shape[1]
    if len(ones) != len(right) * n_variables:
        return
    columns = ones.reshape(len(right), n_variables)
    starts = columns.min(axis=0)
    wrong = np.zeros_like(right)
    np.put_along_axis(wrong, columns - starts + np.diff(starts, prepend=0), 1, axis=1)
    if np.array_equal(scene[""], right):
        scene.expect("", wrong)
    elif np.array_equal(scene[""], right.T @ right):
        scene.expect("", wrong.T @ wrong)
