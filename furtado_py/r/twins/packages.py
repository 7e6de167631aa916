"""ade4, factoextra's tables, and the rest of FactoMineR."""

from furtado_py.r.twins.row import Twin

TWINS: tuple[Twin, ...] = ()
