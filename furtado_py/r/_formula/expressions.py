"""The value of an expression in a formula, such as ``log(a)``, ``I(a^2)`` or ``cbind(a, b)``.

Python parses the expression, with a stand-in for each name. It is then worked out by R's rules:
arithmetic is in double precision, and a comparison with a missing value is missing.
"""

import ast
import functools
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._inputs.levels import as_factor
from furtado_py.errors import InputError, quoted
from furtado_py.r._formula.syntax import NAME, TOKEN, FormulaVariable

Values = pd.Series | pd.DataFrame
type _Operand = Values | float | str

_SPELLINGS = {"^": "**", "&": "and", "|": "or"}  # Python's operators with the same precedence
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Pow: operator.pow, ast.UAdd: operator.pos, ast.USub: operator.neg,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.And: operator.and_, ast.Or: operator.or_,
}  # fmt: skip
_KEEP_INTEGERS = (operator.add, operator.sub, operator.mul, operator.pos, operator.neg, np.abs)
_CONVERSIONS: dict[str, Callable[..., _Operand]] = {
    "I": lambda values: values,
    "as.matrix": lambda values: values,
    "factor": lambda values: pd.Series(as_factor(values).remove_unused_categories()),
    "as.factor": lambda values: pd.Series(as_factor(values)),
    "ordered": lambda values: pd.Series(as_factor(values).as_ordered()),
}
_FUNCTIONS = (*_CONVERSIONS, "abs", "exp", "log", "log10", "log1p", "log2", "sqrt")


def evaluate(variable: FormulaVariable, column: Callable[[str], Values]) -> Values:
    """The values of a variable, whose names ``column`` looks up."""
    text = variable.text
    if variable.is_column:
        return column(text)
    if text.startswith("cbind("):
        return _bound(text.removeprefix("cbind(")[:-1], column)
    tokens, names = TOKEN.findall(text), {}
    for i, token in enumerate(tokens):
        if not NAME.fullmatch(token):
            tokens[i] = _SPELLINGS.get(token, token)
            continue
        if tokens[i + 1 : i + 2] == ["("] and token not in _FUNCTIONS:
            raise InputError(
                f"A formula can call cbind, {quoted(_FUNCTIONS, 20)}, but not {token!r}. Make "
                f"{text} a column first."
            )
        tokens[i], names[f"v{i}"] = f"v{i}", token.strip("`")
    try:
        with np.errstate(all="ignore"):
            values = _value(ast.parse(" ".join(tokens), mode="eval").body, names, column)
    except InputError:
        raise
    except SyntaxError, TypeError, ValueError, KeyError, ArithmeticError:
        values = None
    if not isinstance(values, Values):
        raise InputError(f"{text} cannot be worked out. Make it a column first.")
    return values


def _bound(arguments: str, column: Callable[[str], Values]) -> pd.DataFrame:
    parts = []
    for argument in _arguments(arguments):
        named = re.fullmatch(rf"({NAME.pattern})\s*=(?!=)\s*(.*)", argument, re.DOTALL)
        variable = FormulaVariable.of(named[2] if named else argument)
        values = evaluate(variable, column)
        name = named[1].strip("`") if named else variable.text if variable.is_column else ""
        parts.append(values.to_frame(name) if isinstance(values, pd.Series) else values)
    return pd.concat(parts, axis=1)


def _arguments(text: str) -> Iterator[str]:
    start = depth = 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in "([") - (token[0] in ")]")
        if token[0] == "," and not depth:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()


def _value(node: ast.expr, names: Mapping[str, str], column: Callable[[str], Values]) -> _Operand:
    value = functools.partial(_value, names=names, column=column)
    match node:
        case ast.Constant(int() | float() | str() as constant):
            return constant
        case ast.Name(name):
            return column(names[name])
        case ast.UnaryOp(op, operand):
            return _calculated(_OPERATORS[type(op)], value(operand))
        case ast.BinOp(left, op, right):
            return _calculated(_OPERATORS[type(op)], value(left), value(right))
        case ast.Compare(left, [op], [right]):
            return _compared(_OPERATORS[type(op)], value(left), value(right))
        case ast.BoolOp(op, operands):
            flags = [_compared(operator.ne, value(operand), 0) for operand in operands]
            return functools.reduce(_OPERATORS[type(op)], flags)
        case ast.Call(ast.Name(name), [argument], []) if names[name] in _CONVERSIONS:
            return _CONVERSIONS[names[name]](value(argument))
        case ast.Call(ast.Name(name), [argument], []):
            return _calculated(getattr(np, names[name]), value(argument))
    raise SyntaxError


def _calculated(function: Callable[..., Any], *operands: Any) -> _Operand:
    """As in R, cells are paired by position, and a vector goes with each column of a matrix."""
    result = function(*map(_doubles, operands))
    if not result.ndim:
        return result.item()
    are_integers = all(np.asarray(each).dtype.kind in "iub" for each in operands)
    if are_integers and function in _KEEP_INTEGERS and (np.abs(result) < 2**53).all():
        result = result.astype(np.int64)
    if matrices := [each for each in operands if isinstance(each, pd.DataFrame)]:
        return pd.DataFrame(result, columns=matrices[0].columns, copy=False)
    return pd.Series(result[:, 0], copy=False)


def _doubles(operand: Any) -> Any:
    """A number, or a matrix in which a vector is one column."""
    if getattr(operand, "dtype", None) != np.float64:
        operand = operand * 1.0  # Text and factors raise TypeError.
    if isinstance(operand, Values):
        return operand.to_numpy(np.float64).reshape(len(operand), -1)
    return np.float64(operand)


def _compared(function: Callable[..., Any], left: Any, right: Any) -> _Operand:
    result, missing = function(left, right), pd.isna(left) | pd.isna(right)
    return result.astype("boolean").mask(missing) if np.any(missing) else result
