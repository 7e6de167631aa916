"""The library's messages name its arguments. The command says them with its flags."""

import re

_FLAGS = (
    "sep decimal encoding header sheet row_labels value_labels summary_rows dash counts weights "
    "measurements exclude n n_axes n_pairs partial ridge by method supplementary_rows "
    "supplementary_columns supplementary_variables supplementary_individuals"
)
_QUOTED = r"""(?<!\w)'[^']*'|"[^"]*\""""
_OPTION = re.compile(
    rf"{_QUOTED}|(?<![\w(])(?P<name>{_FLAGS.replace(' ', '|')})=(?P<value>True|False|\d+|'[^']*')?"
)
_WORDS = {"True": "yes", "False": "no"}
_PHRASES = {
    "Name the columns of counts with counts=.": "Name the columns of counts with --columns.",
    "name them as the rows and the columns": "name them with --rows and --columns",
    "make it categorical.": "name it in --variables.",
    "permutation_test": "--permutations",
    "Pass it to canonical_correlation_from_matrix, with n=": "Set n=",
    "pass table.replace('-', 0), or read the file with dash=": "set dash=",
}


def in_flags(message: str) -> str:
    """``header=True`` becomes ``--header yes``. What stands in quotes is the user's, and stays."""
    for phrase, own in _PHRASES.items():
        message = message.replace(phrase, own)
    return _OPTION.sub(_flag, message)


def _flag(found: re.Match[str]) -> str:
    name, value = found["name"], found["value"] or ""
    if name is None:
        return found.group()
    flag = name.removeprefix("n_").replace("_", "-")
    word = _WORDS.get(value, value.strip("'") if value[1:-1].isalnum() else value)
    return f"--{flag} {word}".strip()
