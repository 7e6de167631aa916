"""One way in for every format."""

from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from furtado_py._inputs.kinds import FilePath
from furtado_py.errors import InputError, quoted
from furtado_py.reading import r_serialized, statistical, workbook
from furtado_py.reading.delimited import read_delimited
from furtado_py.reading.grid import to_frame
from furtado_py.reading.options import ReadOptions
from furtado_py.reading.source import name_of, read_bytes


@dataclass(frozen=True, eq=False)
class Table:
    """A frame, and one line that says what was read."""

    frame: pd.DataFrame
    description: str


def read_table(
    path: FilePath,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | int | None = None,
    sheet: str | int | None = None,
    row_labels: bool | None = None,
    value_labels: bool = True,
    counts: bool = False,
    answers: bool = False,
    summary_rows: bool | None = None,
    dash: Literal["zero", "missing"] | None = None,
) -> pd.DataFrame:
    """Read a table as people save it: delimited text, Excel, ODS, rds, RData, SPSS or Stata.

    The format is told from the contents. Titles, empty rows and notes are left out. Whatever is
    not given is taken from the file, and what the file leaves in doubt is refused.

    Parameters
    ----------
    path : str or path
        A local file of up to 1 GiB, compressed or not; ``"-"`` is standard input.
    sep : str, optional
        The character between fields. ``" "`` stands for any run of spaces and tabs.
    decimal : {".", ","}, optional
        The decimal mark. The other one, or a space, may stand between thousands.
    encoding : str, optional
        The encoding of the text, such as ``"cp1252"``.
    header : bool or int, optional
        Whether the table has a row of names, or the number of that line, counted from 1.
        Without names the columns are V1, V2, ...
    sheet : str or int, optional
        The sheet of a workbook or the object of an RData file: its name, or its number from 1.
    row_labels : bool, optional
        Whether the first column labels the rows, and so becomes the index. By default it does
        when it has no name, or when it holds distinct texts and all other columns hold numbers.
    value_labels : bool
        Whether labelled codes of SPSS and Stata become categories, or stay numbers.
    counts : bool
        The numbers are counts, so ``1.200`` is a thousand or is refused, unless other numbers
        show decimals.
    answers : bool
        The cells are answers, so ``2`` and ``+2``, or ``1.1`` and ``1.10``, always stay apart.
    summary_rows : bool, optional
        Rows that their values prove to be totals, means and the like are left out, and doubtful
        ones are refused. True leaves those out too; False keeps every row.
    dash : {"zero", "missing"}, optional
        What a dash among numbers means. By default it is zero where the totals prove that.

    Returns
    -------
    pandas.DataFrame
        Columns of numbers, text or categories. Codes such as 007 are text. A lower triangle has
        NaN above its diagonal.

    Raises
    ------
    InputError
        When the file is ambiguous or broken. The message names the line and the option to set.

    References
    ----------
    Shafranovich, Y. (2005). RFC 4180: Common format and MIME type for CSV files.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import furtado_py as fp
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "solos.csv")
    ...     _ = file.write_text("Tabela 1\\n\\nsolo;Ca;n\\nA;2,3;1.200\\nB;2,5;85\\n")
    ...     fp.read_table(file)
           Ca     n
    solo
    A     2.3  1200
    B     2.5    85
    """
    return load_table(**locals()).frame


def load_table(path: FilePath, **given: Any) -> Table:
    """`read_table`, with an account of what was read."""
    options = ReadOptions(**given)
    sheet = options.sheet
    data, name = read_bytes(path), name_of(path)
    suffix = name.lower().rpartition(".")[2]
    grid = None
    if data.startswith(workbook.SIGNATURES):
        grid, phrases = workbook.read_workbook(data, name, sheet, options.header)
    elif data.startswith(r_serialized.SIGNATURES) or suffix in ("rds", "rda", "rdata"):
        frame, phrases = statistical.read_r_table(data, name, sheet, options.value_labels)
    elif sheet is not None:
        raise InputError(f"{name} is not a workbook or an RData file, and so has no sheets.")
    elif data.startswith(statistical.SPSS_SIGNATURES) or suffix == "sav":
        frame, phrases = statistical.read_labelled(data, name, "SPSS", options)
    elif data.startswith(statistical.STATA_SIGNATURE) or suffix == "dta":
        frame, phrases = statistical.read_labelled(data, name, "Stata", options)
    else:
        grid, phrases = read_delimited(data, options)
    del data
    if grid:
        frame, found = to_frame(grid, options)
        phrases += found
    elif options.row_labels and isinstance(frame.index, pd.RangeIndex):
        frame = frame.set_index(frame.columns[0])
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()].unique()
        raise InputError(f"More than one column is called {quoted(repeated)}. Rename them.")
    if not isinstance(frame.index, pd.RangeIndex):
        source = f" from {frame.index.name!r}" if frame.index.name else ""
        phrases.append(f"row labels{source}")
    size = f"{len(frame):,} rows, {frame.shape[1]:,} columns"
    return Table(frame, f"Read {name}: {size} ({'; '.join(phrases)}).")
