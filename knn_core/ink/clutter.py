"""What stands out in a picture but was not written: a patch, a smudge, grain, a sheet's edge."""

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, crop, outline_of, rim, stroke_width
from knn_core.ink.marks import AT_FRAME, median

SOLID = 0.4  # a patch holds a square of this share of its length; no stroke is so wide
FILLED = 0.88  # and nearly fills its outline, whatever is written on it
ALONG_FRAME = 0.35  # an edge has this share of its outline on the picture's frame
OF_FRAME = 0.3  # or, as a shadow with a ragged outline may, it covers this share of the frame
BLURRED, NEARBY = 2, 4  # pixels: a stroke's blur reaches so far, and its paper lies so much farther
CLEAR = 0.35  # the darkest paper there is at least this share as far from the ink as the lightest
SHALLOWEST = 0.025  # in brightness, between a stroke and that paper
SURROUNDED = 0.62  # a stroke has such paper along this share of its outline
LOWEST, SLENDER = 12, 4  # some mark of any writing is so many pixels high, and so many pens long
SMUDGE = 2.8  # a mark this many times as wide as the pen is a smudge
DEEP = 0.6  # of the writing's depth; so deep a mark is kept even with clutter close by
PALEST = 0.28  # of the writing's depth; a paler mark is a crease, or shows through the paper


def has_patch(ink: Array) -> bool:
    """Whether the "ink" of a two-tone picture holds a sheet, a pad or what surrounds one."""
    labels, count = ndimage.label(ink, TOUCHING)
    box = crop(labels == np.bincount(labels[ink]).argmax())  # the largest mark
    filled = ndimage.binary_fill_holes(box) if box.mean() > SOLID else box
    square = ndimage.minimum_filter(filled, int(SOLID * max(box.shape)) + 1, mode="constant")
    if square.any() and box.sum() > FILLED * filled.sum():
        return True
    if not rim(ink).any():
        return False
    outlines, on_frame = (_totals(part, count) for part in (labels[outline_of(ink)], rim(labels)))
    is_edge = (on_frame > ALONG_FRAME * outlines) | (on_frame > OF_FRAME * len(rim(ink)))
    return bool(np.any(is_edge & (on_frame > LOWEST)))


def without_clutter(ink: Array, tone: Array) -> Array:
    """In `tone`, writing is lower than its paper. Blank if no mark is shaped like a stroke."""
    labels, count = ndimage.label(ink, TOUCHING)
    if not count:
        return ink
    outline = outline_of(ink)
    areas, outlines = _totals(labels[ink], count), _totals(labels[outline], count)

    depth_here, is_clear = _paper_beside(ink, outline, tone)
    depths = _totals(labels[outline], count, depth_here) / outlines
    on_frame = _totals(rim(labels), count)
    is_surrounded = _totals(labels[outline], count, is_clear) - on_frame > SURROUNDED * outlines

    boxes = ndimage.find_objects(labels)
    sizes = np.array([(y.stop - y.start, x.stop - x.start) for y, x in boxes])
    heights, widths = sizes[:, 0], 2 * areas / outlines
    is_aimed_at = (on_frame == 0) | (heights > len(ink) / 2)
    is_slender = (heights >= LOWEST) & (sizes.max(axis=1) > SLENDER * widths)
    is_stroke = is_surrounded & is_slender & is_aimed_at & (depths > SHALLOWEST)
    if not is_stroke.any():
        return np.zeros_like(ink)
    weights = is_stroke * heights * depths**2 * np.where(on_frame, AT_FRAME, 1)
    pen, depth = median(widths, weights), median(depths, weights)
    is_edge = on_frame > ALONG_FRAME * outlines
    is_edge |= ~is_surrounded & (depths < DEEP * depth)
    is_written = ~is_edge & (widths <= SMUDGE * pen) & (depths >= PALEST * depth)
    return np.r_[False, is_written][labels]


def _paper_beside(ink: Array, outline: Array, tone: Array) -> tuple[Array, Array]:
    """For each pixel of the outline, how deep the stroke is, and whether its paper is clear."""
    blur = 2 * int(BLURRED + stroke_width(ink) / 4) + 1
    window = blur + 2 * NEARBY
    stroke = ndimage.minimum_filter(tone, blur)[outline]
    paper = np.where(ndimage.maximum_filter(ink, blur), np.inf, tone)
    darkest = ndimage.minimum_filter(paper, window)[outline]
    lightest = ndimage.maximum_filter(tone, window)[outline]
    depths = np.where(np.isfinite(darkest), darkest - stroke, 0)
    return depths, depths > CLEAR * (lightest - stroke)


def _totals(labels: Array, count: int, values: Array | None = None) -> Array:
    """For each of the marks, the sum of its pixels' values, or else their number."""
    return np.bincount(labels, values, count + 1)[1:]
