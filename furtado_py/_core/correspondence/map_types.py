"""The scalings of a correspondence map, under the names of R's ``plot.ca``."""

# For the rows and then the columns: the powers of the singular value and of the mass that
# multiply a standard coordinate.
MAP_TYPES: dict[str, tuple[tuple[float, float], tuple[float, float]]] = {
    "symmetric": ((1, 0), (1, 0)),
    "rowprincipal": ((1, 0), (0, 0)),
    "colprincipal": ((0, 0), (1, 0)),
    "symbiplot": ((0.5, 0), (0.5, 0)),
    "rowgab": ((1, 0), (0, 1)),
    "colgab": ((0, 1), (1, 0)),
    "rowgreen": ((1, 0), (0, 0.5)),
    "colgreen": ((0, 0.5), (1, 0)),
}
