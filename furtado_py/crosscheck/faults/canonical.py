"""The faults of cancor, and of the CCA and CCP packages."""

import numpy as np
import pandas as pd
from scipy import special

from furtado_py._display.language import translator
from furtado_py._inputs.numeric import numeric_block
from furtado_py.crosscheck.comparison.fields import numbers_in
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault

_ = translator("en")
_EPSILON = float(np.finfo(float).eps)


def _sets(scene: Scene) -> list[np.ndarray]:
    names = ("x", "y") if scene.twin.name == "cancor" else ("X", "Y")
    return [numeric_block(scene.arguments[name], name).values for name in names]


def _spreads(block: np.ndarray) -> np.ndarray:
    return np.nanstd(block - np.nanmin(block, axis=0), axis=0)


@fault(
    "cancor-constant-column",
    _("cancor takes the rounding in a constant column's mean for a variable."),
    "cancor",
    is_warned=False,
)
def constant_column(scene: Scene) -> None:
    """Centring leaves a tiny constant in the column, which correlates with nothing."""
    for name, block in zip(("xcoef", "ycoef"), _sets(scene), strict=True):
        is_constant, theirs = _spreads(block) == 0, numbers_in(scene.theirs, name)
        rank = len(scene[name])
        if not is_constant.any() or theirs.shape != (rank + 1, rank + 1):
            continue
        # It gets a pair of its own, in which the other variables have no part but for rounding.
        place = min(int(is_constant.argmax()), rank)
        scene.expect(name, np.pad(np.insert(scene[name], place, 0, axis=0), [(0, 0), (0, 1)]))
        is_its_row = np.arange(rank + 1) == place
        is_unpaired = np.arange(rank + 1) >= np.count_nonzero(scene["cor"])
        scene.expect_noise(name, is_its_row[:, None] | is_unpaired)
        pairs = min(len(scene["xcoef"]), len(scene["ycoef"]))
        scene.expect("cor", np.pad(scene["cor"].ravel(), (0, pairs - len(scene["cor"]))))


@fault(
    "cancor-one-centring",
    _("cancor centres once, which loses digits where the means dwarf the spread."),
    "cancor",
    is_warned=False,
)
def one_centring(scene: Scene) -> None:
    """A mean's rounding stays in its column, and enters the cross-products squared."""
    offsets = [
        np.abs(block[0, spread > 0] / spread[spread > 0]).max(initial=0.0)
        for block in _sets(scene)
        for spread in [_spreads(block)]
    ]
    if max(offsets) > 1e9:
        scene.expect_within(("cor", "?coef"), min(0.01, 200 * (_EPSILON * max(offsets)) ** 2))


@fault(
    "cc-covariances",
    _("cc works on covariances, which doubles the digits lost to collinearity."),
    "cc",
    is_warned=False,
)
def covariances(scene: Scene) -> None:
    """The error is at most a small multiple of the rounding times the correlations' condition."""
    matrices = (pd.DataFrame(block).corr().fillna(0).to_numpy() for block in _sets(scene))
    condition = max(float(np.linalg.cond(matrix)) for matrix in matrices)
    if condition > 1e6:
        scene.expect_within(("cor", "?coef", "scores$*"), min(0.01, 100 * _EPSILON * condition))


@error_of_r(
    "cc-unequal-scales", _("cc fails on columns of very unequal scales."), "cc", is_warned=False
)
def unequal_scales(scene: Scene) -> bool:
    spreads = np.concatenate([_spreads(block) for block in _sets(scene)])
    return spreads.max() > 1e7 * spreads.min()


@fault(
    "ccp-roy-df",
    _("CCP gives Roy's F q numerator degrees of freedom, where max(p, q) is right."),
    "p.asym",
)
def roy_degrees(scene: Scene) -> None:
    """Predicted from the arguments, so that an error in our own F is not excused."""
    n, p, q = (float(np.ravel(scene.arguments[name])[0]) for name in ("N", "p", "q"))
    root = np.max(scene.arguments["rho"]) ** 2
    right = roy_test(root, n, p)
    if all(np.allclose(scene[name], right[name], rtol=1e-9, atol=0) for name in right):
        for name, value in roy_test(root, n, q).items():
            scene.expect(name, value)


def roy_test(root: float, n: float, df1: float) -> dict[str, float]:
    df2 = n - 1 - df1
    approx = root / (1 - root) * df2 / df1
    pvalue = float(special.fdtrc(df1, df2, approx))
    return {"approx": approx, "df1": df1, "df2": df2, "p.value": pvalue}


@fault(
    "ccp-lower-tail",
    _("CCP takes a p-value as 1 minus the lower tail, which loses the small ones."),
    "p.asym",
    is_warned=False,
)
def lower_tail(scene: Scene) -> None:
    """The subtraction leaves an error of a few units in the last place of 1."""
    ours, theirs = scene["p.value"], numbers_in(scene.theirs, "p.value")
    if theirs.shape == ours.shape:
        is_lost = (ours < 1e-6) & (np.abs(theirs - ours) <= 8 * _EPSILON)
        tail = special.fdtrc(scene["df1"], scene["df2"], scene["approx"])
        scene.expect_noise("p.value", is_lost & np.isclose(ours, tail, rtol=1e-9, atol=0))


@fault(
    "ccp-zero-pvalue",
    _("CCP's permutation p-value leaves out the observed data, and so can be 0."),
    "p.perm",
    is_warned=False,
)
def permutation_pvalue(scene: Scene) -> None:
    extreme, count = scene["nexcess"], len(scene["stat"])
    if np.allclose(scene["p.value"], (extreme + 1) / (count + 1), rtol=1e-12, atol=0):
        scene.expect("p.value", extreme / count)
