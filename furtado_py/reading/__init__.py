"""Files as people save them in, frames out."""

from furtado_py.reading.r_files import read_r_objects
from furtado_py.reading.table import Table, load_table, read_table

__all__ = ["Table", "load_table", "read_r_objects", "read_table"]
