"""The faults of R's factor analysis, discriminant analysis and k-means."""

import numpy as np

from furtado_py._core.factors import arrangement, promax_rotation, unit_rows, varimax_as_in_r
from furtado_py._display.language import translator
from furtado_py.crosscheck.comparison.fields import numbers_in
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault

_ = translator("en")


@fault(
    "varimax-stops-short",
    _("varimax stops short of the maximum of its criterion."),
    "varimax",
    "promax",
    "factanal",
)
def stops_short(scene: Scene) -> None:
    options, name = dict(scene.arguments), scene.twin.name
    undone = np.linalg.inv(scene["rotmat"])
    loadings = scene["loadings"] @ undone
    if name == "factanal":
        settings = {**(options["control"] or {}), **options}  # A control may be given on its own.
        options |= settings.get("rotate", {})
    rows = unit_rows(loadings) if options.get("normalize", True) else loadings
    rotation = varimax_as_in_r(rows, options.get("eps", 1e-5))
    if options.get("rotation", name) == "promax":
        rotation = promax_rotation(loadings, rotation, options.get("m", 4))
    if name == "factanal":
        rotation = rotation @ arrangement(loadings @ rotation)
    scene.expect("loadings", loadings @ rotation)
    scene.expect("rotmat", rotation)
    if "scores" in scene.ours:
        scene.expect("scores", scene["scores"] @ np.linalg.inv(undone @ rotation).T)


@fault(
    "factanal-oblique-scores",
    _("factanal's regression scores leave out the correlations between the factors."),
    "factanal",
)
def oblique_scores(scene: Scene) -> None:
    scene.expect("scores", scene["scores"] @ scene["rotmat"].T @ scene["rotmat"])


@fault("kmo-covariances", _("KMO takes a covariance matrix for data, and reports 0.5."), "KMO")
def covariances_as_data(scene: Scene) -> None:
    """R cannot invert the correlations of the matrix's columns, and uses them as they are."""
    for name in ("MSA", "MSAi"):
        scene.expect(name, np.full_like(scene[name], 0.5))
    for name in ("Image", "ImCov"):
        scene.expect(name, np.corrcoef(np.asarray(scene.arguments["r"], dtype=float).T))


@fault(
    "cmdscale-null-axes",
    _("cmdscale returns rounding noise for dimensions that the points do not span."),
    "cmdscale",
)
def null_axes(scene: Scene) -> None:
    name = "points" if "points" in scene.ours else ""
    points, width = scene[name], numbers_in(scene.theirs, name).shape[1]
    if points.shape[1] < width <= scene.arguments["k"]:
        scene.expect_noise_axes(name, width - points.shape[1], axis=1)


@error_of_r("lda-small-units", _("lda refuses a column in small units as constant."), "lda")
def small_units(scene: Scene) -> bool:
    return True


@fault("kmeans-stops-early", _("kmeans gives up after 10 iterations."), "kmeans")
def stops_early(scene: Scene) -> None:
    if np.size(scene.arguments["centers"]) > 1:
        for name, values in dict(scene.rerun(iter_max=10)).items():
            scene.expect(name, values)


@fault(
    "kmeans-one-cluster",
    _("For one cluster, kmeans gives rounding noise as the sum of squares between clusters."),
    "kmeans",
    is_warned=False,
)
def one_cluster(scene: Scene) -> None:
    theirs = numbers_in(scene.theirs, "betweenss")
    if len(scene["size"]) == theirs.size == 1 and abs(theirs) < 1e-12 * scene["totss"]:
        scene.expect("betweenss", theirs)
