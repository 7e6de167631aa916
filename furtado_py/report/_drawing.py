"""A fit's figure as SVG inside a page, where pointing at a point shows its name and numbers."""

import hashlib
import io
import re
import threading
import warnings
from typing import NamedTuple
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup

from furtado_py.analysis.protocol import Fit
from furtado_py.plots._canvas import Sheet
from furtado_py.plots._tips import Tip, Tips
from furtado_py.report._content import Drawing

MAX_TIPS = 2000  # in one figure
# Text stays text, so that the browser finds a font for any script. The salt fixes the SVG's ids.
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "furtado"}
# matplotlib's settings and Python's warning filters belong to the whole process. Two threads that
# each changed and restored them would restore each other's changes.
_DRAWING = threading.Lock()
_OF_INDIVIDUALS = ("scores", "individuals", "clusters")
_REFERENCE = re.compile(r"(url\(#|^#)([^)]+)")


class Picture(NamedTuple):
    svg: Markup
    caption: str


def picture(fit: Fit, drawing: Drawing, lang: str, names: bool = False) -> Picture:
    """The figure of a fit. ``names`` lets it name the individuals."""
    svg, options = io.BytesIO(), dict(drawing.options)
    if drawing.kind in _OF_INDIVIDUALS and fit.analysis != "ca" and not names:
        options["labels"] = False
    with _DRAWING, matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Sheet(layout="compressed")
        fit.plot(drawing.kind, ax=figure.add_subplot(), lang=lang, **options)
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(svg, format="svg", dpi=150, bbox_inches="tight", metadata=metadata)
    root = ElementTree.fromstring(svg.getvalue())
    _fit_for_a_page(root, hashlib.sha256(svg.getvalue()).hexdigest()[:8])
    root.attrib |= {"role": "img", "aria-label": drawing.caption}
    panels = figure.findobj(Tips)
    _add_tips(root, [tip for own in panels for tip in own.spots(MAX_TIPS // len(panels), names)])
    return Picture(Markup(ElementTree.tostring(root, encoding="unicode")), drawing.caption)


def _fit_for_a_page(root: ElementTree.Element, prefix: str) -> None:
    """Make the ids this figure's own, and drop the namespaces and the rule that styles a page."""
    used: set[str] = set()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
        for name in ("href", "clip-path", "style"):
            if value := element.get(name):
                used.update(target for _start, target in _REFERENCE.findall(value))
                element.set(name, _REFERENCE.sub(rf"\1f{prefix}-\2", value))
    for element in root.iter():
        if (own := element.attrib.pop("id", None)) in used:
            element.set("id", f"f{prefix}-{own}")
        element[:] = [child for child in element if child.tag != "style"]
    root.set("stroke-linejoin", "round")


def _add_tips(root: ElementTree.Element, tips: list[Tip]) -> None:
    """An invisible disc over each point, whose title the browser shows."""
    height = float(root.attrib["viewBox"].split()[3])
    group = ElementTree.SubElement(root, "g", {"class": "tips", "fill-opacity": "0"})
    for tip in tips:
        place = {"cx": f"{tip.x:.1f}", "cy": f"{height - tip.y:.1f}", "r": f"{tip.radius:.3g}"}
        disc = ElementTree.SubElement(group, "circle", place)
        ElementTree.SubElement(disc, "title").text = tip.text
