"""The faults of yacca, candisc and factoextra."""

import numpy as np

from furtado_py._display.language import translator
from furtado_py.crosscheck.faults.proof import Scene, fault

_ = translator("en")
_OF_CA = ("get_ca", "get_ca_row", "get_ca_col")
_OF_PCA = ("get_pca", "get_pca_var", "get_pca_ind")
_RAO = ("statistic", "parameter", "p.value", "approx F", "denDF", "Pr(> F)")


@fault(
    "rao-zero-exponent", _("R's last F is NaN where Rao's exponent is 0/0."), "F.test.cca", "Wilks"
)
def zero_exponent(scene: Scene) -> None:
    for name in scene.ours.keys() & set(_RAO):
        values = scene[name]
        values[-1, -1] = np.nan
        scene.expect(name, values)


@fault(
    "candisc-recycled-redundancy",
    _("candisc's redundancy recycles the loadings of the kept pairs."),
    "redundancy",
)
def recycled_redundancy(scene: Scene) -> None:
    squares = scene.arguments["object"].cancor ** 2
    for side in "XY":
        kept = scene[f"{side}can.redun"].ravel()
        shares = np.resize(kept / squares[: len(kept)], len(squares)) * squares
        scene.expect(f"{side}can.redun", shares)
        scene.expect(f"{side}.redun", shares.sum())


@fault(
    "factoextra-mjca-shares",
    _("For mjca, factoextra lists shares of inertia as the eigenvalues."),
    "get_eigenvalue",
    "get_eig",
)
def mjca_shares(scene: Scene) -> None:
    shares = scene.arguments["X"].inertia_e
    for name in list(scene.ours):
        values = scene[name]
        if shares is not None and values.shape == (len(shares), 3):
            scene.expect(name, np.column_stack([shares, values[:, 1:]]))


@fault(
    "factoextra-unscaled-correlations",
    _("For variables that were not scaled, factoextra gives covariances as correlations."),
    *_OF_PCA,
)
def unscaled_correlations(scene: Scene) -> None:
    scene.expect("cor", scene["coord"])
    scene.expect("cos2", scene["coord"] ** 2)


@fault(
    "factoextra-recycled-axes",
    _("With fewer axes than there are, factoextra takes the wrong singular values or distances."),
    *_OF_CA,
    *_OF_PCA,
)
def recycled_axes(scene: Scene) -> None:
    """R recycles the whole vector of singular values along the rows of the kept columns."""
    result = scene.arguments.get("res_ca") or scene.arguments["res_pca"]
    every = np.asarray(result["sv" if "sv" in result else "sdev"])
    ours = scene["coord"]
    if "sv" not in result and "cor" not in scene.ours:
        scene.expect("cos2", ours**2 / (ours**2).sum(axis=1, keepdims=True))
        return
    dealt = np.resize(every, ours.shape)
    theirs = ours / every[: ours.shape[1]] * dealt
    scene.expect("coord", theirs)
    if "sv" in result:
        scene.expect("cos2", scene["cos2"] * (theirs / ours) ** 2)
    else:
        scene.expect("cor", theirs)
        scene.expect("cos2", theirs**2)
        scene.expect("contrib", 100 * theirs**2 / (theirs**2).sum(axis=0))
