"""Erase the lines of ruled and squared paper, and keep the strokes that cross them."""

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, stroke_width
from knn_core.ink.marks import median

SLOPES = np.linspace(-0.36, 0.36, 91)  # up to 20° askew
SAMPLED = 64  # columns, to find the slope by
FULLEST_ROW = 0.3  # on ruled paper, some row at that slope has ink in this share of them
FAINTEST = 0.015  # the contrast of a line
BLURRED_LINE = 3  # pixels: even the finest line is so thick
THICKEST = 1 / 30  # of the picture
STANDS_OUT = 0.4  # this share of its contrast is lacking on either side of it
UNBROKEN, SHORTEST = 1 / 8, 56  # a line runs so far at a stretch: of the picture, and in pixels
BREAK = 7  # pixels; a shorter break in it is ignored
INKED = 0.8  # but this share of it is there, which a row of small digits lacks
SLACK = 1 / 250  # of the picture: how far it may stray meanwhile, on bent paper
LONG, MANY = 0.45, 4  # so many lines of this share of the picture are ruling; no digit has them
ACROSS = 0.9  # fewer must each cross this share of it...
OUTRUNS = 1.6  # ...and be this many times as long as the writing is high, or leave the picture
DARKER = 1.5  # where a pixel has this many times its line's contrast, somebody wrote on it


def erase_ruling(contrast: Array) -> Array:
    """The very same array, if there is no ruling."""
    level = _lines_across(contrast)
    # In a low strip, the digits' own strokes reach from edge to edge, unless it is squared paper.
    may_be_upright = level.any() or contrast.shape[0] > contrast.shape[1] / 2
    upright = _lines_across(contrast.T).T if may_be_upright else np.zeros_like(level)
    if not level.any() and not upright.any():
        return contrast
    kept = _without(level + upright, contrast)
    is_level_ruling = _count(level) >= MANY or _outruns_writing(level, contrast)
    # An upright line as bold as the writing may be a tall 1, so it is left for recognition.
    is_margin = is_level_ruling and level.any() and DARKER * upright.max() < kept.max()
    is_upright_ruling = _count(upright) >= MANY or is_margin
    ruling = is_level_ruling * level + is_upright_ruling * upright
    return kept if np.array_equal(ruling, level + upright) else _without(ruling, contrast)


def _outruns_writing(level: Array, contrast: Array) -> bool:
    """Else the lines may be the bars of a digit that is cropped closely."""
    if not level.any():
        return False
    rest = _without(level, contrast)
    boxes = ndimage.find_objects(ndimage.label(rest > STANDS_OUT * rest.max(), TOUCHING)[0])
    if not boxes:
        return False
    heights = np.array([y.stop - y.start for y, _ in boxes])
    height, (room, width) = median(heights, weights=heights), contrast.shape
    is_at_sides = (contrast > STANDS_OUT * level)[:, [0, -1]] & (level[:, [0, -1]] > 0)
    leaves_picture = is_at_sides.any(axis=0).all() and height < ACROSS * room
    return bool(leaves_picture or OUTRUNS * height < width)


def _without(lines: Array, contrast: Array) -> Array:
    if not lines.any():
        return contrast
    kept = np.where(contrast > DARKER * lines, contrast, 0)
    # A stroke as faint as the line is cut by it, and resumes on the other side or further along.
    thickness = int(min(stroke_width(lines > 0), _thickest(lines)))
    mended = ndimage.grey_closing(ndimage.grey_dilation(kept, thickness | 1), 2 * thickness + 1)
    mended[mended < STANDS_OUT * lines] = 0  # that is only noise
    return np.where(lines > 0, np.minimum(contrast, mended), kept)


def _lines_across(contrast: Array) -> Array:
    """The contrast that belongs to thin, straight lines running across the picture."""
    height, width = contrast.shape
    lines = np.zeros_like(contrast)
    slope = _slope(contrast)
    if slope is None:
        return lines
    columns = np.arange(width)
    rows = (np.arange(height)[:, None] + np.round(slope * columns).astype(int)) % height
    level = contrast[rows, columns]

    # An opening along the rows keeps what runs on unbroken; a top hat across them, what is thin.
    slack = 2 * int(SLACK * width / 2) + BLURRED_LINE
    smooth = ndimage.maximum_filter(ndimage.uniform_filter(level, (1, BREAK)), (slack, BREAK))
    runs = ndimage.grey_opening(smooth, (1, max(SHORTEST, int(UNBROKEN * width))))
    thin = ndimage.white_tophat(runs, (2 * slack + _thickest(contrast), 1))
    labels, count = ndimage.label(thin > np.maximum(FAINTEST, STANDS_OUT * runs))
    on_runs = labels > 0
    is_inked = ndimage.maximum_filter(level, (slack, 1))[on_runs] > runs[on_runs] / 2
    inked = ndimage.mean(is_inked, labels[on_runs], np.arange(1, count + 1)) if count else []
    lengths = [x.stop - x.start for _, x in ndimage.find_objects(labels)]
    lengths = np.r_[0, np.where(np.greater(inked, INKED), lengths, 0)]
    is_long = lengths > min(LONG * max(height, width), ACROSS * width)
    is_line = lengths > (0 if is_long.sum() >= MANY else ACROSS * width)
    if is_line.any():
        # A bar of the writing may lie along a line, and must not count as the line's contrast.
        usual = np.median(ndimage.maximum(runs[on_runs], labels[on_runs], np.flatnonzero(is_long)))
        runs = ndimage.maximum_filter(runs * is_line[labels], (BLURRED_LINE, 1))
        near = ndimage.maximum_filter(runs, (_thickest(contrast), 1))
        lasting = ndimage.grey_opening(near, (1, width // 2))
        lines[rows, columns] = np.minimum(runs, np.where(lasting > 0, lasting, usual))
    return lines


def _slope(contrast: Array) -> float | None:
    """At the lines' slope, their pixels pile up on a few rows. None if no row gets a long line."""
    step = max(1, contrast.shape[1] // SAMPLED)
    sample = ndimage.white_tophat(contrast[:, ::step], (_thickest(contrast), 1))
    y, x = np.nonzero(sample > max(FAINTEST, 2 * np.median(sample)))
    if not len(y):
        return None
    piles = [
        np.bincount((y - slope * step * x + contrast.shape[1]).astype(int)) for slope in SLOPES
    ]
    best = int(np.argmax([pile @ pile for pile in piles]))
    return SLOPES[best] if piles[best].max() > FULLEST_ROW * sample.shape[1] else None


def _thickest(contrast: Array) -> int:
    return max(BREAK, int(THICKEST * max(contrast.shape)))


def _count(lines: Array) -> int:
    return int(ndimage.label(lines > 0)[1])
