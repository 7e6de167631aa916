"""The generics of ``r`` for which yacca has methods."""

from furtado_py.r._generics import summary

__all__ = ["summary"]
