"""The flags that say how to read a file."""

from furtado_py.cli.flags.values import Parser, positive, yes_or_no


def add_reading(command: Parser) -> None:
    add = command.add_argument_group("reading", "Needed only where a file is unclear.").add_argument
    add("--sep", help="the character between fields, or tab, or space")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="of the text, such as cp1252")
    add("--header", type=_header, metavar="yes|no|LINE", help="whether or where names stand")
    add("--sheet", help="of a workbook, or an object of an RData file: its name or number")
    add(
        "--row-labels",
        type=yes_or_no,
        metavar="yes|no",
        help="whether the first column labels the rows",
    )
    add(
        "--value-labels",
        type=yes_or_no,
        metavar="yes|no",
        help="no: SPSS and Stata codes stay numbers",
    )
    add(
        "--summary-rows",
        type=yes_or_no,
        metavar="yes|no",
        help="yes: leave out a row that may be a total or a mean; no: every row is data",
    )
    add("--dash", choices=["zero", "missing"], help="what a dash among numbers means")


def _header(text: str) -> bool | int:
    return positive(text) if text.isdecimal() else yes_or_no(text)
