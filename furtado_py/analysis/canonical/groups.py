"""One canonical analysis for each group of rows."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from furtado_py._display.language import translator
from furtado_py._display.summary import Summary
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.canonical.summary import left_out, set_aside, summarize_groups

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class CanonicalGroups(Mapping[Hashable, CanonicalFit]):
    """The result of ``canonical_correlation(..., by=...)``: a mapping from each group to its fit.

    ``pooled`` is the fit of all rows together, and ``groups`` the group of each of its rows (None
    with ``keep_data=False``). Where the groups' means differ, the pooled pairs may describe that
    difference and reverse what holds within every group: Simpson's paradox (Simpson 1951).

    Examples
    --------
    >>> import furtado_py as fp
    >>> penguins = fp.datasets.penguins().dropna(subset="body_mass_g")
    >>> bill, body = ["bill_length_mm", "bill_depth_mm"], ["flipper_length_mm", "body_mass_g"]
    >>> fits = fp.canonical_correlation(bill, body, data=penguins, by="species")
    >>> fits.correlations[1].round(2).to_dict()
    {'Adelie': 0.68, 'Chinstrap': 0.67, 'Gentoo': 0.83}
    """

    by: str
    pooled: CanonicalFit
    _fits: dict[Hashable, CanonicalFit]
    groups: pd.Series | None

    def __getitem__(self, group: Hashable) -> CanonicalFit:
        return self._fits[group]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._fits)

    def __len__(self) -> int:
        return len(self._fits)

    @property
    def correlations(self) -> pd.DataFrame:
        """A row for each group, and a column for each pair."""
        rows = [fit.correlations for fit in self.values()]
        return pd.DataFrame(rows, pd.Index(list(self), name=self.by))

    def orient(self, variable: Hashable) -> "CanonicalGroups":
        """New fits in which ``variable`` loads positively, as `CanonicalFit.orient`."""
        pooled = self.pooled.orient(variable)
        fits = {
            group: fit.orient(variable) if variable in fit._names else fit
            for group, fit in self.items()
        }
        return replace(self, pooled=pooled, _fits=fits)

    def left_out(self, lang: str = "en") -> list[str]:
        """The rows and columns left out, as sentences."""
        _ = translator(lang)
        everywhere = set_aside(self.pooled, lang)
        return left_out(self.pooled, lang) + [
            _("In the group {group}: {notice}").format(group=group, notice=notice)
            for group, fit in self.items()
            for notice in set_aside(fit, lang)
            if notice not in everywhere
        ]

    def notes(self, lang: str = "en") -> tuple[str, ...]:
        """What was left out or adjusted for, as sentences."""
        return tuple(dict.fromkeys([*self.left_out(lang), *self.pooled.notes(lang)]))

    def summary(self, lang: str = "en") -> Summary:
        """The groups' correlations, tests and first loadings, beside the pooled ones."""
        return summarize_groups(self, lang)

    def plot(
        self, kind: str = "scores", *, ax: "Axes | None" = None, lang: str = "en", **options: Any
    ) -> "Axes":
        """The figures of `CanonicalFit.plot` for the pooled fit, with the groups told apart."""
        from furtado_py.analysis.canonical.figures import draw_groups

        return draw_groups(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        return f"CanonicalGroups, with the correlations\n{self.correlations}"
