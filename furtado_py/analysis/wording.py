"""Labels in the sentences of summaries and cautions, which read the same in every language."""

from collections.abc import Iterable

import pandas as pd

from furtado_py._inputs.kinds import Label
from furtado_py._inputs.numeric import has_default_labels
from furtado_py.errors import quoted

_MOST_LISTED = 8


def listed(labels: Iterable[Label], among: pd.Index | None = None) -> str:
    """The first few labels. As in errors, rows and columns without names count from 1."""
    every = list(labels)
    shown = every[:_MOST_LISTED]
    if among is not None and has_default_labels(among):
        shown = [int(str(label)) + 1 for label in shown]
    text = quoted(": ".join(map(str, own)) if isinstance(own, tuple) else own for own in shown)
    return text if len(every) == len(shown) else f"{text}, … (+{len(every) - len(shown)})"
