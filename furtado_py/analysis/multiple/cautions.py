"""The reasons not to trust a multiple correspondence analysis."""

from collections.abc import Iterator

import numpy as np

from furtado_py._core.correspondence.blocks import smallest_block
from furtado_py._display.cautions import Caution
from furtado_py._display.language import Translate, translator
from furtado_py.analysis.axis_cautions import FULL_INERTIA, MAP_AXES, separate_group, tied_axes
from furtado_py.analysis.multiple.tables import MultipleTables
from furtado_py.analysis.wording import listed

RARE_SHARE = 0.05
INDIVIDUALS_PER_CATEGORY = 5
FEW_MISSING = 0.15
MISSING_CONTRIBUTION = 1 / 3
LEADING_AXES = 5


def cautions_of(fit: MultipleTables, lang: str = "en") -> list[Caution]:
    """The reasons not to trust this fit, each with what to do next.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island", "sex"]])
    >>> [caution.key for caution in fit.cautions()]
    ['rare_categories', 'low_percentages']
    """
    checks = (_separate_group, _joint, _missing_axes, _rare, _small_sample, _ties, _percentages)
    return [caution for check in checks for caution in check(fit, translator(lang))]


def _separate_group(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    if len(fit.variables) > 1 and (fit._method_fit.spectrum[:1] ** 2 > FULL_INERTIA).any():
        table = fit._data.active.indicator.weighted(None) if fit._burt is None else fit._burt
        group = fit.frequencies[smallest_block(table)[1]]
        if 0 < len(group) < len(fit.frequencies):
            share = float(group.sum() / fit.frequencies.sum())
            yield separate_group(listed(group.index), tuple(group.index), share, _)


def _joint(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    advice = _("Compare the map with that of Greenacre's correction, or fit fewer axes.")
    if held := tuple(fit.at_bound):
        text = _(
            "At its bound: the joint analysis would give {names} more inertia than it has, so its "
            "categories lie as far out as they may."
        )
        yield Caution("at_bound", text.format(names=listed(held)), advice, held)
    if not fit._method_fit.converged:
        text = _("No convergence: the joint analysis did not settle, so its axes are unreliable.")
        yield Caution("no_convergence", text, advice)


def _missing_axes(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    """The axes of the map, and the leading ones worth keeping, that rare missing answers make."""
    axes, is_missing = fit._method_fit.axes, fit._levels.stands_for_missing
    few = np.flatnonzero((is_missing & (axes.means.counts <= FEW_MISSING * fit.n))[axes.kept])
    leading = min(max(fit.axes_to_keep(), MAP_AXES), LEADING_AXES)
    for axis, shares in enumerate(axes.categories.first(leading).contributions[few].T, 1):
        if shares.sum() > MISSING_CONTRIBUTION:
            order = np.argsort(-shares, kind="stable")
            labels = tuple(fit.categories.labels[few[order[shares[order] > shares.max() / 10]]])
            text = _("A few missing answers make axis {k}: {share:.0%} of it comes from {names}.")
            yield Caution(
                "missing_axis",
                text.format(k=axis, share=shares.sum(), names=listed(labels)),
                _("Exclude the category NA, or leave out those individuals."),
                labels,
                {"axis": axis, "contribution": float(shares.sum())},
            )


def _rare(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    counts = fit.categories.counts
    if rare := tuple(counts.index[counts < RARE_SHARE * fit.n]):
        text = _("Rare categories: under {share:.0%} of the individuals chose {names}.")
        advice = _(
            "Such a category lies far out and can make an axis of its own: consider merging or "
            "excluding it."
        )
        text = text.format(share=RARE_SHARE, names=listed(rare))
        yield Caution("rare_categories", text, advice, rare)


def _small_sample(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    values = {"n": fit.effective_n, "count": len(fit.categories)}
    if values["n"] < INDIVIDUALS_PER_CATEGORY * values["count"]:
        text = _("Small sample: n = {n:.0f} for {count} categories.").format(**values)
        advice = _("The map would change much in another sample: read only its broad pattern.")
        yield Caution("small_sample", text, advice, values=values)


def _ties(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    values, q = fit._method_fit.spectrum, len(fit.variables)
    # The standard error of √λ, as for the first component of Q equally correlated normal variables.
    # Without a sample size, only exact ties are known.
    errors = np.nan_to_num(
        values * (1 - values**2) * np.sqrt(q / max(q - 1, 1) / 2 / fit.effective_n)
    )
    # Unrelated variables reach this by chance (Marchenko and Pastur 1967): below it is noise.
    dimensions = len(fit._method_fit.axes.means.counts) - q
    chance = (1 + np.nan_to_num(np.sqrt(dimensions / fit.effective_n))) / np.sqrt(q)
    return tied_axes(values, errors, int((values > chance).sum()), _)


def _percentages(fit: MultipleTables, _: Translate) -> Iterator[Caution]:
    if fit.inertias.empty:
        return
    if fit.method == "indicator":
        text = _("Low percentages: the indicator matrix understates how much the map shows.")
        advice = _("Greenacre's correction gives more realistic ones.")
        yield Caution("low_percentages", text, advice)
    elif fit.method in ("burt", "benzecri"):
        text = _("Optimistic percentages: this method tends to overstate how much the map shows.")
        advice = _("Compare them with those of Greenacre's correction.")
        yield Caution("optimistic_percentages", text, advice)
