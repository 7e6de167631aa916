"""What every labelled fit offers to the report, the command and the cross-check."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Protocol, runtime_checkable

lazy from matplotlib.axes import Axes

from furtado_py._display.cautions import Caution
from furtado_py._display.summary import Summary

type Analysis = Literal["cca", "ca", "mca"]


@runtime_checkable
class Fit(Protocol):
    """The result of a labelled analysis."""

    analysis: ClassVar[Analysis]
    """Which of the three analyses this is, as the command names it."""

    def summary(self, lang: str = "en") -> Summary:
        """The tables."""

    def notes(self, lang: str = "en") -> Sequence[str]:
        """What was left out of the data, or done to them."""

    def cautions(self, lang: str = "en") -> Sequence[Caution]:
        """The reasons not to trust the fit."""

    def plot(self, kind: str = ..., *, ax: Axes | None = None, lang: str = "en") -> Axes:
        """One figure."""
