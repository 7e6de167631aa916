"""What a multiple correspondence analysis says about itself."""

from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section, Summary
from furtado_py.analysis.multiple.cautions import cautions_of
from furtado_py.analysis.multiple.tables import MultipleTables, SupplementaryCategories
from furtado_py.analysis.point_tables import (
    SHOWN_ROWS,
    inertia_section,
    points_section,
    shown_axes,
)
from furtado_py.analysis.wording import listed

SHOWN_INDIVIDUALS = 10


def notices(fit: MultipleTables, _: Translate) -> list[str]:
    """What the caller is warned of."""
    wording = {
        "zero_weights": _("Rows of weight zero are left out. Their labels: {labels}."),
        "unused_levels": _("Unused levels are left out: {labels}."),
    }
    sentences = [wording[why].format(labels=listed(labels)) for why, labels in fit.left_out.items()]
    if fit._method_fit.at_bound:
        sentence = _(
            "Joint analysis did not converge to an admissible fit by itself, so {labels} is held "
            "at its bound."
        )
        sentences.append(sentence.format(labels=listed(fit.at_bound)))
    if not fit._method_fit.converged:
        sentences.append(
            _("The iteration stopped at its limit, unconverged: the axes are approximate.")
        )
    return sentences


def notes_of(fit: MultipleTables, lang: str = "en") -> list[str]:
    """What was left out, or is special about the answers, as sentences.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.multiple_correspondence(fp.datasets.penguins()[["species", "sex"]]).notes()
    ["A missing answer is a category of its own, NA, in 'sex'."]
    """
    _ = translator(lang)
    sentences = notices(fit, _)
    variables = fit._levels.variables + fit._extra_levels.variables
    if incomplete := tuple(variable.name for variable in variables if variable.has_missing):
        sentence = _("A missing answer is a category of its own, NA, in {labels}.")
        sentences.append(sentence.format(labels=listed(incomplete)))
    if len(fit.excluded):
        sentence = _("Excluded from the axes, and placed as supplementary: {labels}.")
        sentences.append(sentence.format(labels=listed(fit.excluded)))
    if np.isfinite(fit.effective_n) and fit.effective_n != fit.n:
        sentence = _(
            "The weights are not whole counts, so the tests take n = {n:.1f}, by Kish's rule."
        )
        sentences.append(sentence.format(n=fit.effective_n))
    if constant := tuple(v.name for v in fit._levels.variables if len(v.levels) == 1):
        sentence = _("Everyone gave the same answer to {labels}, which still counts in Q.")
        sentences.append(sentence.format(labels=listed(constant)))
    if fit.inertias.empty:
        sentences.append(_("The variables show no association, so there is no axis."))
    return sentences


def summarize(fit: MultipleTables, lang: str = "en", *, n_axes: int | None = None) -> Summary:
    """The inertias, and the points and eta² on ``n_axes`` axes, in "en" or "pt".

    Two axes are shown by default, and a third if `axes_to_keep` counts it.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> list(fit.summary().tables)
    ['inertias', 'categories', 'eta2', 'individuals']
    """
    _ = translator(lang)
    # A third axis makes the categories' table wrap, so it has to be worth keeping.
    n_axes = shown_axes(2 if n_axes is None and fit.axes_to_keep() < 3 else n_axes)
    method, meaning = _method(fit.method, _)
    criterion = _("Axes whose indicator inertia exceeds 1/Q = {mean}: {count}.").format(
        mean=f"{1 / len(fit.variables):.4g}", count=fit.axes_to_keep()
    )
    note = f"{meaning} {criterion}"
    sections = inertia_section(fit.inertias, fit.percent, fit.total_inertia, _, note)
    sections += _categories("categories", _("Categories"), fit.categories, n_axes, _)
    note = _("eta²: the share of the individuals' variance on the axis that the variable explains.")
    sections += _by_axis("eta2", _("Squared correlation ratios"), fit.eta2, n_axes, _, note)
    extra, title = fit.categories.supplementary, _("Supplementary categories")
    sections += _categories("supplementary_categories", title, extra, n_axes, _)
    title = _("Squared correlation ratios of the supplementary variables")
    sections += _by_axis("supplementary_eta2", title, fit.supplementary_eta2, n_axes, _, note)
    note = _("The correlation with each axis, over the individuals who have the measurement.")
    sections += _by_axis("measurements", _("Measurements"), fit.measurements, n_axes, _, note)
    if fit.has_individuals:
        own = fit.individuals_on(n_axes)
        sections += points_section(
            "individuals", _("Individuals"), own, n_axes, _, SHOWN_INDIVIDUALS
        )
        key, title = "supplementary_individuals", _("Supplementary individuals")
        sections += points_section(key, title, own.supplementary, n_axes, _, SHOWN_INDIVIDUALS)
    size = _("n = {n}, with Q = {variables} variables and {categories} categories.").format(
        n=f"{fit.n:.10g}", variables=len(fit.variables), categories=len(fit.categories)
    )
    title = _("Multiple correspondence analysis")
    lines = (f"{method} {size}", *notes_of(fit, lang))
    return Summary(title, tuple(sections), lines, tuple(cautions_of(fit, lang)), _("Cautions"))


def _method(method: str, _: Translate) -> tuple[str, str]:
    """The method's name, and how to read its percentages."""
    return {
        "indicator": (
            _("Method: the indicator matrix."),
            _("The indicator matrix understates the percentages."),
        ),
        "burt": (
            _("Method: the Burt matrix."),
            _("The Burt matrix has the squares of the indicator inertias."),
        ),
        "benzecri": (
            _("Method: Benzécri's correction."),
            _("Percentages are of the sum of the corrected inertias, which overstates them."),
        ),
        "greenacre": (
            _("Method: Greenacre's correction."),
            _("Percentages are of the mean inertia between variables."),
        ),
        "joint": (
            _("Method: joint correspondence analysis."),
            _("Percentages are of the inertia between variables; the axes are fitted together."),
        ),
    }[method]


def _categories(
    key: str, title: str, points: SupplementaryCategories, n_axes: int, _: Translate
) -> list[Section]:
    # Active categories shaped the axes, so their v-tests are no tests.
    v_tests = None if key == "categories" else points.v_tests
    return [
        replace(section, table=section.table.rename_axis([_("variable"), _("level")]))
        for section in points_section(key, title, points, n_axes, _, v_tests=v_tests)
    ]


def _by_axis(
    key: str, title: str, values: pd.DataFrame, n_axes: int, _: Translate, note: str
) -> list[Section]:
    if values.empty:
        return []
    table = values.iloc[:, :n_axes].rename(columns=lambda k: _("Axis {k}").format(k=k))
    table = table.rename_axis(index=None, columns=None)
    return [Section(key, title, table, note, ".3f", SHOWN_ROWS)]
