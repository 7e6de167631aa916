"""``furtado ca``."""

import re
from argparse import Namespace
from collections.abc import Hashable
from typing import Any

import pandas as pd

from furtado_py._inputs.counts import first_could_label, labels_or_counts
from furtado_py._inputs.crosstab import cross_tabulate, is_long
from furtado_py.cli.data import Data
from furtado_py.cli.names import resolve
from furtado_py.cli.outcome import Outcome, attributes, points
from furtado_py.errors import InputError, quoted, warn
from furtado_py.reading.cells import is_number

_CHOOSE = (
    "Name two categorical columns with --rows and --columns (and --counts, if a column holds "
    "them), or a table's columns of counts with --columns."
)


def analyse(data: Data, options: Namespace) -> Outcome:
    """The fit, and the resampling that was asked for."""
    fit, _ = _fit(data, options, options.axes)
    found = {}
    if options.monte_carlo:
        found["monte_carlo_test"] = fit.monte_carlo_test(
            n_resamples=options.monte_carlo, rng=options.seed
        )
    if options.ellipses:
        found["ellipses"] = fit.ellipses(
            n_resamples=options.ellipses, confidence=options.confidence, rng=options.seed
        )
    return Outcome(fit, list(found.values()), lambda: _fields(fit, found))


def to_check(data: Data, options: Namespace) -> tuple[list[pd.DataFrame], dict[str, Any]]:
    """The table that the analysis takes: cross-tabulated, and without totals and empty rows.

    Beside a saved result a table stays as it was read, since that result says what R made of it.
    """
    fit, supplementary = _fit(data, options, n_axes=1)
    return [data.frame if fit is None else fit.data], supplementary | {"n_axes": options.axes}


def _fit(data: Data, options: Namespace, n_axes: int | None) -> tuple[Any, dict[str, Any]]:
    rows = data.variable(options.rows, "--rows")
    columns = data.variables(options.columns, "--columns")
    counts = data.variable(options.counts, "--counts")
    if rows is None and not columns:
        rows, columns, counts = _unnamed_variables(data, counts)
    if rows is not None and len(columns) == 1:
        data.as_numbers([] if counts is None else [counts])
        arguments, keywords = [rows, columns[0]], {"data": data.frame, "counts": counts}
        supplementary = {}
        if options.supplementary_rows or options.supplementary_columns:
            table = cross_tabulate(rows, columns[0], data.frame)
            supplementary = _supplementary(options, table.index, table.columns)
    elif counts is not None:
        raise InputError("--counts goes with one variable in --rows and one in --columns.")
    else:
        extra = data.variables(options.supplementary_columns, "--supplementary-columns")
        columns = list(dict.fromkeys([*columns, *extra])) if columns else []
        _as_table(data, rows, columns, in_doubt=options.row_labels is None)
        arguments, keywords = [data.frame], {}
        supplementary = _supplementary(options, data.frame.index, data.frame.columns)
        if options.check and options.saved:
            return None, supplementary
    fit = data.analyse("correspondence", *arguments, **keywords, **supplementary, n_axes=n_axes)
    return fit, supplementary


def _supplementary(options: Namespace, rows: pd.Index, columns: pd.Index) -> dict[str, Any]:
    return {
        "supplementary_rows": resolve(options.supplementary_rows, rows, "--supplementary-rows"),
        "supplementary_columns": resolve(
            options.supplementary_columns, columns, "--supplementary-columns"
        ),
    }


def _unnamed_variables(data: Data, counts: Hashable) -> tuple[Hashable, list[Hashable], Hashable]:
    """Two categorical columns and their counts, if the file can be nothing else."""
    if data.example and data.example.factors:
        return data.example.factors[0], [data.example.factors[1]], counts
    frame = data.frame
    others = [name for name in frame if name != counts]
    texts = [name for name in others if _holds_words(frame[name])]
    if len(others) == 2 and (texts == others or counts is not None):
        return others[0], others[1:], counts
    if len(texts) == 2 and len(others) == 3 and not counts and not frame.duplicated(texts).any():
        (counts,) = set(others) - set(texts)
        warn(f"{counts!r} was taken for the counts of each {texts[0]!r} and {texts[1]!r}.")
        return texts[0], texts[1:], counts
    if counts is None and is_long(frame):
        return others[0], others[1:2], None
    return None, [], counts


def _holds_words(column: pd.Series) -> bool:
    """Whether it is a label or an answer. Counts with a mistyped one among them are not."""
    if column.dtype.kind != "O" or column.dtype == "category":
        return column.dtype == "category" or column.dtype.kind == "b"
    cells = column.dropna().unique()[:1000]
    return 2 * sum(is_number(str(cell)) for cell in cells) < len(cells)


def _can_label(column: pd.Series) -> bool:
    return column.is_unique and not column.hasnans


def _why_not(column: pd.Series) -> str:
    if column.hasnans:
        return f" (it is blank in row {column.isna().argmax() + 1} of the data)"
    repeated = column[column.duplicated()].unique()
    return f" (it repeats {quoted(repeated, 3)})" if len(repeated) else ""


def _holds_a_count(column: pd.Series) -> bool:
    """Whether some cell is a number, or is one with marks such as <5 or 12 (30%)."""
    return any(re.fullmatch(r"[\W\d]*\d[\W\d]*[a-z]?", str(c)) for c in column.dropna()[:1000])


def _as_table(data: Data, labels: Hashable, columns: list[Hashable], in_doubt: bool) -> None:
    """Leave only counts in the frame, with the row labels in its index."""
    frame = data.frame
    texts = [name for name in frame if name not in columns and _holds_words(frame[name])]
    if labels is None and not data.has_row_labels:
        labels = next((name for name in texts if _can_label(frame[name])), None)
    if not columns:
        blank = [name for name in frame if frame[name].isna().all()]
        if blank:
            warn(f"Left out {quoted(blank)}, with no values.")
        unlabelled = labels is None and not data.has_row_labels
        if not unlabelled:  # Counts with words among them are kept, to be refused by cell.
            texts = [name for name in texts if not _holds_a_count(frame[name])]
        columns = [name for name in frame if name not in (labels, *texts, *blank)]
        remarks = [name for name in texts if name != labels]
        measured = any(frame[name].dtype.kind == "f" for name in columns)
        if len(columns) < 2 or (remarks and (unlabelled or measured)):
            cause = (
                f"{remarks[0]!r} is text that does not label each row" + _why_not(frame[remarks[0]])
                if remarks
                else "it has one column of numbers at most"
            )
            raise InputError(f"This is not a table of counts: {cause}. {_CHOOSE}")
        if remarks:
            warn(f"Left out {quoted(remarks)}: text, and not counts.")
        if unlabelled and in_doubt:
            _check_first_column(frame[columns])
    if labels is not None:
        data.apply("set_index", labels)
    data.keep([name for name in columns if name != labels])
    data.as_numbers(list(data.frame))
    data.number_rows()
    blank_rows = data.frame.isna().all(axis=1)
    if blank_rows.any() and not blank_rows.all():
        warn(f"Left out the row {quoted(data.frame.index[blank_rows])}, with no values.")
        data.apply("dropna", how="all")


def _check_first_column(table: pd.DataFrame) -> None:
    """Years or codes in front of a table must not be analysed as its counts."""
    first, advice = table.iloc[:, 0], "Set --row-labels to yes or no."
    if not first.is_unique:
        return
    if first.dtype.kind == "O" or first_could_label(table):
        raise labels_or_counts(first, advice)
    warn(f"The first column, {first.name!r}, was taken for counts, and not labels. {advice}")


def _fields(fit: Any, resampled: dict[str, Any]) -> dict[str, Any]:
    fields = attributes(fit, ["inertias", "percent", "total_inertia", "n", "left_out"])
    fields["chi2_test"] = attributes(fit.chi2_test(), ["statistic", "df", "pvalue"])
    fields |= {"rows": points(fit.rows), "columns": points(fit.columns)}
    if test := resampled.get("monte_carlo_test"):
        fields["monte_carlo_test"] = attributes(test, ["statistic", "pvalue", "n_resamples"])
    if ellipses := resampled.get("ellipses"):
        shapes = {side: getattr(ellipses, side).to_dict("list") for side in ("rows", "columns")}
        fields["ellipses"] = attributes(ellipses, ["axes", "confidence", "n_resamples"]) | shapes
    return fields
