"""The figures that a replay opens. They are never shown, and the caller's own are left alone."""

import sys
from collections.abc import Callable

lazy import matplotlib.pyplot as plt


class Figures:
    """Closes, on leaving, every figure that was opened within it."""

    def __init__(self) -> None:
        self._of_the_caller = set(_open_figures())

    def __enter__(self) -> Figures:
        return self

    def __exit__(self, *error: object) -> None:
        self._close(self._own())

    def draw(self, function: Callable[[], object]) -> None:
        """Build a figure. The last one stays open, for qqline and the like to add to."""
        with plt.ioff():
            plt.figure(max(self._own(), default=None))
            function()

    def tidy(self) -> None:
        self._close(self._own()[:-1])

    def _own(self) -> list[int]:
        return [number for number in _open_figures() if number not in self._of_the_caller]

    @staticmethod
    def _close(numbers: list[int]) -> None:
        for number in numbers:
            sys.modules["matplotlib.pyplot"].close(number)


def _open_figures() -> list[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")  # It is slow to import, and often not needed.
    return pyplot.get_fignums() if pyplot else []
