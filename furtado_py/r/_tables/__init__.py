"""Base R's tables of counts, and its test on them."""

from furtado_py.r._tables.chi_square import chisq_test
from furtado_py.r._tables.counting import addmargins, prop_table, table

__all__ = ["addmargins", "chisq_test", "prop_table", "table"]
