"""A sheet on a plain table, or a photo within a screenshot's margin: only the inside is read."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import outline_of, resized, rim
from knn_core.ink.strokes import rotation

CELLS = 128  # along the picture, at least; on so coarse a grid, a ruled line parts no sheet
UNLIKE = 0.08  # a sheet differs from the table by this brightness
RIM_SPREAD = 10  # and by this many times the lower quartile of what the rim differs by
FLAT = 0.001  # it may leave the picture only between plain bars; else it may be a shadow's edge
LEAST_AREA, LEAST_SIDE = 0.2, 0.35  # as shares of the picture's; a bold 1 is narrower
BLANK = 0.72  # of a sheet is free of writing, which tells it from a bold 0
OBLONG = 0.9  # it fills this share of a rectangle, after one of these turns
TURNS = np.array([rotation(angle) for angle in np.radians(np.arange(0, 90, 2))])
OUTSIDE = 0.003  # of its area; if more than that stands out beside it, there may be writing there
EDGE_CELLS, PAPER_CELLS = 1, 9  # its edge is trimmed; the paper's tone is the median of so many


class Cropped(NamedTuple):
    grey: Array  # cropped, and with paper in the corners that a tilted sheet leaves
    margins: Array  # the pixels that were cropped: ((above, below), (left, right))


def find_sheet(grey: Array) -> Cropped | None:
    coarse = np.asarray(Image.fromarray(grey).reduce(max(1, max(grey.shape) // CELLS)))
    if (inside := _inside(coarse)) is None:
        return None
    inside = ndimage.binary_erosion(inside, iterations=EDGE_CELLS, border_value=1)
    if not inside.any():
        return None
    _, nearest = ndimage.distance_transform_edt(~inside, return_indices=True)
    paper = ndimage.median_filter(coarse[tuple(nearest)], PAPER_CELLS)
    is_sheet = resized(inside, grey.shape) > 1 / 2
    (box,) = ndimage.find_objects(is_sheet.view(np.uint8))
    margins = [(part.start, side - part.stop) for part, side in zip(box, grey.shape, strict=True)]
    return Cropped(np.where(is_sheet, grey, resized(paper, grey.shape))[box], np.array(margins))


def _inside(grey: Array) -> Array | None:
    """The one large oblong that is unlike the picture's corners, if there is one."""
    unlike = np.abs(grey - np.median(grey[[0, 0, -1, -1], [0, -1, 0, -1]]))
    spread = np.quantile(rim(unlike), 1 / 4)
    stands_out = unlike > max(UNLIKE, RIM_SPREAD * spread)
    if stands_out.mean() < LEAST_AREA or (rim(stands_out).any() and spread > FLAT):
        return None
    labels, _ = ndimage.label(stands_out)
    inside = ndimage.binary_fill_holes(labels == np.bincount(labels[stands_out]).argmax())
    y, x = np.nonzero(inside)
    is_large = min(np.ptp(y) / grey.shape[0], np.ptp(x) / grey.shape[1]) > LEAST_SIDE
    is_alone = np.sum(stands_out & ~inside) <= OUTSIDE * len(y)
    is_blank = stands_out[inside].mean() > BLANK
    return inside if is_large and is_alone and is_blank and _is_oblong(inside) else None


def _is_oblong(shape: Array) -> bool:
    outline = np.argwhere(outline_of(shape))
    sides = np.ptp(outline @ TURNS, axis=1) + 1  # of the rectangle around it, at each angle
    return bool(shape.sum() > OBLONG * sides.prod(axis=1).min())
