"""What R's functions return: frozen lists with named fields."""

from dataclasses import dataclass
from typing import Any

from furtado_py.errors import InputError


@dataclass(frozen=True, eq=False, repr=False)
class RList:
    """The base of every result. Subclasses are frozen dataclasses with R's fields in R's order."""

    def _summary(self, **options: Any) -> Any:
        raise InputError(f"summary has no method for a {type(self).__name__}.")


def summary(object: RList, **options: Any) -> Any:
    """R's ``summary`` of a result."""
    return object._summary(**options)
