"""Colours as R scripts give them: X11's names, and numbers in the palette."""

import functools
from importlib.resources import files
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import CSS4_COLORS, is_color_like, to_hex
from matplotlib.typing import ColorType

from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError
from furtado_py.plots._canvas import rgb

type Colors = str | int | VectorLike | None
"""One of R's colours, or several."""
_PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
# The colours that ggpubr gives for these names.
_JOURNALS = {
    "jco": "0073C2 EFC000 868686 CD534C 7AA6DC 003C67 8F7700 3B3B3B A73030 4A6990",
    "npg": "E64B35 4DBBD5 00A087 3C5488 F39B7F 8491B4 91D1C2 DC0000 7E6148 B09C85",
    "aaas": "3B4992 EE0000 008B45 631879 008280 BB0021 5F559B A20056 808180 1B1919",
    "lancet": "00468B ED0000 42B540 0099B4 925E9F FDAF91 AD002A ADB6B6 1B1919",
    "nejm": "BC3C29 0072B5 E18727 20854E 7876B1 6F99AD FFDC91 EE4C97",
    "jama": "374E55 DF8F44 00A1D5 B24745 79AF97 6A6599 80796B",
    "uchicago": "800000 767676 FFA319 8A9045 155F83 C16622 8F3931 58593F 350E20",
}


def r_colors(colors: object, count: int | None = None) -> list[Any]:
    """The colours as matplotlib reads them, recycled to ``count`` as in R. None stays None."""
    given = np.array(colors, dtype=object)
    return [_color(each) for each in np.resize(given, given.size if count is None else count)]


def r_color(color: object, default: ColorType | None = None) -> Any:
    """One colour: the first, if there are several."""
    return default if color is None else r_colors(color, 1)[0]


def are_colors(values: object) -> bool:
    try:
        return None not in r_colors(values)
    except InputError:
        return False


def r_palette(palette: Colors, count: int) -> list[str] | None:
    """The colours listed, or ``count`` from a palette of ColorBrewer or of a journal."""
    if palette is None:
        return None
    if isinstance(palette, str):
        if palette in _JOURNALS:
            return [f"#{code}" for code in _JOURNALS[palette].split()]
        if palette in ("grey", "gray"):
            return [to_hex((level,) * 3) for level in np.linspace(0.2, 0.7, count)]
        if palette in colormaps and palette[0].isupper():
            scale = colormaps[palette]
            places = np.arange(scale.N) if scale.N <= 12 else np.linspace(0.15, 0.9, count)
            return [to_hex(color) for color in scale(places)]
    try:
        return [to_hex(rgb(color)) for color in r_colors(palette)]
    except InputError as error:
        raise InputError(
            f"{error} A palette is a list of colours, or a name like 'Set1'."
        ) from None


def _color(color: object) -> object:
    name = str(color).lower().replace(" ", "")
    if name.removesuffix(".0").isdecimal():
        number = int(float(name))
        return _PALETTE[(number - 1) % len(_PALETTE)] if number else "white"
    found = _named().get(name.replace("gray", "grey"), color)
    if found is not None and not is_color_like(found):
        raise InputError(f"{color!r} is not a colour.")
    return found


@functools.cache
def _named() -> dict[str, object]:
    """The file holds the colours that CSS lacks, or defines otherwise."""
    words = files(__package__).joinpath("x11_colors.txt").read_text("ascii").split()
    return {**CSS4_COLORS, "transparent": "white", **dict(word.split("=") for word in words)}
