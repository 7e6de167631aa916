"""The text of a formula. formulaic expands its operators, with a stand-in for each variable.

So no name of a column reaches a parser, and a name such as ``yield`` or ``Sepal.Length`` is read
as R reads it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
lazy from formulaic.errors import FormulaicError
lazy from formulaic.parser import DefaultFormulaParser

from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError, quoted

Values = pd.Series | pd.DataFrame

_NAME = re.compile(r"`[^`]+`|(?:[^\W\d]|\.(?!\d))[\w.$]*")
_TOKEN = re.compile(rf"""%in%|"[^"]*"|'[^']*'|{_NAME.pattern}|[\d.]+(?:e[-+]?\d+)?|\S""")
_FUNCTIONS: dict[str, Callable[..., object]] = {
    "I": lambda values: values,
    "as.matrix": lambda values: values,
    "factor": lambda values: pd.Series(as_factor(values).remove_unused_categories()),
    "as.factor": lambda values: pd.Series(as_factor(values)),
    "ordered": lambda values: pd.Series(as_factor(values).as_ordered()),
    **{name: getattr(np, name) for name in ("abs", "exp", "log", "log10", "log1p", "log2", "sqrt")},
}


class FormulaVariable(NamedTuple):
    """A column by its name, or an expression as the formula spells it."""

    text: str
    is_column: bool


class Terms(NamedTuple):
    """A term is the variables that interact in it. ``strata`` is the formula inside ``Error``."""

    response: FormulaVariable | None
    terms: list[tuple[FormulaVariable, ...]]
    intercept: bool
    strata: str | None


def parse(formula: str, columns: Sequence[str]) -> Terms:
    """The terms in R's order. A dot stands for the columns that the response leaves."""
    pieces = list(_pieces(formula)) if isinstance(formula, str) else []
    if pieces.count("~") != 1 or pieces.index("~") > 1:
        raise InputError(
            f'A formula is text such as "cbind(a, b) ~ g" or "~ a + b"; got {formula!r:.80}. Put '
            "backticks around a name that holds spaces or symbols."
        )
    left, right = pieces[: pieces.index("~")], pieces[pieces.index("~") + 1 :]
    used = {token.strip("`") for piece in left for token in _TOKEN.findall(piece)}
    numbers: dict[FormulaVariable, int] = {}

    def stand_in(variable: FormulaVariable) -> str:
        return f"v{numbers.setdefault(variable, len(numbers))}"

    for i, piece in enumerate(right):
        if piece == ".":
            rest = [stand_in(FormulaVariable(name, True)) for name in columns if name not in used]
            right[i] = f"({' + '.join(rest) or 1})"
        elif _NAME.match(piece):
            right[i] = stand_in(_variable(piece))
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
        _variable(left[0]) if left else None,
        [term for term in terms if term not in errors[:1]],
        [] in found,
        errors[0][0].text.removeprefix("Error") if errors else None,
    )


def evaluate(variable: FormulaVariable, column: Callable[[str], Values]) -> Values:
    """The values of a variable: arithmetic on columns, a few of R's functions, or ``cbind``."""
    if variable.is_column:
        return column(variable.text)
    if variable.text.startswith("cbind("):
        return _bound(variable.text.removeprefix("cbind(")[:-1], column)
    tokens = _TOKEN.findall(variable.text)
    scope: dict[str, object] = {"__builtins__": {}}
    for i, token in enumerate(tokens):
        if not _NAME.fullmatch(token):
            continue
        called = tokens[i + 1 : i + 2] == ["("]
        if called and token not in _FUNCTIONS:
            raise InputError(
                f"A formula can call cbind, {quoted(_FUNCTIONS, 20)}, but not {token!r}. Make "
                f"{variable.text} a column first."
            )
        tokens[i] = f"v{i}"
        scope[tokens[i]] = _FUNCTIONS[token] if called else column(token.strip("`"))
    source = re.sub(r"([<>=!]) =", r"\1=", " ".join("**" if t == "^" else t for t in tokens))
    try:
        with np.errstate(all="ignore"):
            values = eval(source, scope)  # every name in it is a stand-in for one of the above
    except SyntaxError, TypeError, ValueError, KeyError, ArithmeticError:
        values = None
    if not isinstance(values, Values):
        raise InputError(f"{variable.text} cannot be worked out. Make it a column first.")
    return values


def _bound(arguments: str, column: Callable[[str], Values]) -> pd.DataFrame:
    parts = []
    for argument in _arguments(arguments):
        named = re.fullmatch(rf"({_NAME.pattern})\s*=(?!=)\s*(.*)", argument, re.DOTALL)
        variable = _variable(named[2] if named else argument)
        values = evaluate(variable, column)
        name = named[1].strip("`") if named else variable.text if variable.is_column else ""
        parts.append(values.to_frame(name) if isinstance(values, pd.Series) else values)
    return pd.concat(parts, axis=1)


def _variable(piece: str) -> FormulaVariable:
    return (
        FormulaVariable(piece.strip("`"), True)
        if _NAME.fullmatch(piece)
        else FormulaVariable(piece, False)
    )


def _pieces(formula: str) -> Iterator[str]:
    """The tokens, but a name with its brackets is one piece."""
    tokens, start, depth = list(_TOKEN.finditer(formula)), 0, 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        opens = following is not None and following[0] in "(["
        if not depth and _NAME.fullmatch(token[0]) and opens:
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


def _arguments(text: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([") - (token[0] in ")]")
        if token[0] == "," and not depth:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()
