"""Components, factors, means, discriminants and clusters."""

from furtado_py.r.twins.row import Twin

TWINS: tuple[Twin, ...] = ()
