"""R's package ca (Nenadić and Greenacre 2007), from its help pages and its output."""

from furtado_py.r._ca.conversion import caconv
from furtado_py.r._ca.coordinates import Coordinates, cacoord
from furtado_py.r._ca.multiple import mjca
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._ca.simple import ca

__all__ = ["Ca", "Coordinates", "Mjca", "ca", "caconv", "cacoord", "mjca"]
