"""The report: one page that needs no other file and runs no script."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from furtado_py import __version__
from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section, Summary
from furtado_py._inputs.kinds import FilePath
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.protocol import Fit
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.r._results import RList
from furtado_py.report._code import code_of
from furtado_py.report._content import Content
from furtado_py.report._extras import as_list, summaries_of
from furtado_py.report._files import check_destination, replacing
from furtado_py.report._from_r import as_fit
from furtado_py.report._grid import PrintedGrid, grid_of
from furtado_py.report._markup import template
lazy from furtado_py.report import _canonical, _correspondence
lazy from furtado_py.report._drawing import picture

REPORT_SUFFIXES = (".html", ".htm")
MAX_ROWS, MAX_COLUMNS = 200, 24
_LINE = 110
_DATA_KEYS = ("descriptives", "correlation_matrix")


class _Table(NamedTuple):
    title: str
    parts: list[PrintedGrid]
    notes: list[str]


def write_report(
    fit: Fit | RList,
    path: FilePath,
    *,
    lang: str = "en",
    extras: object = (),
    source: FilePath | None = None,
    recipe: str | None = None,
    include_data: bool = False,
) -> None:
    """Write a fit's report as one self-contained HTML page.

    The page has the data's summary, which pairs or axes to keep and why, the cautions that apply
    to these data, the figures, the tables, and the Python and the R code that reproduce them.

    Parameters
    ----------
    fit : the result of a labelled analysis, or of such an analysis in ``r``
    path : path
        Ends in ``.html``. Written whole or not at all.
    lang : {"en", "pt"}
    extras : sequence
        Results of the fit's ``permutation_test``, ``bootstrap``, ``cross_validate``,
        ``monte_carlo_test``, ``ellipses`` and ``cluster``, or other summaries. A resampling test
        takes the classical one's place in the decision, and ellipses and clusters are drawn.
    source : path, optional
        The input file, which the page names. It is never overwritten.
    recipe : str, optional
        Python statements that read your file and define ``fit``, to show as the Python code.
    include_data : bool
        Write the rows of data, up to 20,000 values, into the code. By default it starts from their
        covariance or Burt matrix. The figures of individuals then name them too.

    Examples
    --------
    >>> import furtado_py as fp, pathlib, tempfile
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     fp.write_report(fit, path := pathlib.Path(folder, "soils.html"))
    ...     "Keep the first pair" in path.read_text("utf-8")
    True
    """
    _ = translator(lang)
    target, extras = check_destination(path, source, REPORT_SUFFIXES), as_list(extras)
    fit = as_fit(fit)
    summaries = summaries_of(fit, extras, lang)
    content = _content(fit, extras, lang)
    data = content.data + [s for own in summaries for s in own.sections if s.key in _DATA_KEYS]
    chapters = [
        (
            own.title if i else _("Tables"),
            [_table(section, _) for section in own.sections if section.key not in _DATA_KEYS],
        )
        for i, own in enumerate(summaries)
    ]
    _write(
        target,
        "report.html",
        summaries=summaries,
        lang=lang,
        source=None if source is None else Path(source).name,
        content=content,
        data=[_table(section, _) for section in data],
        scree=content.scree and picture(fit, content.scree, lang),
        pictures=[picture(fit, drawing, lang, include_data) for drawing in content.drawings],
        chapters=chapters,
        code=code_of(fit, recipe, include_data),
        _=_,
    )


def write_summaries(summaries: Sequence[Summary], target: Path, lang: str) -> None:
    """Summaries alone as a page, which is how a cross-check is written."""
    _write(target, "summaries.html", summaries=summaries, lang=lang, source=None)


def _write(target: Path, name: str, **fields: object) -> None:
    page = template(name).render(version=__version__, **fields)
    with replacing(target) as file:
        file.write(page.encode("utf-8", "replace"))


def _content(fit: Fit, extras: list[object], lang: str) -> Content:
    if isinstance(fit, CanonicalFit | CanonicalGroups):
        return _canonical.content_of(fit, extras, translator(lang))
    assert isinstance(fit, CorrespondenceFit | MultipleCorrespondenceFit)
    return _correspondence.content_of(fit, extras, lang)


def _table(section: Section, _: Translate) -> _Table:
    shown = section.table.iloc[: section.max_rows or MAX_ROWS, :MAX_COLUMNS]
    notes = [section.note] if section.note else []
    if shown.shape != section.table.shape:
        cut = _("The first {0} × {1} cells of {2} × {3} are shown.")
        notes.insert(0, cut.format(*shown.shape, *section.table.shape))
    grid = grid_of(replace(section, table=shown).formatted())
    return _Table(section.title, list(grid.parts(_LINE)), notes)
