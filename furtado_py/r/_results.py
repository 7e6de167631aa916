"""What R's functions return: frozen lists with named fields."""

from dataclasses import dataclass, fields
from typing import Any

from furtado_py.errors import InputError, quoted
from furtado_py.r._printing import format_value


@dataclass(frozen=True, eq=False, repr=False)
class RList:
    """The base of every result. Subclasses are frozen dataclasses with R's fields in R's order.

    A result prints as it does in R. R's ``result$p.value`` is ``result.p_value``, and also
    ``result["p.value"]``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.svd([[3, 0], [0, 4]])["d"].tolist()
    [4.0, 3.0]
    """

    # Without this, Python would iterate by calling result[0], result[1], …
    __iter__ = None

    def __getitem__(self, name: str) -> Any:
        items = self._items()
        for spelling in (name, _r_name(str(name))):
            if spelling in items:
                return items[spelling]
        raise KeyError(f"There is no field {name!r}; the fields are {quoted(items, 40)}.")

    def __contains__(self, name: str) -> bool:
        return not self._items().keys().isdisjoint([name, _r_name(str(name))])

    def __repr__(self) -> str:
        return self._layout(7, "")

    def _items(self) -> dict[str, Any]:
        """The fields by R's names. Where the rule gives another, set ``metadata={"r": name}``."""
        return {
            field.metadata.get("r", _r_name(field.name)): getattr(self, field.name)
            for field in fields(self)
            if not field.name.startswith("_")
        }

    def _format(self, digits: int, path: str) -> str:
        """The printout as an element of another list, at the ``path`` of names that leads here."""
        plain = type(self).__repr__ is RList.__repr__
        return self._layout(digits, path) if plain else repr(self)

    def _layout(self, digits: int, path: str) -> str:
        return format_value(self._items(), digits, path)


def summary(object: RList, *arguments: Any, **options: Any) -> Any:
    """R's ``summary`` of a result.

    Parameters
    ----------
    object : RList
        A result of which R has a summary, such as that of `ca` or `mjca`.
    **options
        The arguments of R's method for that result, such as ``scree``, ``rows`` and ``columns``.

    Returns
    -------
    RList
        R's fields, which print as they do in R.

    References
    ----------
    R's help pages ``summary.ca`` and ``summary.mjca``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> print(fp.r.summary(fp.r.ca(fp.datasets.commutes())))
    <BLANKLINE>
    Principal inertias (eigenvalues):
    ...
    """
    return _method(object, "summary")(*arguments, **options)


def predict(object: RList, *arguments: Any, **options: Any) -> Any:
    """R's ``predict``: a result applied to new rows, with the arguments of R's method.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.predict(fp.r.svd([[3]]))
    Traceback (most recent call last):
    furtado_py.errors.InputError: predict has no method for a ...
    """
    return _method(object, "predict")(*arguments, **options)


def coef(object: RList, *arguments: Any, **options: Any) -> Any:
    """R's ``coef``: the coefficients of a result, with the arguments of R's method.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.coef(fp.r.svd([[3]]))
    Traceback (most recent call last):
    furtado_py.errors.InputError: coef has no method for a ...
    """
    return _method(object, "coef")(*arguments, **options)


def _r_name(name: str) -> str:
    return name.removesuffix("_").replace("_", ".")


def _method(value: object, generic: str) -> Any:
    """A result has R's method for ``summary`` as ``_summary``, and so on."""
    if isinstance(value, RList) and hasattr(value, f"_{generic}"):
        return getattr(value, f"_{generic}")
    raise InputError(f"{generic} has no method for a {type(value).__name__}; print it instead.")
