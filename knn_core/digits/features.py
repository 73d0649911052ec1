"""Numbers that describe a bitmap's shape, and change little when its strokes move a little.

Each function takes (digits, 32, 32) pictures, finds where something occurs in them, and adds that
up in a coarse grid of cells. It gives a row for each digit.
"""

from functools import cache

import numpy as np

from knn_core.common import SIDE, Array
from knn_core.ink.normalise import gaussian_rows

DIRECTIONS = 8
CELLS, CELL_BLUR, EDGE_BLUR = 8, 2.2, 0.8  # cells a side; blurs are in pixels
CORNER_CELLS, CORNER_CELL_BLUR, CORNER_BLUR = 4, 2.0, 2.0  # corners are found at half size
HOLLOW_CELLS, HOLLOW_CELL_BLUR = 6, 2.9
HOLLOW_WEIGHT = 0.25  # makes a row of hollows about as long as the others, which have length 1

TINY = 1e-12  # keeps a blank bitmap from dividing by zero

ABOVE, BELOW, LEFT, RIGHT = 1, 2, 4, 8
ALL_SIDES = ABOVE + BELOW + LEFT + RIGHT
HOLLOWS = [
    ALL_SIDES,  # inside a loop
    *(ALL_SIDES - side for side in (ABOVE, BELOW, LEFT, RIGHT)),  # a bay, open on one side
    *(upright + level for upright in (ABOVE, BELOW) for level in (LEFT, RIGHT)),  # an angle
]


def edge_features(pictures: Array) -> Array:
    """How much stroke edge faces each of 8 directions, in each of 8×8 cells."""
    return _unit_rows(pooled(edges(pictures), _pool(CELLS, CELL_BLUR)))


def corner_features(pictures: Array) -> Array:
    """The edges of the edges: where an edge of each direction begins, ends or turns."""
    corners = edges(edges(pictures), CORNER_BLUR, step=2)
    corners = corners.reshape(DIRECTIONS**2, *corners.shape[2:])
    return _unit_rows(pooled(corners, _pool(CORNER_CELLS, CORNER_CELL_BLUR, SIDE // 2)))


def hollow_features(bitmaps: Array) -> Array:
    """Blank paper, sorted by the sides on which it has ink."""
    passed_ink = np.logical_or.accumulate
    sides = ABOVE * passed_ink(bitmaps, axis=1) + LEFT * passed_ink(bitmaps, axis=2)
    sides += BELOW * passed_ink(bitmaps[:, ::-1], axis=1)[:, ::-1]
    sides += RIGHT * passed_ink(bitmaps[:, :, ::-1], axis=2)[:, :, ::-1]
    hollows = np.array([(sides == kind) & ~bitmaps for kind in HOLLOWS], dtype=np.float32)
    cells = pooled(hollows, _pool(HOLLOW_CELLS, HOLLOW_CELL_BLUR))
    return HOLLOW_WEIGHT * cells.reshape(len(bitmaps), -1)


def edges(pictures: Array, blur: float = EDGE_BLUR, step: int = 1) -> Array:
    """(8, ...): the pictures' slope at every `step`-th pixel, split into eight directions."""
    smooth, slope = _filters(blur, step)
    pictures = pictures.astype(np.float32, copy=False)
    dx, dy = smooth @ pictures @ slope.T, slope @ pictures @ smooth.T
    # A slope is the sum of its nearest axis and its nearest diagonal, suitably scaled.
    split = np.empty((DIRECTIONS, *dx.shape), dtype=np.float32)
    axes = [(dx, dy), (-dy, dx), (-dx, -dy), (dy, -dx)]
    for turn, (along, across) in enumerate(axes):
        np.subtract(along, np.abs(across), out=split[2 * turn])
        np.multiply(np.minimum(along, across), np.float32(2**0.5), out=split[2 * turn + 1])
    return np.maximum(split, 0, out=split)


def pooled(layers: Array, pool: Array) -> Array:
    """(layers, digits, y, x) to (digits, layers, cells, cells). The root tames strong values."""
    return np.sqrt(pool @ layers @ pool.T).swapaxes(0, 1)


def cell_centres(cells: int, side: int = SIDE) -> Array:
    return (np.arange(cells) + 0.5) * side / cells - 0.5


@cache
def _pool(cells: int, blur: float, side: int = SIDE) -> Array:
    return gaussian_rows(cell_centres(cells, side), blur, side)


@cache
def _filters(blur: float, step: int) -> tuple[Array, Array]:
    """Matrices that blur along one axis, and that take the blurred slope along it."""
    places = cell_centres(SIDE // step)
    slope = gaussian_rows(places + 0.5, blur) - gaussian_rows(places - 0.5, blur)
    return gaussian_rows(places, blur), slope


def _unit_rows(cells: Array) -> Array:
    rows = cells.reshape(len(cells), -1)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + TINY)
