"""R's readers of files, and its data sets."""

from furtado_py.r._readers.delimited import read_table
from furtado_py.r._readers.saved import data, readRDS
from furtado_py.r._readers.variants import read_csv, read_csv2, read_delim, read_delim2

__all__ = ["data", "readRDS", "read_csv", "read_csv2", "read_delim", "read_delim2", "read_table"]
