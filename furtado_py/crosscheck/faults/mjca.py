"""The faults of the ca package's multiple analysis."""

import numpy as np

from furtado_py._display.language import translator
from furtado_py.crosscheck.comparison.fields import Field, numbers_in
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault
from furtado_py.r._ca.design import MjcaDesign, arrange

_ = translator("en")


def _design(scene: Scene) -> MjcaDesign:
    given = scene.arguments
    return arrange(given["obj"], given["supcol"], given["subsetcat"], given["ps"])


def _indicator(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """The indicator matrix of all the active categories, and the variable of each column."""
    design = _design(scene)
    size = design.n_active_categories
    indicator = scene.rerun(reti=True, lambda_="Burt").indmat[list(design.names[:size])]
    return indicator.to_numpy(dtype=float), design.variable_of[:size]


def _shares(squares: np.ndarray) -> np.ndarray:
    return squares / squares.sum(axis=1, keepdims=True)


def _is_passive(scene: Scene) -> np.ndarray:
    return np.isnan(scene["colmass"].ravel())


@fault(
    "mjca-row-distances",
    _("mjca's rowdist and rowinertia are not chi-square distances and inertias."),
    "mjca",
    is_warned=False,
)
def row_distances(scene: Scene) -> None:
    """R sums the squared residuals without dividing them by the expected values."""
    if scene.value.lambda_ != "indicator":
        return
    indicator = _indicator(scene)[0]
    shares, margin = indicator / indicator.sum(), indicator.sum(axis=1) @ indicator
    masses = shares.sum(axis=1)
    inertias = ((shares - np.outer(masses, margin / margin.sum())) ** 2).sum(axis=1)
    scene.expect("rowinertia", inertias)
    scene.expect("rowdist", np.sqrt(inertias / np.where(masses > 0, masses, np.nan)))


@fault(
    "mjca-incomplete-rows",
    _("mjca's formulas for individuals and for pairs of variables need complete answers."),
    "mjca",
    is_warned=False,
)
def incomplete_rows(scene: Scene) -> None:
    """R places no incomplete row, and takes each block of the Burt matrix by its own margins."""
    if not any(variable.has_missing for variable in _design(scene).active.variables):
        return
    indicator, variable_of = _indicator(scene)
    count = variable_of.max() + 1
    if scene.value.lambda_ == "indicator":
        scene.expect("rowcor", _shares(scene["rowpcoord"] ** 2))
        for name in ("rowcoord", "rowpcoord", "rowctr", "rowcor"):
            scene.expect_rows(name, indicator.sum(axis=1) < count, np.nan)
    blocks = [indicator[:, variable_of == k] for k in range(count)]
    inertias = [[_inertia(first.T @ second) for second in blocks] for first in blocks]
    scene.expect("subinertia", np.array(inertias) / count**2)


def _inertia(table: np.ndarray) -> float:
    expected = np.outer(table.sum(axis=1), table.sum(axis=0))
    return float((table**2 / np.where(expected > 0, expected, np.nan)).sum() - 1)


@fault(
    "mjca-incomplete-inertias",
    _("With missing answers, mjca's adjusted inertias are not those of its principal coordinates."),
    "mjca",
)
def incomplete_inertias(scene: Scene) -> None:
    """R uses Greenacre's formulas, which hold for complete answers only."""
    burt = scene.rerun(lambda_="Burt")
    q, size = len(burt.subinertia), np.count_nonzero(~_is_passive(scene))
    values = q / (q - 1) * (burt.sv[burt.sv >= 1 / q] - 1 / q)
    total = q / (q - 1) * (burt.inertia_t - (size - q) / q**2)
    scene.expect("sv", values)
    scene.expect("inertia.t", total)
    scene.expect("inertia.e", values**2 / total)
    scene.expect("nd.max", len(values))
    # R may have coordinates on one more axis than it has inertias for.
    if numbers_in(scene.theirs, "colpcoord").shape[1] == scene["colpcoord"].shape[1] + 1:
        for name in ("rowcoord", "rowpcoord", "colcoord", "colpcoord", "colctr", "colcor"):
            scene.expect_noise_axes(name, 1, axis=1)


@fault(
    "mjca-subset-inertias",
    _("With subsetcat, mjca reports the inertias of the whole analysis."),
    "mjca",
)
def subset_inertias(scene: Scene) -> None:
    whole = scene.rerun(subsetcat=None)
    count = len(numbers_in(scene.theirs, "sv"))
    count = count if count >= len(scene["sv"]) else len(whole.sv)
    for name in ("sv", "inertia.e"):
        scene.expect(name, Field(whole[name][:count, None]))
    for name in ("inertia.t", "inertia.et", "subinertia"):
        scene.expect(name, np.asarray(whole[name]))


@fault(
    "mjca-burt-scaling",
    _("mjca gives supplementary categories the Burt scaling in an indicator analysis."),
    "mjca",
)
def burt_scaling(scene: Scene) -> None:
    burt, is_passive = scene.rerun(lambda_="Burt"), _is_passive(scene)
    for name in ("colpcoord", "colcor"):
        scene.expect_rows(name, is_passive, burt[name][is_passive])


@fault(
    "mjca-squared-scaling",
    _("In a joint analysis, mjca divides the coordinates of supplementary categories by sv twice."),
    "mjca",
)
def squared_scaling(scene: Scene) -> None:
    is_passive = _is_passive(scene)
    scene.expect_rows("colcoord", is_passive, scene["colcoord"][is_passive] / scene["sv"].T)


@fault(
    "mjca-wrong-axis",
    _("Where an adjusted squared correlation exceeds 1, mjca reports 1 on the first axis."),
    "mjca",
)
def wrong_axis(scene: Scene) -> None:
    cosines = scene["colcor"]
    scene.expect_rows("colcor", (cosines[:, 1:] == 1).any(axis=1), np.eye(1, cosines.shape[1]))


_NOT_LAST = _("mjca takes supplementary variables for the last ones, and misplaces them or fails.")


@error_of_r("mjca-not-last", _NOT_LAST, "mjca")
def not_last_error(scene: Scene) -> bool:
    return True


@fault("mjca-not-last", _NOT_LAST, "mjca")
def not_last(scene: Scene) -> None:
    """R takes their profiles from the first columns of the Burt matrix, whatever these are."""
    if "colsup" not in scene.theirs or scene.value.lambda_ == "JCA":
        return
    is_passive = _is_passive(scene)
    was_passive = np.isin(np.arange(len(is_passive)) + 1, scene.theirs["colsup"].values)
    if scene.value.lambda_ == "indicator":
        _misplace_individuals(scene, int(was_passive.argmax()))
        return
    as_given = np.argsort(np.argsort(was_passive, kind="stable"))
    counts = scene["Burt"][np.ix_(is_passive, as_given[: np.count_nonzero(~is_passive)])]
    principal = counts / counts.sum(axis=1, keepdims=True) @ scene["colcoord"][~is_passive]
    scene.expect_rows("colpcoord", is_passive, principal)
    scene.expect_rows("colcoord", is_passive, principal / scene["sv"].T)
    scene.expect_rows("colcor", is_passive, _shares(principal**2))


def _misplace_individuals(scene: Scene, start: int) -> None:
    """R numbers the categories after a supplementary variable as if it alone came before them."""
    indicator, is_passive = _indicator(scene)[0], _is_passive(scene)
    standard = scene["colcoord"][~is_passive]
    places = np.arange(indicator.shape[1])
    places[start:] += np.count_nonzero(is_passive) - start
    if places.max() < len(standard):
        principal = indicator @ standard[places] / len(scene["subinertia"])
        coordinates = principal / scene["sv"].T[:, : principal.shape[1]]
        scene.expect("rowpcoord", principal)
        scene.expect("rowcoord", coordinates)
        scene.expect("rowctr", scene["rowmass"] * coordinates**2)
        scene.expect("rowcor", _shares(principal**2))


@error_of_r(
    "mjca-one-axis",
    _("mjca fails where at most one eigenvalue is above 1/Q."),
    "mjca",
    is_warned=False,
)
def one_axis(scene: Scene) -> bool:
    fit = scene.value
    return fit.lambda_ in ("adjusted", "JCA") and (len(fit.sv) <= 1 or fit.nd == 1)


@error_of_r(
    "mjca-subset-with-supplementary",
    _("mjca fails on a subset with supplementary variables."),
    "mjca",
    is_warned=False,
)
def subset_with_supplementary(scene: Scene) -> bool:
    return scene.value.subsetcol is not None and bool(_is_passive(scene).any())
