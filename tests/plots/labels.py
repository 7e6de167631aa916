"""The rules that a map's labels keep."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path

from furtado_py.plots._canvas import Sheet
from furtado_py.plots._labels import LabelPlacer
from tests.figures import overlaps


def sheet():
    """Axes that take the size that a new figure would have."""
    return Sheet(layout="compressed").add_subplot()


def rendered(ax):
    FigureCanvasAgg(ax.figure).draw()
    return ax


def written(ax):
    """The labels that found room."""
    return [text for text in ax.texts if text.get_visible()]


def note(ax):
    return ax.findobj(LabelPlacer)[0].note.get_text()


def check_labels(ax, smallest=8):
    """Assert the rules that every rendered map keeps, and return the share beside their points."""
    shown, inch = written(ax), ax.figure.dpi / 72
    boxes = [text.get_window_extent() for text in shown]
    points = ax.transData.transform([text.xy for text in shown])
    lines = [
        ax.transData.transform(each) for each in ax.findobj(LabelPlacer)[0].leaders.get_segments()
    ]
    assert overlaps(shown) == 0
    assert all(text.get_fontsize() >= smallest for text in shown)
    assert all(ax.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())
    for line in lines:
        assert not any(Path(line).intersects_bbox(box.padded(-0.3 * inch), False) for box in boxes)
    gaps = np.array([np.hypot(*(np.clip(points, *box.get_points()) - points).T) for box in boxes])
    own = np.diag(gaps) / inch
    assert own.max() <= 50
    for i in np.flatnonzero((own > 7) | (gaps.min(axis=1) / inch < own - 0.3)):
        assert any(
            np.allclose(line[0], points[i], atol=0.5) and boxes[i].padded(inch).contains(*line[1])
            for line in lines
        ), f"{shown[i].get_text()} needs a line"
    return np.mean(own <= 7)
