"""Files as people save them in, frames out."""

from furtado_py.reading.r_files import read_r_objects
from furtado_py.reading.source import FILES_READ
from furtado_py.reading.table import Table, load_table, read_table

__all__ = ["FILES_READ", "Table", "load_table", "read_r_objects", "read_table"]
