"""Base R's tables of counts, and its test on them."""

from furtado_py.r._tables.chi_square import chisq_test
from furtado_py.r._tables.counting import table, xtabs
from furtado_py.r._tables.margins import addmargins, ftable, margin_table, prop_table

__all__ = ["addmargins", "chisq_test", "ftable", "margin_table", "prop_table", "table", "xtabs"]
