"""What R's functions return: frozen lists with named fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, dataclass_transform

import pandas as pd

from furtado_py.errors import quoted
from furtado_py.r._arrays import as_matrix
from furtado_py.r._positions import positions
from furtado_py.r._printing.values import format_value


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class _Frozen:
    """Makes every subclass a frozen dataclass that keeps its inherited printout."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)


class RList(_Frozen):
    """The base of every result. Subclasses are frozen dataclasses with R's fields in R's order.

    A result prints as it does in R. R's ``result$p.value`` is ``result.p_value``, and also
    ``result["p.value"]`` or, by its first letters, ``result.p_val``. A list of names takes several
    fields at once.

    Examples
    --------
    >>> import furtado_py as fp
    >>> result = fp.r.svd([[3, 0], [0, 4]])
    >>> result["d"].tolist(), result[["v", "d"]].keys()
    ([4.0, 3.0], ['v', 'd'])
    """

    # Without this, Python would iterate by calling result[0], result[1], …
    __iter__ = None

    def keys(self) -> list[str]:
        """R's names of the fields, so that ``dict(result)`` works."""
        return list(self._items())

    def __getitem__(self, name: str | Sequence[str]) -> Any:
        if isinstance(name, list | tuple):
            return NamedList({self._key(each): self[each] for each in name})
        value = self._items()[self._key(name)]
        return as_matrix(value) if type(value) is pd.DataFrame else value

    if not TYPE_CHECKING:  # A type checker should still know which fields there are.

        def __getattribute__(self, name):
            value = object.__getattribute__(self, name)
            if type(value) is pd.DataFrame:
                value = as_matrix(value)
                if name in self.__dict__:
                    self.__dict__[name] = value
            return value

        def __getattr__(self, name):
            if name.startswith("_") or hasattr(type(self), name):
                return object.__getattribute__(self, name)  # raises Python's own error
            keys = self.keys()
            begun = [key for key in keys if _underscored(key) == name.removesuffix("_")]
            begun = begun or [key for key in keys if _underscored(key).startswith(name)]
            if len(begun) != 1:
                raise AttributeError(self._no_field(name))
            return self[begun[0]]

    def _key(self, name: object) -> str:
        keys = self.keys()
        for spelling in (name, _dotted(str(name))):
            if isinstance(spelling, str) and spelling in keys:
                return spelling
        raise KeyError(self._no_field(name))

    def _no_field(self, name: object) -> str:
        return f"There is no field {name!r}; the fields are {quoted(self.keys(), 40)}."

    def __contains__(self, name: str) -> bool:
        return not self._items().keys().isdisjoint([name, _dotted(str(name))])

    def __repr__(self) -> str:
        return self._layout(7, "")

    def _items(self) -> dict[str, Any]:
        """The fields by R's names. Where the rule gives another, set ``metadata={"r": name}``."""
        return {
            each.metadata.get("r", _dotted(each.name)): getattr(self, each.name)
            for each in fields(self)
            if not each.name.startswith("_")
        }

    def _format(self, digits: int, path: str) -> str:
        """The printout as an element of another list, at the ``path`` of names that leads here."""
        plain = type(self).__repr__ is RList.__repr__
        return self._layout(digits, path) if plain else repr(self)

    def _layout(self, digits: int, path: str) -> str:
        return format_value(self._items(), digits, path)


class NamedList(RList):
    """A plain list of R, whose names are known only when it is made."""

    _values: Mapping[str, Any]

    def _items(self) -> dict[str, Any]:
        return dict(self._values)


def _dotted(name: str) -> str:
    return name.removesuffix("_").replace("_", ".")


def _underscored(name: str) -> str:
    return name.replace(".", "_").replace(" ", "_")


class SparseList(RList):
    """A list that holds only what was asked for. The other fields are None, and do not print."""

    def _items(self) -> dict[str, Any]:
        return {name: value for name, value in super()._items().items() if value is not None}


class Printout(RList):
    """A summary that R prints without returning anything. Print it, or take its ``str``."""

    _text: str

    def __repr__(self) -> str:
        return self._text


class NumberedList(NamedList):
    """A list whose items also go by their positions from 1, as in R's ``x[[1]]``."""

    def __getitem__(self, name: str | Sequence[str] | int) -> Any:
        if not isinstance(name, str | Sequence):
            name = self.keys()[positions(name, len(self._values), "The index")[0]]
        return super().__getitem__(name)
