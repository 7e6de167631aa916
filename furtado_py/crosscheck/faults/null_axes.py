"""Rounding noise that R's correspondence analyses report as if it were a result."""

import numpy as np

from furtado_py._display.language import translator
from furtado_py.crosscheck.comparison.axes import NULL
from furtado_py.crosscheck.comparison.fields import Field, numbers_in
from furtado_py.crosscheck.faults.proof import Scene, fault
from furtado_py.crosscheck.table import axes_of

_ = translator("en")
_ANALYSES = ("ca", "mjca", "CA", "MCA")


@fault(
    "null-axes",
    _("R reports axes that have no inertia, and fills them with rounding noise."),
    *_ANALYSES,
)
def null_axes(scene: Scene) -> None:
    """R's leading axes are ours, and those after them have no inertia."""
    axes = axes_of(scene.twin)
    if axes.spectrum not in scene.theirs:
        return
    real = int(np.count_nonzero(scene[axes.spectrum]))
    if not _is_null(scene.theirs[axes.spectrum], real):
        return
    if "rowcor" in scene.ours and not scene.ours["rowcor"].is_blank:
        _spread_over_noise(scene, real)
    for name in scene.ours.keys() & scene.theirs.keys():
        mine, other = scene.ours[name], scene.theirs[name]
        if axes.has_columns(name) and other.is_vector and not mine.is_vector:
            other = other.transposed() if len(mine.values) == 1 else other
        if axes.has_columns(name) and other.values.shape[1] > mine.values.shape[1] == real:
            scene.expect_noise_axes(name, other.values.shape[1] - real, axis=1)
        elif axes.has_rows(name) and len(other.values) > len(mine.values) and _is_null(other, real):
            scene.expect_noise_axes(name, len(other.values) - len(mine.values), axis=0)
    if "nd.max" in scene.ours:
        scene.expect("nd.max", len(scene.theirs[axes.spectrum].values))
    if "eig" in scene.ours and not real:  # noise as percentages of noise
        scene.expect_noise("eig", [False, True, True])


def _spread_over_noise(scene: Scene, real: int) -> None:
    """mjca divides an individual's squares by their sum over all its axes, the null ones too."""
    squares, theirs = scene["rowpcoord"] ** 2, numbers_in(scene.theirs, "rowpcoord")
    if len(theirs) == len(squares):
        noise = (theirs[:, real:] ** 2).sum(axis=1, keepdims=True)
        scene.expect("rowcor", squares / (squares.sum(axis=1, keepdims=True) + noise))


def _is_null(field: Field, first: int) -> bool:
    """NaN is the root of an eigenvalue that rounding has made negative."""
    return not field.has_text and not (np.abs(field.values[first:, 0]) > NULL).any()


@fault(
    "central-cosines",
    _("R gives rounding noise as the squared cosines of a point at the centre."),
    *_ANALYSES,
    is_warned=False,
)
def central_cosines(scene: Scene) -> None:
    """A point at the centre has no direction, so its squared cosines are 0/0."""
    names = {"colcor": "colpcoord", "rowcor": "rowpcoord"}
    names |= {name: name.replace("cos2", "coord") for name in scene.ours if "cos2" in name}
    for name in names.keys() & scene.ours.keys():
        is_central = np.abs(scene[names[name]]).max(axis=1, initial=0.0) < 1e-10
        if len(is_central) == len(scene[name]):
            scene.expect_noise(name, is_central[:, None])
