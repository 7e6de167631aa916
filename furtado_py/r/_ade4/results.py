"""ade4's duality diagram, and what R prints of it."""

from typing import ClassVar

import pandas as pd

from furtado_py._core.types import Floats
from furtado_py._display.tables import SeriesOrArray
from furtado_py.r._factominer.printing import format_listing
from furtado_py.r._printing.values import format_number, format_vector
from furtado_py.r._results import Printout, RList

_SHOWN_AXES = 5
_VECTORS = {"cw": "column weights", "lw": "row weights", "eig": "eigen values"}
_FRAMES = {
    "tab": "modified array",
    "li": "row coordinates",
    "l1": "row normed scores",
    "co": "column coordinates",
    "c1": "column normed scores",
}


class Dudi(RList):
    """A table ``tab`` with weights ``cw`` for its columns and ``lw`` for its rows, and its axes.

    ``eig`` holds all ``rank`` eigenvalues. On the first ``nf`` axes, ``li`` and ``co`` are the
    principal coordinates of the rows and of the columns, and ``l1`` and ``c1`` the standard ones.
    """

    tab: pd.DataFrame
    cw: pd.Series
    lw: SeriesOrArray
    eig: Floats
    rank: int
    nf: int
    c1: pd.DataFrame
    li: pd.DataFrame
    co: pd.DataFrame
    l1: pd.DataFrame
    _call: str

    _kind: ClassVar[str]
    _other: ClassVar[str]

    def __repr__(self) -> str:
        first = " ".join(format_number(float(f"{v:.4g}")) for v in self.eig[:_SHOWN_AXES])
        vectors = [[f"${k}", len(self[k]), "numeric", text] for k, text in _VECTORS.items()]
        frames = [[f"${k}", *self[k].shape, text] for k, text in _FRAMES.items()]
        return "\n".join(
            [
                f"Duality diagramm\nclass: {self._kind} dudi\n$call: {self._call}\n",
                f"$nf: {self.nf} axis-components saved\n$rank: {self.rank}",
                f"eigen values: {first}{' ...' if self.rank > _SHOWN_AXES else ''}",
                format_listing(vectors, ["vector", "length", "mode", "content"], quote=False),
                "",
                format_listing(frames, ["data.frame", "nrow", "ncol", "content"], quote=False),
                f"other elements: {self._other} ",
            ]
        )

    def _summary(self) -> Printout:
        total, first = self.eig.sum(), self.eig[:_SHOWN_AXES]
        axes = [f"Ax{k + 1}" for k in range(len(first))]
        ranges = ["Ax1", *(f"Ax1:{k + 1}" for k in range(1, len(first)))]
        blocks = [
            f"Class: {self._kind} dudi\nCall: {self._call}",
            f"Total inertia: {format_number(total, 4)}",
            f"Eigenvalues:\n{_row(first, axes)}",
            f"Projected inertia (%):\n{_row(100 * first / total, axes)}",
            f"Cumulative projected inertia (%):\n{_row(100 * first.cumsum() / total, ranges)}",
        ]
        if self.rank > _SHOWN_AXES:
            blocks.append(f"(Only {_SHOWN_AXES} dimensions (out of {self.rank}) are shown)")
        return Printout("\n\n".join(blocks) + "\n")


class DudiCoa(Dudi):
    """From `dudi_coa`: a `Dudi` with the table's total ``N``."""

    N: float

    _kind = "coa"
    _other = "N"


class DudiAcm(Dudi):
    """From `dudi_acm`: a `Dudi` with each variable's correlation ratios ``cr``."""

    cr: pd.DataFrame

    _kind = "acm"
    _other = "cr"


def _row(values: Floats, names: list[str]) -> str:
    return format_vector(pd.Series(values, [name.rjust(7) for name in names]), 4)
