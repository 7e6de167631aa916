"""The faults of FactoMineR's CA, MCA and dimdesc."""

from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._display.language import translator
from furtado_py._inputs.frames import as_frame
from furtado_py.crosscheck.comparison.fields import numbers_in
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault
from furtado_py.r._positions import positions

_ = translator("en")
_TINY_WEIGHT_ERROR = 1e-5
"""An excluded column weighs 1e-15, whose root magnifies the rounding in the singular vectors."""


def _split(scene: Scene, passive_rows: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The supplementary factors: on the active rows, and on all."""
    frame = as_frame(scene.arguments["X"], "X")
    factors = frame.iloc[:, positions(scene.arguments["quali_sup"], frame.columns, "quali_sup")]
    passive = positions(scene.arguments[passive_rows], frame.index, passive_rows)
    return factors.iloc[np.setdiff1d(np.arange(len(frame)), passive)], factors


def _category_counts(scene: Scene) -> np.ndarray:
    """For each supplementary category of a CA, the sum of its rows without their weights."""
    table, sums = np.asarray(scene.value.call.X, dtype=float), {}
    for name, factor in _split(scene, "row_sup")[0].items():
        levels = factor.astype(object).fillna("NA").to_numpy()
        for level in pd.unique(levels) if len(levels) == len(table) else ():
            sums[f"{name}.{level}"] = table[levels == level].sum(axis=0)
    unknown = np.full(table.shape[1], np.nan)
    return np.array([sums.get(name, unknown) for name in scene.value.quali_sup.coord.index])


def _v_test_factors(scene: Scene, part: str) -> np.ndarray:
    """For each category, the ratio of its v-tests to its coordinates."""
    coordinates, tests = scene[f"{part}$coord"], scene[f"{part}$v.test"]
    return np.linalg.norm(tests, axis=1)[:, None] / np.linalg.norm(coordinates, axis=1)[:, None]


@fault(
    "CA-weighted-quali-sup",
    _("With row.w or excl, CA puts a supplementary category off the weighted mean of its rows."),
    "CA",
)
def weighted_categories(scene: Scene) -> None:
    """R ignores the weights, and lets an excluded column count with almost no mass."""
    counts, masses = _category_counts(scene), scene["call$marge.col"].T
    profiles = counts / counts.sum(axis=1, keepdims=True)
    coordinates = profiles @ scene["svd$V"]
    distances = ((profiles - masses) ** 2 / np.maximum(masses, 1e-300)).sum(axis=1, keepdims=True)
    scene.expect("quali.sup$v.test", coordinates * _v_test_factors(scene, "quali.sup"))
    scene.expect("quali.sup$coord", coordinates)
    scene.expect("quali.sup$cos2", coordinates**2 / distances)
    theirs = numbers_in(scene.theirs, "quali.sup$cos2")
    if not masses.all() and theirs.shape == coordinates.shape:
        scene.expect_noise("quali.sup$cos2", (np.abs(theirs) < 1e-9) & (distances > 1e9))
        # R's coordinates use the excluded column's row of svd$V, and so share its error.
        scene.expect_within(("quali.sup$coord", "quali.sup$v.test"), _TINY_WEIGHT_ERROR)


@fault(
    "CA-no-sample-size",
    _("On a table of proportions, CA gives the v-tests of a single observation."),
    "CA",
)
def no_sample_size(scene: Scene) -> None:
    sizes = _category_counts(scene).sum(axis=1, keepdims=True)
    scene.expect("quali.sup$v.test", scene["quali.sup$coord"] * np.sqrt(sizes))


@fault(
    "CA-missing-quali-sup",
    _("CA leaves out the missing values of a supplementary factor, and gives it no tests."),
    "CA",
)
def missing_category(scene: Scene) -> None:
    is_incomplete = _split(scene, "row_sup")[0].isna().any()
    names = [str(name) for name in scene.value.quali_sup.coord.index]
    starts = tuple(f"{name}." for name in is_incomplete.index[is_incomplete])
    scene.expect_rows("quali.sup$v.test", [name.startswith(starts) for name in names], np.nan)
    if np.isnan(numbers_in(scene.theirs, "quali.sup$eta2")).any():  # FactoMineR 2.14 gives it
        scene.expect_rows("quali.sup$eta2", is_incomplete, np.nan)
    kept = [k for k, name in enumerate(names) if name not in {f"{start}NA" for start in starts}]
    for name in ("quali.sup$coord", "quali.sup$cos2", "quali.sup$v.test"):
        scene.expect(name, scene.ours[name].take(kept, 0))


@fault(
    "MCA-excl-as-names", _("MCA mistakes the positions in excl for the names of categories."), "MCA"
)
def positions_as_names(scene: Scene) -> None:
    names = {f"{number:.0f}" for number in np.ravel(scene.arguments["excl"])}
    namesakes = [name for name in scene.value.call.marge_col.index if name in names]
    scene.expect_result(scene.rerun(excl=namesakes))


@fault(
    "MCA-no-sample-size",
    _("With weights that sum to 1 or less, MCA gives the v-tests of a single individual."),
    "MCA",
)
def weights_without_size(scene: Scene) -> None:
    """Our factor is √(m (n − 1) / (1 − m)) for a share m, and R's is the root of m's weight."""
    n, total = len(scene["ind$coord"]), np.sum(scene.arguments["row_w"])
    for part in ("var", "quali.sup", "excl"):
        if f"{part}$v.test" in scene.ours:
            squares = _v_test_factors(scene, part) ** 2
            weights = total * squares / (n - 1 + squares)
            scene.expect(f"{part}$v.test", scene[f"{part}$coord"] * np.sqrt(weights))


@fault(
    "MCA-unused-quali-sup",
    _("MCA gives no eta2 for a factor with a level that only supplementary individuals chose."),
    "MCA",
)
def unused_level(scene: Scene) -> None:
    active, every = _split(scene, "ind_sup")
    has_unused = active.nunique(dropna=False) < every.nunique(dropna=False)
    scene.expect_rows("quali.sup$eta2", has_unused, np.nan)


@fault(
    "factominer-tiny-weight",
    _("FactoMineR excludes a category by giving it a tiny weight, which costs digits."),
    "CA",
    "MCA",
    is_warned=False,
)
def tiny_weight(scene: Scene) -> None:
    if not scene["call$marge.col"].all():
        scene.expect_within(("excl$*", "svd$V", "col$coord", "col$cos2"), _TINY_WEIGHT_ERROR)


@error_of_r(
    "factominer-one-axis",
    _("FactoMineR's summary fails on a result with one axis."),
    "summary(CA)",
    "summary(MCA)",
    is_warned=False,
)
def one_axis(scene: Scene) -> bool:
    return scene.arguments["object"].svd.V.shape[1] == 1


@fault("dimdesc-weights", _("dimdesc ignores the weights of an MCA."), "dimdesc")
def ignored_weights(scene: Scene) -> None:
    """R describes the weighted analysis's coordinates as if all individuals weighed the same."""
    fit = scene.arguments["res"]
    coordinates = np.asarray(fit.ind.coord)
    spreads, equal = coordinates.std(axis=0), np.ones(len(coordinates))
    svd = replace(fit.svd, U=(coordinates - coordinates.mean(axis=0)) / spreads, vs=spreads)
    call = replace(fit.call, row_w=equal, marge_row=pd.Series(equal / len(equal)))
    scene.expect_result(scene.rerun(res=replace(fit, svd=svd, call=call)))


@error_of_r(
    "dimdesc-supplementary-points",
    _("dimdesc fails on a CA with supplementary rows or columns."),
    "dimdesc",
    is_warned=False,
)
def supplementary_points(scene: Scene) -> bool:
    return any(name in scene.arguments["res"] for name in ("row.sup", "col.sup"))
