"""What the functions of a multivariate course share: complete tables, and the text of a call."""

import numpy as np
import pandas as pd

from furtado_py._inputs.kinds import TableLike
from furtado_py._inputs.numeric import Block, has_default_labels, numeric_block, require_finite
from furtado_py.r._printing import format_number


def named_rows(x: TableLike, name: str) -> Block:
    """A numeric table. Rows that are merely counted have no names, as in R's ``as.matrix``."""
    values, columns, index = numeric_block(x, name)
    if isinstance(x, pd.Series):
        columns = None
    return Block(values, columns, None if index is None or has_default_labels(index) else index)


def complete_rows(x: TableLike, name: str) -> Block:
    """As `named_rows`, and every cell is finite."""
    block = named_rows(x, name)
    require_finite(block, name)
    return block


def counted(count: int, prefix: str = "") -> pd.Index:
    """The names "PC1", "PC2", … for the prefix "PC"."""
    return pd.Index([f"{prefix}{number}" for number in range(1, count + 1)])


def call_text(function: str, **arguments: object) -> str:
    """A call as R prints it, without the arguments that are None.

    Python does not know the caller's expressions, so a table goes by its argument's name.
    """
    given = [f"{k} = {_argument_text(k, v)}" for k, v in arguments.items() if v is not None]
    return f"{function}({', '.join(given)})"


def _argument_text(name: str, value: object) -> str:
    if isinstance(value, str):
        return value if "~" in value else f'"{value}"'
    return format_number(value) if np.isscalar(value) else name
