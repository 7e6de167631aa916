"""What a simple correspondence analysis says about itself."""

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section, Summary
from furtado_py._inputs.layout import TableRoles
from furtado_py.analysis.point_tables import inertia_section, points_section, shown_axes
from furtado_py.analysis.simple.cautions import cautions_of
from furtado_py.analysis.simple.inference import pearson_section
from furtado_py.analysis.simple.tables import CorrespondenceTables
from furtado_py.analysis.wording import listed


def notices(roles: TableRoles, _: Translate) -> list[str]:
    """What was left out."""
    rows, columns = roles.rows, roles.columns
    sentences = [
        (_("A row of totals is left out: {labels}."), rows, rows.totals),
        (_("A column of totals is left out: {labels}."), columns, columns.totals),
        (_("Empty rows are left out: {labels}."), rows, rows.empty),
        (_("Empty columns are left out: {labels}."), columns, columns.empty),
    ]
    return [
        sentence.format(labels=listed(side.labels[which], side.labels))
        for sentence, side, which in sentences
        if which.any()
    ]


def notes_of(fit: CorrespondenceTables, lang: str = "en") -> list[str]:
    """What was left out, or is special about the table, as sentences.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence([[1, 2], [2, 4]]).notes()
    ['All profiles are the same, so there is no axis.']
    """
    _ = translator(lang)
    sentences = notices(fit._roles, _)
    for words, labels in [
        (_("Rows that hold no counts are left out: {labels}."), fit._roles.rows.others),
        (_("Columns that hold no counts are left out: {labels}."), fit._roles.columns.others),
    ]:
        if labels:
            sentences.append(words.format(labels=listed(labels)))
    if fit.inertias.empty:
        sentences.append(_("All profiles are the same, so there is no axis."))
    elif fit.inertias.iloc[0] > 1 - 1e-12:
        sentences.append(
            _("An inertia of 1 means that the table splits into blocks that share no counts.")
        )
    return sentences


def summarize(fit: CorrespondenceTables, lang: str = "en", *, n_axes: int | None = None) -> Summary:
    """The test, the inertias, and the points on ``n_axes`` axes (3), in "en" or "pt".

    Examples
    --------
    >>> import furtado_py as fp
    >>> list(fp.correspondence(fp.datasets.streaming()).summary().tables)
    ['chi2_test', 'inertias', 'rows', 'columns']
    """
    _ = translator(lang)
    sets = [
        ("rows", _("Rows"), fit.rows),
        ("columns", _("Columns"), fit.columns),
        ("supplementary_rows", _("Supplementary rows"), fit.rows.supplementary),
        ("supplementary_columns", _("Supplementary columns"), fit.columns.supplementary),
    ]
    sections = [_test(fit, _), *inertia_section(fit.inertias, fit.percent, fit.total_inertia, _)]
    for key, title, points in sets:
        sections += points_section(key, title, points, shown_axes(n_axes), _)
    size = _("A table of {rows} × {columns}, with n = {n}.").format(
        rows=len(fit.rows), columns=len(fit.columns), n=f"{fit.n:.10g}"
    )
    title, lines = _("Correspondence analysis"), (size, *notes_of(fit, lang))
    return Summary(title, tuple(sections), lines, tuple(cautions_of(fit, lang)), _("Cautions"))


def _test(fit: CorrespondenceTables, _: Translate) -> Section:
    test, margins = fit.chi2_test(), fit._roles.margins
    smallest = margins.row_masses.min() * margins.column_sums.min()
    note = ""
    if not fit.has_whole_counts:
        note = _("The cells are not whole counts, so this test does not apply to them.")
    elif smallest < 5:
        note = _(
            "The smallest expected count is {count}, under 5: prefer the Monte Carlo test."
        ).format(count=f"{smallest:.3g}")
    return pearson_section("chi2_test", test, {_("df"): test.df}, note, _)
