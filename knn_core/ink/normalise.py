"""The one normaliser: take from a bitmap what differs between hands but not between digits.

Drawings, uploads and stored digits all pass through it. Arrays are (digits, 32, 32).
"""

import numpy as np
from scipy import ndimage
from scipy.special import ndtr

from knn_core.common import SIDE, Array

SPECK = 0.03  # a separate mark with less than this share of the ink is dropped
UPRIGHT = 0.9  # the share of the slant that is removed
SPREAD = 7.8  # the ink's standard deviation along its longer side, in pixels
SQUARE = 0.55  # 0 keeps the proportions; 1 would stretch even a bar to a square
WIDTH = 4.0  # strokes move towards this width, in pixels...
EVEN = 0.6  # ...by this share, in proportion...
MOST_CHANGE = 2.4  # ...and by no more than this, which is as far as the blur reaches
BLUR = 0.9  # pixels
OWN_VARIANCE = 0.1  # of one pixel, so that a hairline has some width
NEGLIGIBLE = 1e-6  # a smaller weight is dropped, as tiny floats are slow

PIXELS = np.arange(SIDE, dtype=np.float32)


def normalise(bitmaps: Array) -> Array:
    return even_width(straighten(despeckle(bitmaps)))


def despeckle(bitmaps: Array) -> Array:
    within_bitmap = np.zeros((3, 3, 3), dtype=bool)
    within_bitmap[1] = True
    marks, _ = ndimage.label(bitmaps, within_bitmap)
    sizes = np.bincount(marks.ravel())
    return bitmaps & (sizes[marks] >= SPECK * bitmaps.sum(axis=(1, 2), keepdims=True))


def straighten(bitmaps: Array) -> Array:
    """Centre, shear upright and scale, all by the ink's moments. The result is grey."""
    ink = bitmaps.astype(np.float32)
    share = ink / np.maximum(ink.sum(axis=(1, 2), keepdims=True), 1)
    by_row, by_column = share.sum(axis=2), share.sum(axis=1)
    y, x = (by_row * PIXELS).sum(axis=1), (by_column * PIXELS).sum(axis=1)
    dy, dx = PIXELS - y[:, None], PIXELS - x[:, None]
    yy = (by_row * dy**2).sum(axis=1) + OWN_VARIANCE
    xx = (by_column * dx**2).sum(axis=1) + OWN_VARIANCE
    xy = np.einsum("nyx,ny,nx->n", share, dy, dx)
    slant = UPRIGHT * np.clip(xy / yy, -1, 1)
    height, width = np.sqrt(yy), np.sqrt(xx - 2 * slant * xy + slant**2 * yy)
    longer = np.maximum(height, width)
    step_y, step_x = (longer * (side / longer) ** SQUARE / SPREAD for side in (height, width))

    offsets = PIXELS - (SIDE - 1) / 2
    down = step_y[:, None] * offsets
    rows = np.maximum(1 - np.abs((y[:, None] + down)[:, :, None] - PIXELS), 0) @ ink
    starts = x[:, None] + slant[:, None] * down
    return _sample_rows(rows, starts[:, :, None] + step_x[:, None, None] * offsets)


def even_width(grey: Array) -> Array:
    """Blur, then threshold at the level that gives the wanted stroke width."""
    blur = gaussian_rows(PIXELS, BLUR)
    dy, dx = np.gradient(grey, axis=(1, 2))
    outline = np.sqrt(dx * dx + dy * dy).sum(axis=(1, 2))
    width = (2 * grey.sum(axis=(1, 2)) + 1) / (outline + 1)
    wanted = np.clip(width * (WIDTH / width) ** EVEN, width - MOST_CHANGE, width + MOST_CHANGE)
    # A blurred stroke of width w has the value Φ(r + w/2) - Φ(r - w/2) at r from its middle.
    level = ndtr((wanted + width) / 2) - ndtr((wanted - width) / 2)
    return blur @ grey @ blur.T > level[:, None, None]


def gaussian_rows(centres: Array, sigma: float, size: int = SIDE) -> Array:
    """G such that G @ picture @ G.T is the blurred picture, sampled at `centres`."""
    gaps = np.arange(size) - centres[:, None]
    weights = np.exp(-0.5 * (gaps / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))
    return np.where(weights > NEGLIGIBLE, weights, 0).astype(np.float32)


def _sample_rows(rows: Array, at: Array) -> Array:
    """Interpolate each row at its own positions; beyond the edge is blank."""
    padded = np.pad(rows, ((0, 0), (0, 0), (1, 2)))
    at = np.clip(at + 1, 0, SIDE + 1)
    left = np.floor(at)
    starts = np.arange(0, padded.size, SIDE + 3).reshape(len(rows), SIDE, 1)
    index = left.astype(np.intp) + starts
    low, high = padded.take(index), padded.ravel()[1:].take(index)
    return low + (high - low) * (at - left)
