"""The separate marks in some ink, and how they lie to each other."""

import numpy as np
from scipy import ndimage

from knn_core import limits
from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, stroke_width


class Mark:
    """Some of the ink, as a (pixels, 2) array of y and x."""

    def __init__(self, pixels: Array, pieces: int = 1) -> None:
        self.pixels, self.pieces = pixels, pieces
        self.low, self.high = pixels.min(axis=0), pixels.max(axis=0) + 1
        self.height, self.width = self.high - self.low

    def __add__(self, other: "Mark") -> "Mark":
        return Mark(np.concatenate([self.pixels, other.pixels]), self.pieces + other.pieces)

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

    def is_straight(self) -> bool:
        if len(self.pixels) < 3:
            return True
        thin, long = np.linalg.eigvalsh(np.cov(self.pixels.T))
        return bool(thin < 0.03 * long)

    def encloses(self, other: "Mark") -> bool:
        if (other.low <= self.low).any() or (other.high >= self.high).any():
            return False
        return bool(ndimage.binary_fill_holes(self.ink())[tuple(other.pixels[0] - self.low)])


def find_marks(ink: Array, name: str) -> list[Mark]:
    """The connected pieces, less the specks that are not crumbs of a broken stroke."""
    labels, count = ndimage.label(ink, TOUCHING)
    if count == 1:
        return [Mark(np.argwhere(ink))]
    if count >= 8:
        ink = _mended(ink, labels)
        labels, _ = ndimage.label(ink, TOUCHING)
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


def _mended(ink: Array, labels: Array) -> Array:
    """Chalk, spray and light pencil leave crumbs. Join those that add up to far larger shapes."""

    def height(labels: Array) -> float:
        """Of the piece that a typical inked pixel belongs to."""
        heights = np.array([0] + [y.stop - y.start for y, _ in ndimage.find_objects(labels)])
        return float(np.median(heights[labels[ink]]))

    pen = stroke_width(ink)
    if height(labels) > 5 * pen:
        return ink
    gaps = ndimage.distance_transform_edt(~ink)
    for reach in (1.5, 2.5):
        grown = gaps <= 1 + reach * pen
        if height(ndimage.label(grown, TOUCHING)[0]) > 3 * height(labels) + 5 * pen:
            return grown
    return ink
