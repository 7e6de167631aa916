"""R's generic functions. A result has R's method for ``summary`` as ``_summary``, and so on."""

import builtins
from collections.abc import Mapping
from typing import Any

import pandas as pd

from furtado_py._inputs.kinds import TableLike
from furtado_py.errors import InputError, check_count, quoted
from furtado_py.r._abbreviations import full_names
from furtado_py.r._arrays import is_data_frame
from furtado_py.r._base.summaries import summarize
from furtado_py.r._names import r_names
from furtado_py.r._printing.console import PrintStyle, format_object
from furtado_py.r._results import RList


def summary(object: RList | TableLike, *arguments: object, **options: object) -> Any:
    """R's ``summary`` of a result, a data frame, a matrix, a vector or a table.

    Parameters
    ----------
    object : RList, frame, vector or table
        Columns of numbers get their quartiles and mean, factors their counts, and a result of
        `table` the test of independence.
    *arguments, **options
        Those of R's method: ``scree``, ``rows`` and ``columns`` for a result of `ca`, or
        ``maxsum`` and ``digits`` for data.

    Returns
    -------
    RList
        R's fields, which print as they do in R.

    References
    ----------
    R's help pages ``summary`` and ``summary.ca``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> print(fp.r.summary(fp.r.ca(fp.datasets.commutes())))
    <BLANKLINE>
    Principal inertias (eigenvalues):
    ...
    """
    if not isinstance(object, RList):
        return summarize(object, *arguments, **full_names(summarize, options, "summary"))  # type: ignore[arg-type]
    return _call(object, "summary", arguments, options)


def predict(object: RList, *arguments: object, **options: object) -> Any:
    """R's ``predict``: a result applied to new rows, with the arguments of R's method.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.predict(fp.r.svd([[3]]))
    Traceback (most recent call last):
    furtado_py.errors.InputError: predict has no method for a ...
    """
    return _call(object, "predict", arguments, options)


def coef(object: RList, *arguments: object, **options: object) -> Any:
    """R's ``coef``: the coefficients of a result, with the arguments of R's method.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.coef(fp.r.svd([[3]]))
    Traceback (most recent call last):
    furtado_py.errors.InputError: coef has no method for a ...
    """
    return _call(object, "coef", arguments, options)


def fitted(object: RList, *arguments: object, **options: object) -> Any:
    """R's ``fitted``: the fitted values of a `manova`, or the centre of each row in `kmeans`.

    For `kmeans`, ``method="classes"`` gives the cluster's number.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.fitted(fp.r.kmeans([1, 2, 8], centers=[1, 8]))[0].tolist()
    [1.5, 1.5, 8.0]
    """
    return _call(object, "fitted", arguments, options)


def residuals(object: RList) -> Any:
    """R's ``residuals``, of a `manova` or a `chisq_test`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.residuals(fp.r.chisq_test([20, 30])).tolist()
    [-1.0, 1.0]
    """
    if not isinstance(object, RList) or "residuals" not in object:
        raise InputError(f"A {type(object).__name__} has no residuals.")
    return object["residuals"]


def _call(
    value: object, generic: str, arguments: tuple[object, ...], options: Mapping[str, object]
) -> Any:
    if not hasattr(type(value), f"_{generic}"):
        raise InputError(f"{generic} has no method for a {type(value).__name__}; print it instead.")
    method = getattr(value, f"_{generic}")
    return method(*arguments, **full_names(method, options, f"{generic} of this result"))


def names(x: object) -> list[str] | None:
    """R's ``names``: of a result's fields, a data frame's columns or a vector's values.

    As in R, whatever has none gives None. So does a matrix, which has ``columns`` and ``index``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.names(fp.r.svd([[3]]))
    ['d', 'u', 'v']
    """
    if isinstance(x, RList | Mapping):
        return list(x.keys())
    if isinstance(x, pd.Series):
        return None if isinstance(x.index, pd.RangeIndex) else list(r_names(x.index))
    if isinstance(x, pd.DataFrame) and is_data_frame(x):
        return list(r_names(x.columns))
    return None


def print(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    na_print: str | None = None,
    *,
    right: bool | None = None,
    row_names: bool = True,
    zero_print: str = "0",
    **options: object,
) -> None:
    """Show a result, field, matrix, vector, factor, table or data frame as R's console does.

    Parameters
    ----------
    x : object
        A frame that ``r`` computed is a matrix, and one of your own is a data frame.
    digits : int
        The significant digits that every number of a column keeps at least. By default 7.
    quote, right : bool
        Whether text is quoted, and aligned to the right.
    na_print, zero_print : str
        What stands for a missing cell of a matrix or table, and for a zero of a table.
    row_names : bool
        Whether a data frame shows them.
    **options
        The arguments of R's method for a result.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.print([[4.543705e-06, 1], [0.5, 2]])
                 [,1] [,2]
    [1,] 4.543705e-06    1
    [2,] 5.000000e-01    2
    """
    if hasattr(type(x), "_print"):
        options |= {} if digits is None else {"digits": check_count("digits", digits, 0, 22)}
        builtins.print(_call(x, "print", (), options))
        return
    if options:
        raise InputError(f"print has no argument {quoted(options)} for a {type(x).__name__}.")
    digits = 7 if digits is None else check_count("digits", digits, 1, 22)
    builtins.print(
        format_object(x, PrintStyle(digits, quote, na_print, right, row_names, zero_print))
    )
