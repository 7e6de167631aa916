"""Choosing rows and columns by label."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.types import Mask
from furtado_py.errors import InputError, quoted


def folded(label: object) -> str:
    """A label without its case and accents, for recognising words."""
    text = str(label).strip().casefold()
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_nothing(chosen: object) -> bool:
    """Whether an argument that chooses labels was left empty."""
    return chosen is None or (isinstance(chosen, list | tuple) and not chosen)


def chosen_by_label(chosen: Any, labels: pd.Index, argument: str) -> Mask:
    """Which labels are chosen, by one label or several. A repeated one is chosen everywhere."""
    nested = isinstance(labels, pd.MultiIndex) and isinstance(chosen, tuple) and len(chosen)
    single = isinstance(chosen, str) or not isinstance(chosen, Iterable)
    if single or (nested and not isinstance(chosen[0], tuple)):
        chosen = [] if chosen is None else [chosen]
    chosen = list(chosen)
    if not chosen:
        return np.zeros(len(labels), dtype=bool)
    if pd.api.types.infer_dtype(chosen) == "boolean" and len(chosen) == len(labels):
        return np.array(chosen)
    try:
        unknown = [label for label in chosen if label not in labels]
    except TypeError:
        raise InputError(f"{argument} must be a list of labels; got {chosen!r:.80}.") from None
    if unknown:
        raise InputError(
            f"{argument} takes labels, and there is no {quoted(unknown)} among "
            f"{quoted(labels[:9], 9)}{', …' if len(labels) > 9 else '.'}"
        )
    mask = np.zeros(len(labels), dtype=bool)
    for label in chosen:
        mask[labels.get_loc(label)] = True
    return mask
