"""The faults of base R and of expm."""

import numpy as np

from furtado_py._display.language import translator
from furtado_py.crosscheck.faults.proof import Scene, fault

_ = translator("en")


@fault(
    "eigen-small-as-symmetric",
    ("eigen",),
    ("values", "vectors"),
    _("eigen takes a matrix of tiny entries for symmetric, and reads its lower triangle only."),
)
def small_as_symmetric(scene: Scene) -> None:
    scene.expect_result(scene.rerun(symmetric=True))


@fault("solve-mixed-units", ("solve",), (), _("solve refuses a matrix in mixed units as singular."))
def mixed_units(scene: Scene) -> None:
    scene.expect_error()


@fault(
    "ill-conditioned-system",
    ("solve",),
    ("",),
    _("solve loses digits on so ill-conditioned a matrix, as any solver does, ours too."),
    is_warned=False,
)
def ill_conditioned(scene: Scene) -> None:
    """Any stable solver may be off by the rounding times the condition of the scaled matrix."""
    matrix = np.atleast_2d(np.asarray(scene.arguments["a"], dtype=float))
    matrix = matrix / np.abs(matrix).max(axis=0)
    condition = np.linalg.cond(matrix / np.abs(matrix).max(axis=1, keepdims=True))
    scene.expect_within(("",), min(0.01, 10 * np.finfo(float).eps * condition))


@fault("sqrtm-singular", ("sqrtm",), (), _("sqrtm fails on a singular matrix."), is_warned=False)
def singular_root(scene: Scene) -> None:
    if np.linalg.matrix_rank(scene[""]) < len(scene[""]):
        scene.expect_error()
