"""The text of a formula. formulaic expands its operators, with a stand-in for each variable.

So no name of a column reaches a parser, and a name such as ``yield`` or ``Sepal.Length`` is read
as R reads it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

lazy from formulaic.errors import FormulaicError
lazy from formulaic.parser import DefaultFormulaParser

from furtado_py.errors import InputError

NAME = re.compile(r"`[^`]+`|(?:[^\W\d]|\.(?!\d))[\w.$]*")
TOKEN = re.compile(rf"""%in%|[<>=!]=|"[^"]*"|'[^']*'|{NAME.pattern}|[\d.]+(?:e[-+]?\d+)?|\S""")


class FormulaVariable(NamedTuple):
    """A column by its name, or an expression as the formula spells it."""

    text: str
    is_column: bool

    @classmethod
    def of(cls, text: str) -> FormulaVariable:
        return cls(text.strip("`"), True) if NAME.fullmatch(text) else cls(text, False)


class Terms(NamedTuple):
    """A term is the variables that interact in it. ``strata`` are the terms inside ``Error``."""

    response: FormulaVariable | None
    terms: list[tuple[FormulaVariable, ...]]
    intercept: bool
    strata: Terms | None

    @property
    def variables(self) -> list[FormulaVariable]:
        """Those of the right side, each once."""
        return list(dict.fromkeys(variable for term in self.terms for variable in term))


def parse(formula: str, columns: Sequence[str]) -> Terms:
    """The terms in R's order. A dot stands for the columns that the response leaves."""
    pieces = list(_pieces(formula)) if isinstance(formula, str) else []
    if pieces.count("~") != 1 or pieces.index("~") > 1:
        raise InputError(
            f'A formula is text such as "cbind(a, b) ~ g" or "~ a + b"; got {formula!r:.80}. Put '
            "backticks around a name that holds spaces or symbols."
        )
    left, right = pieces[: pieces.index("~")], pieces[pieces.index("~") + 1 :]
    used = {token.strip("`") for piece in left for token in TOKEN.findall(piece)}
    numbers: dict[FormulaVariable, int] = {}

    def stand_in(variable: FormulaVariable) -> str:
        return f"v{numbers.setdefault(variable, len(numbers))}"

    for i, piece in enumerate(right):
        if piece == ".":
            rest = [stand_in(FormulaVariable(name, True)) for name in columns if name not in used]
            right[i] = f"({' + '.join(rest) or 1})"
        elif NAME.match(piece):
            right[i] = stand_in(FormulaVariable.of(piece))
    try:
        if not all(re.fullmatch(r"[-+*/:^()v\d\s]+|%in%", piece) for piece in right):
            raise FormulaicError
        expanded = DefaultFormulaParser().get_terms(" ".join(right)).root
    except FormulaicError:
        raise InputError(f"The right side of the formula {formula!r:.200} is not valid.") from None
    variables = list(numbers)
    found = [sorted(int(f.expr[1:]) for f in t.factors if f.expr[0] == "v") for t in expanded]
    terms = [tuple(variables[i] for i in term) for term in sorted(found, key=len) if term]
    errors = [term for term in terms if not term[0].is_column and term[0].text.startswith("Error(")]
    return Terms(
        FormulaVariable.of(left[0]) if left else None,
        [term for term in terms if term not in errors[:1]],
        [] in found,
        parse(errors[0][0].text.replace("Error", "~", 1), []) if errors else None,
    )


def _pieces(formula: str) -> Iterator[str]:
    """The tokens, but a name with its brackets is one piece."""
    tokens, start, depth = list(TOKEN.finditer(formula)), 0, 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        opens = following is not None and following[0] in "(["
        if not depth and NAME.fullmatch(token[0]) and opens:
            start, depth = token.start(), 1
        elif depth:
            depth += (token[0] in "([") - (token[0] in ")]")
            if depth == 1:
                depth = 0
                yield formula[start : token.end()]
        else:
            yield token[0]
    if depth:
        raise InputError(f"A bracket is not closed in the formula {formula!r:.200}.")
