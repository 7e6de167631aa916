"""R's class of loadings, which prints with the small ones blank."""

import numpy as np
import pandas as pd

from furtado_py.errors import InputError
from furtado_py.r._arrays import Matrix
from furtado_py.r._conventions import rounded
from furtado_py.r._printing.values import format_cells, format_matrix
from furtado_py.r._results import RList


class Loadings(Matrix):
    """A matrix that prints as R's loadings do. Whatever is computed from it is a plain one."""

    def __repr__(self) -> str:
        return self._print()

    def _repr_html_(self) -> None:
        return None

    def _format(self, digits: int, path: str) -> str:
        return self._print()

    def _print(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
        sizes = np.abs(self.to_numpy())
        factor = np.where(sizes.max(axis=1) < 0.5, sizes.shape[1], sizes.argmax(axis=1))
        shown = self.iloc[np.argsort(factor, kind="stable")] if sort else self
        squares = (sizes**2).sum(axis=0)
        rows = {"SS loadings": squares, "Proportion Var": squares / len(sizes)}
        if len(squares) > 1:
            rows["Cumulative Var"] = np.cumsum(squares / len(sizes))
        shares = Matrix(rounded(np.array(list(rows.values())), digits), list(rows), self.columns)
        return f"{format_pattern(shown, digits, cutoff)}\n\n{format_matrix(shares)}"


def format_pattern(pattern: pd.DataFrame, digits: int, cutoff: float) -> str:
    """The loadings under their title, with blanks for those smaller than ``cutoff``."""
    values = pattern.to_numpy()
    cells = format_cells(rounded(values, digits))
    cells[np.abs(values) < cutoff] = " " * len(cells[0, 0])
    shown = pd.DataFrame(cells, pattern.index, pattern.columns, dtype=object)
    return f"\nLoadings:\n{format_matrix(shown, quote=False)}"


def loadings(x: RList) -> Loadings:
    """The loadings of a result of `princomp`, `factanal`, `varimax` or `promax`.

    ``r.print`` takes ``digits``, ``cutoff`` and ``sort`` for them.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.loadings(fp.r.princomp(fp.datasets.soils()[["Ca", "Mg"]], cor=True))
    <BLANKLINE>
    Loadings:
       Comp.1 Comp.2
    Ca  0.707  0.707
    Mg  0.707 -0.707
    ...
    """
    if not isinstance(x, RList) or "loadings" not in x:
        raise InputError(f"A {type(x).__name__} has no loadings. Those of prcomp are its rotation.")
    return x["loadings"]
