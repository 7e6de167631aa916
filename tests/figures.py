"""Reading a drawn figure back."""

import io

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.text import Text

AWKWARD = ["<script>alert(1)</script>", "=1+1", "$b^$", 'a"); stop("', "_first", "50% & \\x{#}"]


def blank():
    return Figure(layout="constrained").add_subplot()


def markers(ax):
    return [each for each in ax.collections if isinstance(each, PathCollection)]


def drawn(ax):
    """The coordinates of each set of markers."""
    return [np.asarray(each.get_offsets()) for each in markers(ax)]


def texts(artists):
    return [text.get_text() for text in artists]


def labels(ax):
    return texts(ax.texts)


def legend(ax):
    return texts(ax.get_legend().get_texts())


def words(ax):
    """Every text of the figure, once it has been rendered."""
    ax.figure.savefig(io.BytesIO(), format="svg")
    return set(texts(ax.figure.findobj(Text)))


def overlaps(artists):
    boxes = [text.get_window_extent() for text in artists]
    return sum(box.overlaps(other) for i, box in enumerate(boxes) for other in boxes[:i])
