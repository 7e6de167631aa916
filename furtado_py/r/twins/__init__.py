"""The table of twins, in parts by subject. It imports none of the functions that it lists.

The cross-check and the evidence read it, and ``scripts/refresh-twins`` writes the names of ``r``
and the look-up page's index from it.
"""

from furtado_py.r.twins import base, canonical, correspondence, figures, packages, semester
from furtado_py.r.twins.row import Axes, Twin, python_name

TWINS = (
    *base.TWINS,
    *canonical.TWINS,
    *correspondence.TWINS,
    *packages.TWINS,
    *semester.TWINS,
    *figures.TWINS,
)

__all__ = ["TWINS", "Axes", "Twin", "python_name"]
