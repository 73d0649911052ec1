"""Step 5: cut generously. Most of these cuts are wrong, and choose.py finds the others."""

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, stroke_width
from knn_core.ink.marks import Mark

SHAPE = (0.55, 6)  # a mark to cut has a width over height between these
HEIGHT = 0.6  # it has this share of the height of its line
BLOT = 0.3  # its stroke is thinner than this share of its height
ONE_PIECE = 0.92  # and this share of its ink hangs together
SPACING = 0.1  # between cuts, in heights of the mark
MOST_STARTS = 24  # a long mark is cut less finely, because every pair of cuts is tried
SLANTS = (0.0, 0.3)  # upright, and leaning as handwriting does
ROWS = 24  # a winding cut is found on a grid of this many rows
PULL = 0.012  # what a cell of straying from the straight cut costs, where a cell of ink costs 1
LEAST_SIDE = 0.5  # each side keeps ink of this share of the mark's height


def cuts(mark: Mark, size: float) -> list[Array]:
    """Each is True for the mark's pixels that lie left of it. They come from left to right."""
    if not _could_be_several(mark, size):
        return []
    y, x = ((mark.pixels - (mark.top, mark.left)) * ROWS / mark.height).T
    rows, columns = y.astype(int), x.astype(int)
    ink = np.zeros((ROWS, columns.max() + 1))
    np.add.at(ink, (rows, columns), (ROWS / mark.height) ** 2)

    spacing = max(SPACING * ROWS, x.max() / MOST_STARTS)
    starts = np.arange(spacing, x.max(), spacing)
    lean = ROWS / 2 - np.arange(ROWS)
    straight = np.concatenate([starts[:, None] + slant * lean for slant in SLANTS])
    found: dict[int, Array] = {}
    for path in [*_winding(ink, straight[: len(starts)]), *straight]:
        is_left = x < path[rows]
        sides = y[is_left], y[~is_left]
        if all(len(side) and np.ptp(side) >= LEAST_SIDE * ROWS for side in sides):
            found.setdefault(int(is_left.sum()), is_left)
    return [found[size] for size in sorted(found)]


def _could_be_several(mark: Mark, size: float) -> bool:
    if not SHAPE[0] < mark.width / mark.height < SHAPE[1] or mark.height <= HEIGHT * size:
        return False
    labels, _ = ndimage.label(mark.ink, TOUCHING)
    is_one_piece = np.bincount(labels[mark.ink]).max() > ONE_PIECE * len(mark.pixels)
    return is_one_piece and stroke_width(mark.ink) < BLOT * mark.height


def _winding(ink: Array, straight: Array) -> Array:
    """Near each straight cut, the path from top to bottom that crosses the least ink."""
    columns = np.arange(ink.shape[1])
    costs = ink + PULL * np.abs(columns - straight[:, :, None])  # (cuts, rows, columns)
    for row in range(1, ROWS):
        costs[:, row] += ndimage.minimum_filter1d(costs[:, row - 1], 3, axis=1, mode="nearest")
    paths = [costs[:, -1].argmin(axis=1)]
    for row in reversed(range(ROWS - 1)):
        is_in_reach = np.abs(columns - paths[-1][:, None]) <= 1
        paths.append(np.where(is_in_reach, costs[:, row], np.inf).argmin(axis=1))
    return np.transpose(paths[::-1]) + 1 / 2
