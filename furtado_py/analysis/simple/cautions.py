"""The reasons not to trust a simple correspondence analysis."""

from collections.abc import Iterator

import numpy as np

from furtado_py._core.correspondence.blocks import smallest_block
from furtado_py._display.cautions import Caution
from furtado_py._display.language import Translate, translator
from furtado_py.analysis.axis_cautions import FULL_INERTIA, MAP_AXES, separate_group, tied_axes
from furtado_py.analysis.point_tables import named_points
from furtado_py.analysis.simple.tables import CorrespondenceTables
from furtado_py.analysis.wording import listed

SMALL_EXPECTED = 5
RARE_MASS = 0.02
DOMINANT_CONTRIBUTION = 0.25
POOR_COS2 = 0.5


def cautions_of(fit: CorrespondenceTables, lang: str = "en") -> list[Caution]:
    """The reasons not to trust this fit, each with what to do next.

    Examples
    --------
    >>> import furtado_py as fp
    >>> [caution.key for caution in fp.correspondence([[3, 1], [1, 3]]).cautions()]
    ['small_expected_counts']
    """
    checks = (_separate_group, _counts, _rare_points, _poorly_shown, _ties)
    return [caution for check in checks for caution in check(fit, translator(lang))]


def _separate_group(fit: CorrespondenceTables, _: Translate) -> Iterator[Caution]:
    if (fit._axes.singular_values[:1] ** 2 > FULL_INERTIA).any():
        rows, columns = smallest_block(fit._roles.active.values)
        if rows.any() and not rows.all():
            names = _("the rows {rows} and the columns {columns}").format(
                rows=listed(fit.rows.labels[rows], fit.rows.labels),
                columns=listed(fit.columns.labels[columns], fit.columns.labels),
            )
            labels = (*fit.rows.labels[rows], *fit.columns.labels[columns])
            yield separate_group(names, labels, float(fit._axes.rows.masses[rows].sum()), _)


def _counts(fit: CorrespondenceTables, _: Translate) -> Iterator[Caution]:
    margins = fit._roles.margins
    limits = SMALL_EXPECTED * (1 - 1e-12) / margins.row_masses
    small = int(np.searchsorted(np.sort(margins.column_sums), limits).sum())
    if not fit.has_whole_counts:
        text = _("Not counts: the map describes the table, but the chi-square test does not apply.")
        yield Caution("not_counts", text, _("For a test, analyse the counts behind these numbers."))
    elif small:
        values = {"small": small, "cells": len(limits) * len(margins.column_sums)}
        text = _("Small expected counts: under {limit} in {small} of {cells} cells.")
        advice = _("The chi-square p-value is rough: prefer the Monte Carlo test.")
        text = text.format(limit=SMALL_EXPECTED, **values)
        yield Caution("small_expected_counts", text, advice, values=values)


def _rare_points(fit: CorrespondenceTables, _: Translate) -> Iterator[Caution]:
    rows, columns = (
        (cloud.first(MAP_AXES).contributions > DOMINANT_CONTRIBUTION).any(axis=1)
        & (cloud.masses < RARE_MASS)
        for cloud in (fit._axes.rows, fit._axes.columns)
    )
    if rows.any() or columns.any():
        names, labels = named_points((fit.rows.labels, rows), (fit.columns.labels, columns))
        text = _(
            "Rare points shape the map: under {mass:.0%} of the counts, but over {share:.0%} of "
            "an axis, for {names}."
        ).format(mass=RARE_MASS, share=DOMINANT_CONTRIBUTION, names=names)
        advice = _("Consider merging them or making them supplementary.")
        yield Caution("rare_points", text, advice, labels)


def _poorly_shown(fit: CorrespondenceTables, _: Translate) -> Iterator[Caution]:
    if not len(fit._axes.singular_values):
        return
    rows, columns = (
        cloud.first(MAP_AXES).cos2.sum(axis=1) < POOR_COS2
        for cloud in (fit._axes.rows, fit._axes.columns)
    )
    if rows.any() or columns.any():
        names, labels = named_points((fit.rows.labels, rows), (fit.columns.labels, columns))
        text = _("Poorly shown: the map holds under half of the inertia of {names}.")
        advice = _("Read such points on the later axes, or from their profiles.")
        yield Caution("poorly_shown", text.format(names=names), advice, labels)


def _ties(fit: CorrespondenceTables, _: Translate) -> Iterator[Caution]:
    values = fit._axes.singular_values
    errors, chance = np.zeros_like(values), 0.0  # without counts, only exact ties are known
    if fit.has_whole_counts:
        errors = (1 - values**2) / np.sqrt(fit.n)  # as for a canonical correlation
        # An independent table reaches this by chance: below it is noise.
        chance = np.sqrt(np.subtract(fit._roles.active.values.shape, 1) / fit.n).sum()
    return tied_axes(values, errors, min(fit.axes_to_keep(), int((values > chance).sum())), _)
