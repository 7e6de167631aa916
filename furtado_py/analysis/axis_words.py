"""What an axis opposes, in words and in tables."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import PrintsAsSummary, Section, Summary
from furtado_py._inputs.kinds import Label
from furtado_py.analysis.points import ActivePoints
from furtado_py.analysis.wording import listed
from furtado_py.errors import InputError, check_count

NAMED_POINTS = 5


@dataclass(frozen=True, eq=False, repr=False)
class AxisDescription(PrintsAsSummary):
    """What one axis opposes. It prints as its ``summary()``."""

    axis: int
    percent: float

    def sentences(self, lang: str = "en") -> list[str]:
        """The axis in words, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        head = _("Axis {k} has {share:.1f}% of the inertia.")
        return [head.format(k=self.axis, share=self.percent), *self._sentences(_)]

    def summary(self, lang: str = "en") -> Summary:
        """The sentences and the tables, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        title = _("Axis {k}").format(k=self.axis)
        sections = (replace(own, title=f"{title}: {own.title}") for own in self._sections(_))
        return Summary(title, tuple(sections), (" ".join(self.sentences(lang)),))

    @abstractmethod
    def _sentences(self, _: Translate) -> list[str]: ...

    @abstractmethod
    def _sections(self, _: Translate) -> list[Section]: ...


def checked_axis(axis: int, available: int) -> int:
    if not available:
        raise InputError("This fit has no axis to describe.")
    return check_count("axis", axis, most=available)


def on_one_axis(points: ActivePoints, axis: int) -> pd.DataFrame:
    fields = {
        "coordinate": points.principal,
        "contribution": points.contributions,
        "cos2": points.cos2,
    }
    return pd.DataFrame({k: table[axis].to_numpy() for k, table in fields.items()}, points.labels)


def poles(points: pd.DataFrame) -> tuple[tuple[Label, ...], tuple[Label, ...]]:
    """The points of each side that contribute more than the average, the largest first.

    This is the rule of Le Roux and Rouanet (2010). ``points`` is a table of `on_one_axis`.
    """
    large = points[points["contribution"] >= (1 - 1e-9) / len(points)]
    large = large.iloc[np.argsort(-large["contribution"].round(12).to_numpy(), kind="stable")]
    negative, positive = large["coordinate"] < 0, large["coordinate"] > 0
    return tuple(large.index[negative]), tuple(large.index[positive])


def opposition(
    sides: tuple[tuple[Label, ...], tuple[Label, ...]], _: Translate, among: pd.Index | None = None
) -> str:
    """The end of a sentence that says what stands against what."""
    negative, positive = (listed(side[:NAMED_POINTS], among) for side in sides)
    if negative and positive:
        words = _("opposes {negative} on the negative side to {positive} on the positive side.")
    elif negative:
        words = _("sets {negative}, on the negative side, apart from the rest.")
    else:
        words = _("sets {positive}, on the positive side, apart from the rest.")
    return words.format(negative=negative, positive=positive)


def descending(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.sort_values(column, ascending=False, kind="stable")
