"""Placing labels so that none overlap: first come, first served, in pixels with y upward."""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

CELL = 3  # pixels a side of the grid that records which space is taken
# Plotly's text positions, in order of preference, each with the side of the point it lies on.
SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
}


def text_size(text: str, font_size: float) -> tuple[float, float]:
    """A slightly generous width and height for one line of sans-serif text."""
    return font_size * sum(map(_ems, text)), font_size * 1.2


@cache
def _ems(character: str) -> float:
    if character in "mwMW" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.38 if character in "fijlrt.,' " else 0.72 if character.isupper() else 0.6


class Canvas:
    """The plotting area, and the parts of it that labels have taken."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._taken = np.zeros((int(width) // CELL + 1, int(height) // CELL + 1), dtype=bool)

    def _cells(self, x: float, y: float, width: float, height: float) -> np.ndarray:
        left, right = int(x - width / 2) // CELL, int(x + width / 2) // CELL
        bottom, top = int(y - height / 2) // CELL, int(y + height / 2) // CELL
        return self._taken[max(left, 0) : right + 1, max(bottom, 0) : top + 1]

    def reserve(self, x: float, y: float, width: float, height: float) -> None:
        """Keep later labels off the box with this centre and size."""
        self._cells(x, y, width, height)[:] = True

    def _claim(self, x: float, y: float, width: float, height: float) -> bool:
        if not (width <= 2 * x <= 2 * self.width - width):
            return False
        if not (height <= 2 * y <= 2 * self.height - height):
            return False
        cells = self._cells(x, y, width, height)
        if np.count_nonzero(cells):
            return False
        cells[:] = True
        return True

    def beside(
        self, x: float, y: float, width: float, height: float, sides: Iterable[str] = SIDES
    ) -> str | None:
        """Take a free side of the point for a label, and name it; None if all are taken."""
        for name in sides:
            dx, dy = SIDES[name]
            centre = x + dx * (width / 2 + 5), y + dy * (height / 2 + 3)
            if self._claim(*centre, width + 10, height + 4):
                return name
        return None

    def place(
        self,
        texts: Sequence[str],
        pixels: np.ndarray,
        font_size: float,
        order: Iterable[int] | None = None,
        sides: Iterable[str] = SIDES,
    ) -> Iterator[tuple[int, str]]:
        """Try `texts[i]` beside `pixels[i]` for each i in `order`. Yield (i, side) if it fits."""
        for i in range(len(texts)) if order is None else order:
            x, y = pixels[i].tolist()
            if side := self.beside(x, y, *text_size(texts[i], font_size), sides):
                yield i, side

    def within(
        self, x: float, y: float, width: float, height: float, reach: float
    ) -> tuple[float, float] | None:
        """Take the nearest free place less than `reach` from the point, and give its offset."""
        gap = 12.0
        while gap < reach:
            for step in range(16):
                angle = step * math.tau / 16
                dx = (gap + width / 2) * math.sin(angle)
                dy = (gap + height / 2) * math.cos(angle)
                if self._claim(x + dx, y + dy, width, height):
                    return dx, dy
            gap = gap * 1.15 + 8
        return None

    def nearby(self, x: float, y: float, width: float, height: float) -> tuple[float, float]:
        """As `within`, for a label that must be shown: on a full canvas it goes over others."""
        return self.within(x, y, width, height, max(self.width, self.height)) or (0.0, height)
