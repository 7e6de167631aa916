"""R's ``read.table``, and the readers that are it with other defaults. Nothing is guessed."""

import codecs
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import FilePath, Labels
from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError, check_choice, check_count, quoted, warn
from furtado_py.r._arguments import match_choice
from furtado_py.r._names import r_names, syntactic_names
from furtado_py.r._positions import positions
from furtado_py.r._readers.conversion import CLASSES, FieldRules, typed_columns
from furtado_py.r._readers.fields import Dialect, line_number, unquoted_lines
from furtado_py.reading.source import read_bytes

_NOT_GIVEN = sentinel("_NOT_GIVEN")
_ENCODINGS = {"": "utf-8", "unknown": "utf-8", "utf-8-bom": "utf-8", "ucs-2le": "utf-16-le"}
type File = FilePath | IO[str] | None
type ColumnClasses = str | Sequence[str | None] | Mapping[str, str | None] | None


def read_table(
    file: File = None,
    header: bool | None = None,
    sep: str = "",
    quote: str | None = "\"'",
    dec: str = ".",
    numerals: str = "allow.loss",
    row_names: Labels | _NOT_GIVEN = _NOT_GIVEN,
    col_names: Sequence[str] | None = None,
    as_is: Labels = None,
    tryLogical: bool = True,
    na_strings: str | Sequence[str] = "NA",
    colClasses: ColumnClasses = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    *,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: str | Sequence[str] | None = None,
) -> pd.DataFrame:
    """A data frame from text, with R's columns in R's places, under R's names and of R's types.

    To have the separator, the header and the row labels found for you, use ``fp.read_table``.

    Parameters
    ----------
    file : path or open file
        A local file, which may be compressed. Or give the contents as ``text``.
    header : bool, optional
        By default there is one only if the first line is one field short.
    sep, quote, dec, comment_char : str
        ``sep=""`` is any white space.
    row_names : int, str, list or None
        The column that holds them, counted from 1, or the names themselves. By default the first
        column if the header is one field short, and otherwise there are none.
    col_names, check_names
        Names in place of the header's, and whether to make them valid in R: "a b" becomes "a.b".
    stringsAsFactors, as_is, colClasses, tryLogical, numerals, na_strings
        A column is logical, integer or numeric if all its fields are, and otherwise text. These
        change that as in R. ``colClasses`` is one class, a list, or a dict by name.
    nrows, skip, fill, flush, strip_white, blank_lines_skip
        As in R. A line with too many fields is refused, where R would make two rows of it.
    fileEncoding, encoding : str
        By default UTF-8.

    References
    ----------
    R Core Team, *R Data Import/Export*, section 2.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.print(fp.r.read_table(text="site 'soil pH' \\n north 5.5 \\n south 6", header=True))
       site soil.pH
    1 north     5.5
    2 south     6.0
    """
    dialect = _dialect(sep, quote or "", dec, comment_char)
    numerals = match_choice("numerals", numerals, ("allow.loss", "warn.loss", "no.loss"))
    rules = FieldRules(list(r_names(np.atleast_1d(na_strings))), strip_white, tryLogical, numerals)
    name, contents = _contents(file, text, fileEncoding or encoding)
    skip, nrows = check_count("skip", skip, 0), check_count("nrows", nrows, -1)
    lines = unquoted_lines(contents, dialect, skip, name)
    del contents
    blank = "" if sep and not strip_white else " \t".replace(sep or "\n", "")
    used = [i for i, line in enumerate(lines) if line.strip(blank) or not blank_lines_skip]
    if not used and col_names is None:
        raise InputError(f"{name} has no lines to read.")

    # As in R, the first five lines decide how many columns there are.
    opening = dialect.counts([lines[i] for i in used[: 5 if nrows < 0 else min(5, nrows + 1)]])
    width = max(opening, default=0)
    short_header = bool(opening) and opening[0] == width - 1 and (header is None or bool(header))
    has_header = bool(used) and (short_header or bool(header))
    titles = dialect.restored(dialect.split(lines[used.pop(0)]), True) if has_header else None
    names = _column_names(titles, col_names, width - short_header, check_names, name)
    names = ["row.names", *names] if short_header else names
    if nrows > 0:
        del used[nrows:]

    rows = [lines[i] for i in used]
    may_fill = not blank_lines_skip if fill is None else fill
    counts = np.array(dialect.counts(rows), dtype=np.intp)
    for i in np.flatnonzero(counts != len(names)).tolist():
        fields = dialect.split(rows[i])
        if fields[len(names) :] == [""]:  # a separator at the end of the line
            fields.pop()
        if (len(fields) > len(names) and not flush) or (len(fields) < len(names) and not may_fill):
            advice = "fill=True pads it" if len(fields) < len(names) else "flush=True cuts it"
            raise InputError(
                f"Line {skip + line_number(lines, used[i]):,} of {name} has {len(fields)} fields, "
                f"but the table has {len(names)} columns. Check sep= and quote=; or {advice}."
            )
        rows[i] = dialect.joined(fields, len(names))

    classes = _classes(colClasses, names)
    if short_header:
        classes[0] = classes[0] or "character"
    columns = typed_columns(rows, names, classes, dialect, rules)
    for j in _factors(as_is, stringsAsFactors, names):
        if classes[j] is None and columns[j].dtype == object:
            columns[j] = as_factor(columns[j])
    frame = pd.DataFrame(columns, index=pd.RangeIndex(len(rows)), copy=False)
    frame.columns = pd.Index([names[j] for j in columns])
    if row_names is _NOT_GIVEN:
        row_names = 1 if short_header and 0 in columns else None
    return frame if row_names is None else _with_row_names(frame, row_names, name)


def _dialect(sep: str, quote: str, dec: str, comment: str) -> Dialect:
    for argument, value, least in (("sep", sep, 0), ("dec", dec, 1), ("comment_char", comment, 0)):
        if not (isinstance(value, str) and least <= len(value) <= 1 and value.isascii()):
            raise InputError(f"{argument} must be one ASCII character; got {value!r}.")
    if sep == "\n":  # Each line is one field.
        sep = "\x1f"
    return Dialect(sep, quote, dec, comment)


def _contents(file: File, text: str | Sequence[str] | None, encoding: str) -> tuple[str, str]:
    """What messages call the source, and its text."""
    if (file is None) == (text is None):
        raise InputError("Give either a file or text=.")
    if text is not None:
        return "the text", text if isinstance(text, str) else "\n".join(text)
    if isinstance(file, str | os.PathLike):
        name, data = Path(file).name, read_bytes("./-" if file == "-" else file)
    elif hasattr(file, "read"):
        name, data = "the file", file.read()  # type: ignore[union-attr, assignment]
    else:
        raise InputError(f"file must be a path or an open file; got a {type(file).__name__}.")
    try:
        codec = codecs.lookup(_ENCODINGS.get(encoding.lower(), encoding)).name
        contents = data if isinstance(data, str) else data.decode(codec)
    except LookupError:
        raise InputError(f"The encoding {encoding!r} is not known.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line:,} of {name} is not in {codec}. Name the file's encoding: one from "
            "Windows often needs fileEncoding='windows-1252'."
        ) from None
    return name, contents.removeprefix("\ufeff")


def _column_names(
    titles: list[str] | None, given: Sequence[str] | None, width: int, check: bool, name: str
) -> list[str]:
    if given is not None:
        names = list(r_names(np.atleast_1d(given)))
        if titles is not None and len(titles) != len(names):
            warn(f"The header has {len(titles)} names, but col_names has {len(names)}.")
    else:
        names = [f"V{j + 1}" for j in range(width)] if titles is None else titles
    if len(names) < width:
        raise InputError(
            f"{name} has {width} columns in its first lines, but {len(names)} column names: "
            f"{quoted(names)}. Check sep=, dec= and skip=."
        )
    return list(syntactic_names(names)) if check else names


def _classes(given: ColumnClasses, names: list[str]) -> list[str | None]:
    if isinstance(given, Mapping | pd.Series):
        if absent := [key for key in dict(given) if key not in names]:
            raise InputError(f"colClasses names {quoted(absent)}; the columns are {quoted(names)}.")
        listed = [given.get(name) for name in names]
    else:
        listed = list(np.resize(np.array(given, dtype=object), len(names)))
    classes = [None if pd.isna(kind) else kind for kind in listed]
    for kind in filter(None, classes):
        check_choice("colClasses", kind, CLASSES)
    return classes


def _factors(as_is: Labels, strings_as_factors: bool, names: list[str]) -> list[int]:
    """The columns that become factors if they are text."""
    kept = np.array(not strings_as_factors if as_is is None else as_is, ndmin=1)
    if kept.dtype == bool:
        kept = np.resize(kept, len(names))
    as_text = positions(kept.tolist(), pd.Index(names), "as_is")
    return np.delete(np.arange(len(names)), as_text).tolist()


def _with_row_names(frame: pd.DataFrame, given: Labels, name: str) -> pd.DataFrame:
    chosen = np.array(given).ravel()
    if len(chosen) == 1 and (len(frame) > 1 or chosen.dtype.kind != "U" or chosen[0] in frame):
        (j,) = positions(chosen.tolist(), frame.columns, "row_names")
        labels, frame = frame.iloc[:, j], frame.iloc[:, np.arange(frame.shape[1]) != j]
    elif len(chosen) == len(frame):
        labels = pd.Series(chosen)
    else:
        raise InputError(
            f"row_names has {len(chosen):,} names, but {name} has {len(frame):,} rows."
        )
    if labels.isna().any():
        raise InputError(f"Row {labels.isna().argmax() + 1:,} of {name} has no row name.")
    index = pd.Index(
        labels.to_numpy() if labels.dtype.kind == "i" else list(r_names(pd.Index(labels)))
    )
    if index.has_duplicates:
        raise InputError(
            f"The row names of {name} repeat {quoted(index[index.duplicated()].unique())}. "
            "With row_names=None the rows are numbered."
        )
    return frame.set_axis(index)
