"""What a page says of a fit beside the fit's own tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from furtado_py._display.summary import Section

ALPHA = 0.05


class Drawing(NamedTuple):
    """A call of ``fit.plot``, and what the figure shows."""

    kind: str
    caption: str
    options: Mapping[str, Any] = {}


@dataclass
class Content:
    decision_title: str
    decision: list[str]
    scree: Drawing | None
    drawings: list[Drawing]
    data: list[Section] = field(default_factory=list)
