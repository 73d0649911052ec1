"""Step 2: the separate marks in some ink, and the size of the writing."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import ndimage

from knn_core import limits
from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, stroke_width, to_bitmap
from knn_core.ink.strokes import rotation

CRUMBS, CRUMB_HEIGHT = 12, 5  # so many marks, mostly lower than so many pen widths, are crumbs
WHOLE_HEIGHT, NEARLY_ALL = 14, 0.95  # unless some of the ink is in marks of so many pen widths
CRUMB_GAPS = (1.5, 2.5)  # in pen widths: how far crumbs are grown to see whether they add up
GROWTH = 3  # the shapes that they make are at least this many times as high
AT_FRAME = 0.1  # how much a mark at the frame counts: people aim at what they wrote
STRAIGHT = 0.2  # a straight mark spreads no more across itself than this share of along
INKED = 0.45  # of a turned pixel; a little under half, so that a hairline stays whole
SOLID = 0.55  # a dot or a dash fills more than this share of its box
SAMPLED = 150  # pixels of a mark, to measure a gap by


class Mark:
    """Some of the ink, as a (pixels, 2) array of y and x."""

    def __init__(self, pixels: Array, at_frame: bool = False, is_cut: bool = False) -> None:
        self.pixels, self.at_frame, self.is_cut = pixels, at_frame, is_cut
        self.top, self.left = pixels.min(axis=0).tolist()
        self.bottom, self.right = (pixels.max(axis=0) + 1).tolist()
        self.height, self.width = self.bottom - self.top, self.right - self.left
        self.length = max(self.height, self.width)
        self.y, self.x = (self.top + self.bottom) / 2, float(pixels[:, 1].mean())

    @cached_property
    def ink(self) -> Array:
        ink = np.zeros((self.height, self.width), dtype=bool)
        ink[tuple((self.pixels - (self.top, self.left)).T)] = True
        return ink

    @cached_property
    def bitmap(self) -> Array:
        return to_bitmap(self.ink)

    @cached_property
    def is_straight(self) -> bool:
        across, along = np.linalg.eigvalsh(np.cov(self.pixels.T, bias=True))
        return bool(across <= STRAIGHT**2 * along)

    @property
    def is_solid(self) -> bool:
        return len(self.pixels) > SOLID * self.height * self.width

    def turned(self, angle: float) -> "Mark":
        """About the picture's corner, so that a line at that angle becomes level."""
        places = self.pixels @ rotation(angle)
        corner = np.floor(places.min(axis=0))
        shape = (np.ceil(places.max(axis=0)) - corner).astype(int) + 1
        offset = corner @ rotation(-angle) - (self.top, self.left)
        ink = self.ink.astype(np.float32)
        grey = ndimage.affine_transform(
            ink, rotation(angle), offset, shape, order=1, mode="grid-constant"
        )
        return Mark(np.argwhere(grey >= INKED * grey.max()) + corner.astype(int), self.at_frame)

    def blank_rows(self) -> float:
        """The share of its height that lies between its pieces."""
        return float(np.mean(~self.ink.any(axis=1)))

    def lies_within(self, other: "Mark") -> bool:
        is_level = other.top < self.top and self.bottom < other.bottom
        return is_level and other.left < self.left and self.right < other.right

    def gap(self, other: "Mark") -> float:
        ours, theirs = (mark.pixels[:: 1 + len(mark.pixels) // SAMPLED] for mark in (self, other))
        return float(np.sqrt(((ours[:, None] - theirs) ** 2).sum(axis=2).min()))


def joined(marks: Sequence[Mark]) -> Mark:
    if len(marks) == 1:
        return marks[0]
    pixels = np.concatenate([mark.pixels for mark in marks])
    return Mark(pixels, any(mark.at_frame for mark in marks), any(mark.is_cut for mark in marks))


def find_marks(ink: Array, name: str) -> list[Mark]:
    labels, count = ndimage.label(ink, TOUCHING)
    if count >= CRUMBS:
        labels, count = _mended(ink, labels)
    limits.check(name, count, limits.MARKS, "separate marks")
    marks = []
    for number, (y, x) in enumerate(ndimage.find_objects(labels), 1):
        at_frame = not (y.start and x.start) or y.stop == ink.shape[0] or x.stop == ink.shape[1]
        marks.append(Mark(np.argwhere(labels[y, x] == number) + (y.start, x.start), at_frame))
    return marks


def writing_size(marks: Sequence[Mark]) -> float:
    """The height of a digit: that of the mark which a typical bit of stroke belongs to."""
    heights = np.array([mark.height for mark in marks])
    weights = [mark.height**2 * (AT_FRAME if mark.at_frame else 1) for mark in marks]
    return median(heights, np.array(weights))


def median(values: Array, weights: Array) -> float:
    """The least value that has half of the weight at or below it. np.quantile takes far longer."""
    order = values.argsort()
    reached = weights[order].cumsum()
    return float(values[order][reached.searchsorted(reached[-1] / 2)])


def _mended(ink: Array, labels: Array) -> tuple[Array, int]:
    """Chalk, spray and light pencil leave crumbs. Join those that add up to far larger shapes."""

    def height(labels: Array, share: float = 1 / 2) -> float:
        heights = np.array([0] + [y.stop - y.start for y, _ in ndimage.find_objects(labels)])
        return float(np.quantile(heights[labels[ink]], share))

    pen = stroke_width(ink)
    if height(labels) <= CRUMB_HEIGHT * pen and height(labels, NEARLY_ALL) <= WHOLE_HEIGHT * pen:
        gaps = ndimage.distance_transform_edt(~ink)
        for reach in CRUMB_GAPS:
            grown, count = ndimage.label(gaps <= 1 + reach * pen, TOUCHING)
            if height(grown) > GROWTH * height(labels) + CRUMB_HEIGHT * pen:
                return grown, count
    return labels, labels.max()
