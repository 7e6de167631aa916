"""The cautions that simple and multiple correspondence analysis share."""

from collections.abc import Iterator

from furtado_py._core.ties import tied_runs
from furtado_py._core.types import Floats
from furtado_py._display.cautions import Caution
from furtado_py._display.language import Translate
from furtado_py._inputs.kinds import Label

MAP_AXES = 2
FULL_INERTIA = 1 - 1e-10


def tied_axes(values: Floats, errors: Floats, keep: int, _: Translate) -> Iterator[Caution]:
    """Ties that touch the map, among the first ``keep`` singular values and the next one."""
    for run in tied_runs(values[: keep + 1], errors[: keep + 1]):
        if run.start >= MAP_AXES:
            break
        if len(run) == 2:
            text = _("Nearly tied: axes {first} and {last} define only their plane.")
        else:
            text = _("Nearly tied: axes {first} to {last} define only the space that they span.")
        advice = _("Read the map as a whole: in another sample its axes could turn or swap.")
        if run.stop > MAP_AXES:
            advice = _("Look at axis 3 too: in another sample it could take a place on the map.")
        axes = tuple(position + 1 for position in run)
        yield Caution("nearly_tied", text.format(first=axes[0], last=axes[-1]), advice, axes)


def separate_group(names: str, labels: tuple[Label, ...], share: float, _: Translate) -> Caution:
    text = _(
        "A separate group: {names}, with {share:.3g}% of the counts, never occur with the rest. "
        "An axis of inertia 1 shows nothing else."
    ).format(names=names, share=100 * share)
    advice = _("Check that they are data, and leave them out or analyse them apart.")
    return Caution("separate_group", text, advice, labels, {"share": share})
