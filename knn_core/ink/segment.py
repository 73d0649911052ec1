"""Split ink into digits, in reading order. Specks go; detached strokes rejoin their digit."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy import ndimage

from knn_core import limits
from knn_core.common import Array
from knn_core.ink.bitmap import stroke_width

Oddness = Callable[[Array], float]
"""How far a piece of ink is from any stored digit; 1 is the edge of what looks like one."""


class Mark:
    """Some of the ink, as a (pixels, 2) array of y and x."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels
        self.low, self.high = pixels.min(axis=0), pixels.max(axis=0) + 1
        self.height, self.width = self.high - self.low

    def __add__(self, other: "Mark") -> "Mark":
        return Mark(np.concatenate([self.pixels, other.pixels]))

    def ink(self) -> Array:
        ink = np.zeros((self.height, self.width), dtype=bool)
        ink[tuple((self.pixels - self.low).T)] = True
        return ink

    def overlap(self, other: "Mark") -> Array:
        """Down and across, as a share of the smaller mark. Negative where they are apart."""
        shared = np.minimum(self.high, other.high) - np.maximum(self.low, other.low)
        return shared / np.minimum(self.high - self.low, other.high - other.low)

    def is_near(self, other: "Mark", reach: float) -> bool:
        if (np.maximum(self.low - other.high, other.low - self.high) > reach).any():
            return False
        return self.gap(other) <= reach

    def gap(self, other: "Mark") -> float:
        ours, theirs = (mark.pixels[:: 1 + len(mark.pixels) // 150] for mark in (self, other))
        return float(np.sqrt(((ours[:, None] - theirs) ** 2).sum(axis=2).min()))


def split_digits(ink: Array, name: str, oddness: Oddness) -> list[Array]:
    """The cropped ink of each digit."""
    marks = _join_fragments(_marks(ink, name)) if ink.any() else []
    return [mark.ink() for line in _lines(marks) for mark in _join_halves(line, oddness)]


def one_digit(ink: Array, name: str) -> Array:
    """The cropped ink, less its specks, of what is known to be a single digit."""
    first, *others = _join_fragments(_marks(ink, name))
    return sum(others, first).ink()


def _marks(ink: Array, name: str) -> list[Mark]:
    """The connected pieces, less the specks that are not crumbs of a broken stroke."""
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    if count == 1:
        return [Mark(np.argwhere(ink))]
    boxes = ndimage.find_objects(labels)
    extents = np.array([max(y.stop - y.start, x.stop - x.start) for y, x in boxes])
    longest = extents.max()
    pen = stroke_width(labels == extents.argmax() + 1)
    large = extents >= np.clip(1.6 * pen, 0.14 * longest, 0.3 * longest)
    limits.check(name, int(large.sum()), limits.MARKS, "separate marks")
    halo = ndimage.maximum_filter(np.r_[False, large][labels], 2 * int(0.04 * longest) + 3)
    crumbs = np.setdiff1d(labels[halo & ink] - 1, np.flatnonzero(large))
    crumbs = crumbs[np.argsort(-extents[crumbs])[: limits.MARKS]]
    return [
        Mark(np.argwhere(labels[boxes[n]] == n + 1) + [side.start for side in boxes[n]])
        for n in [*np.flatnonzero(large), *crumbs]
    ]


def _join_fragments(marks: list[Mark]) -> list[Mark]:
    """Smallest first, give each mark that cannot be a digit to the nearest that can own it."""
    waiting, whole = sorted(marks, key=lambda mark: -mark.height), list[Mark]()
    while waiting:
        mark = waiting.pop()
        owners = [other for other in waiting if _is_part_of(mark, other)]
        if owners:
            owner = min(owners, key=mark.gap)
            waiting[waiting.index(owner)] = owner + mark
            waiting.sort(key=lambda mark: -mark.height)
        else:
            whole.append(mark)
    tallest = max(mark.height for mark in whole)
    return [mark for mark in whole if mark.height >= 0.4 * tallest]  # not dashes or stray marks


def _is_part_of(mark: Mark, taller: Mark) -> bool:
    size = max(taller.height, taller.width)
    down, across = mark.overlap(taller)
    short = mark.height < 0.48 * taller.height
    if short and mark.width > 2 * size:  # an underline
        return False
    stacked = across > 0.4 and down < 0.4
    return mark.is_near(taller, (0.4 if short else 0.2) * size) if short or stacked else False


def _lines(marks: list[Mark]) -> list[list[Mark]]:
    """A mark starts a new line only if it lies wholly below a mark that it shares columns with."""
    lines: list[list[Mark]] = []
    if not any(a.overlap(b)[0] <= 0 < a.overlap(b)[1] for a, b in combinations(marks, 2)):
        lines = [marks]
    else:
        for mark in sorted(marks, key=lambda mark: mark.low[0] + mark.high[0]):
            if not lines or mark.overlap(lines[-1][-1])[0] < 0.3:
                lines.append([])
            lines[-1].append(mark)
    return [sorted(line, key=lambda mark: mark.pixels[:, 1].mean()) for line in lines]


def _join_halves(line: list[Mark], oddness: Oddness) -> list[Mark]:
    """Two close marks may be "11" or the halves of a 4. Take the more digit-like reading."""
    digits = line[:1]
    for mark in line[1:]:
        last = digits[-1]
        both = last + mark
        if both.width < 1.4 * both.height and last.is_near(mark, 0.3 * both.height):
            left, right, joined = (oddness(piece.ink()) for piece in (last, mark, both))
            # Digits in a row are about equally tall and do not share columns; halves often differ.
            uneven = min(last.height, mark.height) < 0.7 * both.height
            nested = last.overlap(mark)[1] > 0.6
            if joined < max(left, right) + (0.3 * uneven + 0.2 * nested - 0.05):
                digits[-1] = both
                continue
        digits.append(mark)
    return digits
