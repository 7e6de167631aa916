"""A fit's figure as an image that a page can hold."""

import base64
import io
import warnings
from typing import Any, NamedTuple

import matplotlib.style

from furtado_py.plots._canvas import Sheet
from furtado_py.report._content import Drawing

# Text stays text, so that the browser finds a font for any script. The salt fixes the SVG's ids.
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "furtado"}


class Picture(NamedTuple):
    url: str
    caption: str


def picture(fit: Any, drawing: Drawing, lang: str) -> Picture:
    svg = io.BytesIO()
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Sheet(layout="compressed")
        fit.plot(drawing.kind, ax=figure.add_subplot(), lang=lang, **drawing.options)
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(svg, format="svg", dpi=150, bbox_inches="tight", metadata=metadata)
    encoded = base64.b64encode(svg.getvalue()).decode()
    return Picture(f"data:image/svg+xml;base64,{encoded}", drawing.caption)
