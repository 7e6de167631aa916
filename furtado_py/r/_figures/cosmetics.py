"""R's arguments of taste or of its devices, which change nothing that a figure says."""

import re
from collections.abc import Collection, Mapping

from furtado_py.errors import InputError, quoted

_COSMETIC = {
    "plot": r"auto(Lab)?|graph_type|ggoptions|new_plot|shadow(text)?|legend|pch|lty|las|bty|asp|bg"
    r"|fg|family|frame_plot|xpd|mgp|tck|tcl|[xy]ax[st]|cex_sub|palette|font"
    r"|(col|font)_(main|sub|lab|axis)",
    "fviz": r"repel|jitter|ggtheme|font_\w+|axes_linetype|circlesize|[xy]tickslab_rt",
    "plotellipses": r"magnify|pch(_means)?|type|lwd|autoLab|graph_type",
    "pairs": r"cex|gap|las|lwd|(cex|font)_labels|label_pos|line_main|row1attop|(hor|ver)Odd",
    "corrplot": r"bg|outline|mar|addgrid_col|rect_(col|lwd)|tl_(cex|col|offset|srt)|addshade"
    r"|cl_(length|cex|ratio|offset|align_text)|number_(cex|font)|shade_(lwd|col)|pch(_col|_cex)?"
    r"|na_label(_col)?",
    "balloonplot": r"dot(size|char)|(text|label)_(size|color)|(col|row)(srt|mar)|label_lines",
    "mosaicplot": r"off|cex_axis|las|border",
}


def without_cosmetics[Value](
    figure: str, options: Mapping[str, Value], honoured: Collection[str] = ()
) -> dict[str, Value]:
    """The options that matter to the figure."""
    return {
        name: value
        for name, value in options.items()
        if name in honoured or not re.fullmatch(_COSMETIC[figure], name)
    }


def accept_only_cosmetics(figure: str, options: Mapping[str, object]) -> None:
    if refused := without_cosmetics(figure, options):
        raise InputError(f"{figure} has no argument {quoted(refused)}.")
