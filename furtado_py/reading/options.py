"""What the caller says about a file."""

from dataclasses import dataclass

from furtado_py._inputs.roles.rows import check_choice_of_rows
from furtado_py.errors import InputError, check_choice

_SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": " ", r"\s+": " ", "": " "}


@dataclass(kw_only=True)
class ReadOptions:
    """The options of `read_table`, checked."""

    sep: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: bool | int | None = None
    sheet: str | int | None = None
    row_labels: bool | None = None
    value_labels: bool = True
    counts: bool = False
    answers: bool = False
    summary_rows: bool | None = None
    dash: str | None = None

    def __post_init__(self) -> None:
        if self.sep is not None:
            self.sep = _separator(self.sep)
        if self.decimal is not None:
            check_choice("decimal", self.decimal, (".", ","))
        if self.dash is not None:
            check_choice("dash", self.dash, ("zero", "missing"))
        is_line = isinstance(self.header, int) and self.header > 0
        if not (is_line or isinstance(self.header, bool | None)):
            raise InputError(
                "header must be True, False or the number of a line, counted from 1; "
                f"got {self.header!r}."
            )
        if not isinstance(self.row_labels, bool | None):
            raise InputError(f"row_labels must be True or False; got {self.row_labels!r}.")
        check_choice_of_rows(self.summary_rows)


def _separator(given: object) -> str:
    sep = _SEPARATOR_NAMES.get(given, given) if isinstance(given, str) else ""
    if len(sep) != 1 or not sep.isascii() or sep in '"\n\r':
        raise InputError(f"sep must be one character, 'tab' or 'space'; got {given!r}.")
    return sep
