"""The faults of base R and of expm."""

import numpy as np

from furtado_py._display.language import translator
from furtado_py.crosscheck.faults.proof import Scene, error_of_r, fault

_ = translator("en")


@fault(
    "eigen-small-as-symmetric",
    _("eigen takes a matrix of tiny entries for symmetric, and reads its lower triangle only."),
    "eigen",
)
def small_as_symmetric(scene: Scene) -> None:
    scene.expect_result(scene.rerun(symmetric=True))


@error_of_r("solve-mixed-units", _("solve refuses a matrix in mixed units as singular."), "solve")
def mixed_units(scene: Scene) -> bool:
    return True


@fault(
    "ill-conditioned-system",
    _("solve loses digits on so ill-conditioned a matrix, as any solver does, ours too."),
    "solve",
    is_warned=False,
)
def ill_conditioned(scene: Scene) -> None:
    """Any stable solver may be off by the rounding times the condition of the scaled matrix."""
    matrix = np.atleast_2d(np.asarray(scene.arguments["a"], dtype=float))
    matrix = matrix / np.abs(matrix).max(axis=0)
    condition = np.linalg.cond(matrix / np.abs(matrix).max(axis=1, keepdims=True))
    scene.expect_within(("",), min(0.01, 10 * np.finfo(float).eps * condition))


@error_of_r("sqrtm-singular", _("sqrtm fails on a singular matrix."), "sqrtm", is_warned=False)
def singular_root(scene: Scene) -> bool:
    return bool(np.linalg.matrix_rank(scene[""]) < len(scene[""]))
