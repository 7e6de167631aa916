"""A fit as one self-contained page, and its tables as files for handouts."""

from furtado_py.report._files import check_destination as check_destination
from furtado_py.report._page import REPORT_SUFFIXES as REPORT_SUFFIXES
from furtado_py.report._page import write_report as write_report
from furtado_py.report._tables import write_tables as write_tables
