"""The readers that are ``read.table`` with other defaults."""

from typing import Any

import pandas as pd

from furtado_py.r._abbreviations import abbreviating
from furtado_py.r._readers.delimited import File, read_table

_read = abbreviating(read_table)


def read_csv(
    file: File = None,
    header: bool = True,
    sep: str = ",",
    quote: str = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    """`read_table` with a header, and commas between fields.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.read_csv(text="a,b\\n1.5,x").to_dict("list")
    {'a': [1.5], 'b': ['x']}
    """
    return _read(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)


def read_csv2(
    file: File = None,
    header: bool = True,
    sep: str = ";",
    quote: str = '"',
    dec: str = ",",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    """`read_table` with a header, semicolons between fields, and a decimal comma.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.read_csv2(text="a;b\\n1,5;x").to_dict("list")
    {'a': [1.5], 'b': ['x']}
    """
    return _read(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)


def read_delim(
    file: File = None,
    header: bool = True,
    sep: str = "\t",
    quote: str = '"',
    dec: str = ".",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    """`read_table` with a header, and tabs between fields.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.read_delim(text="a\\tb\\n1.5\\tx").to_dict("list")
    {'a': [1.5], 'b': ['x']}
    """
    return _read(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)


def read_delim2(
    file: File = None,
    header: bool = True,
    sep: str = "\t",
    quote: str = '"',
    dec: str = ",",
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    """`read_table` with a header, tabs between fields, and a decimal comma.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.read_delim2(text="a\\tb\\n1,5\\tx").to_dict("list")
    {'a': [1.5], 'b': ['x']}
    """
    return _read(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)
