"""A summary: titled tables that read well in a terminal and in a notebook."""

import html
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from furtado_py._display.cautions import Caution

WIDTH = 100
PVALUE = "pvalue"
"""A format: six decimals, or three significant digits when that would show only zeros."""


def format_cell(value: Any, spec: str) -> str:
    """One cell as text. A missing value is blank, and zero has no sign."""
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return ""
    if spec == PVALUE:
        return "<1e-300" if value < 1e-300 else format(value, ".6f" if value >= 1e-4 else ".2e")
    return format(float(value), f"z{spec}")


@dataclass(frozen=True, eq=False)
class Section:
    """One table of a summary, at full precision, with how to show it.

    ``key`` is the same in every language. ``formats`` is a format specification for all
    columns, or one for each column that does not take the default of six decimals. A table
    longer than ``max_rows`` shows its first rows only.
    """

    key: str
    title: str
    table: pd.DataFrame
    note: str = ""
    formats: str | Mapping[Any, str] = ".6f"
    max_rows: int | None = None

    @property
    def specs(self) -> list[str]:
        """The format of each column."""
        formats = self.formats
        return [formats if isinstance(formats, str) else formats.get(c, ".6f") for c in self.table]

    def formatted(self) -> pd.DataFrame:
        """The rows to show, as text."""
        shown, specs = self.table.iloc[: self.max_rows], self.specs
        cells = shown.to_numpy(dtype=object)
        rows = [list(map(format_cell, row, specs, strict=True)) for row in cells]
        return pd.DataFrame(rows, index=shown.index, columns=shown.columns, dtype=object)

    @property
    def omitted(self) -> str:
        """A mark for the rows left out, or nothing when all are shown."""
        total = len(self.table)
        cut = self.max_rows is not None and total > self.max_rows
        return f"... ({self.max_rows} / {total})" if cut else ""

    def __str__(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            table = self.formatted().to_string(line_width=WIDTH)
        lines = [self.title, "-" * len(self.title), *map(str.rstrip, table.splitlines())]
        return "\n".join(filter(None, [*lines, self.omitted, textwrap.fill(self.note, WIDTH)]))

    def _repr_html_(self) -> str:
        # These classes stop Jupyter's MathJax from typesetting a label such as $b^$.
        classes = "tex2jax_ignore mathjax_ignore"
        with pd.option_context("display.max_colwidth", None):
            table = self.formatted().to_html(border=0, classes=classes)
        notes = _paragraphs(self.omitted, self.note)
        return f'<div class="{classes}"><h4>{html.escape(self.title)}</h4>{table}{notes}</div>'


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The tables of an analysis. Print it, or take one table by its key: ``summary["scores"]``."""

    title: str
    sections: tuple[Section, ...]
    notes: tuple[str, ...] = ()
    cautions: tuple[Caution, ...] = ()
    cautions_title: str = "Cautions"

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table at full precision, by key."""
        return {section.key: section.table for section in self.sections}

    def __getitem__(self, key: str) -> pd.DataFrame:
        return self.tables[key]

    def __repr__(self) -> str:
        head = [self.title, "=" * len(self.title), *(textwrap.fill(n, WIDTH) for n in self.notes)]
        parts = ["\n".join(head), *map(str, self.sections)]
        if self.cautions:
            items = [textwrap.fill(f"- {c}", WIDTH, subsequent_indent="  ") for c in self.cautions]
            parts.append("\n".join([self.cautions_title, "-" * len(self.cautions_title), *items]))
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        head = f"<h3>{html.escape(self.title)}</h3>{_paragraphs(*self.notes)}"
        body = "".join(section._repr_html_() for section in self.sections)
        if self.cautions:
            body += f"<h4>{html.escape(self.cautions_title)}</h4>"
            body += _paragraphs(*map(str, self.cautions))
        return f'<div class="tex2jax_ignore mathjax_ignore">{head}{body}</div>'


class PrintsAsSummary(ABC):
    """A result that shows itself as its ``summary()``, in a terminal and in a notebook."""

    @abstractmethod
    def summary(self, lang: str = "en") -> Summary: ...

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def _paragraphs(*texts: str) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts if text)
