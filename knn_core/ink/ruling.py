"""Erase the lines of ruled and squared paper, and keep the strokes that cross them."""

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import CUT_OUT, stroke_width

SLOPES = np.linspace(-0.36, 0.36, 91)  # up to 20° askew


def erase_ruling(contrast: Array) -> Array:
    """`contrast` is how far each pixel stands out from the paper. Unruled, it comes back itself."""
    if max(contrast.shape) < CUT_OUT:
        return contrast
    if contrast.shape[0] > contrast.shape[1]:
        turned = erase_ruling(wide := contrast.T)
        return contrast if turned is wide else turned.T
    lines = _lines_across(contrast)
    # Across a low strip, the digits' own strokes reach from edge to edge: only a grid is erased.
    if lines.any() or contrast.shape[0] > 0.5 * contrast.shape[1]:
        lines += _lines_across(contrast.T).T
    if not lines.any():
        return contrast
    # Where a pixel is clearly darker than the line under it, somebody wrote there.
    kept = np.where(contrast > 1.5 * lines, contrast, 0)
    # A stroke as faint as the line is cut by it; it resumes on the other side.
    on_line = lines > 0
    bridge = 2 * int(min(stroke_width(on_line), 20)) + 1
    return np.where(on_line, np.minimum(contrast, ndimage.grey_closing(kept, bridge)), kept)


def _lines_across(contrast: Array) -> Array:
    """The contrast that belongs to thin, straight lines running across the picture."""
    height, width = contrast.shape
    none = np.zeros_like(contrast)
    step = max(1, width // 64)
    sample = contrast[:, ::step] > max(0.02, 2 * np.median(contrast[::4, ::4]))
    y, x = np.nonzero(sample)
    if sample.any(axis=0).mean() < 0.5:
        return none
    # At the lines' slope, their pixels pile up on a few rows.
    y, x = y[:: 1 + len(y) // 8000], x[:: 1 + len(y) // 8000] * step
    piles = [np.bincount((y - slope * x + width).astype(int)) for slope in SLOPES]
    slope = SLOPES[np.argmax([pile @ pile for pile in piles])]
    rows = (np.arange(height)[:, None] + np.round(slope * np.arange(width)).astype(int)) % height
    columns = np.arange(width)
    level = contrast[rows, columns]

    # An opening keeps what runs on unbroken. The slack is for perspective and bent paper.
    slack = 2 * (1 + width // 500) + 1
    smooth = ndimage.maximum_filter(ndimage.uniform_filter(level, (1, 7)), (slack, 9))
    runs = ndimage.grey_opening(smooth, (1, width // 8))
    thin = ndimage.white_tophat(runs, (slack + max(height, width) // 50, 1))
    labels, _ = ndimage.label(thin > np.maximum(0.015, 0.4 * runs))
    boxes = ndimage.find_objects(labels)
    lengths = np.array([0] + [across.stop - across.start for _, across in boxes])
    long, full = lengths > 0.45 * max(height, width), lengths > 0.95 * width
    # No digit has four long bars. One or two it may have, if the picture is cut close around it.
    rest = (level > 0.5 * level.max()) & ~full[labels]
    cut_close = rest.any(axis=0).mean() > 0.6 or not rest.any() and full.sum() == 1
    is_line = lengths > 0 if (long | full).sum() >= 4 else full & (not cut_close)
    if not is_line.any():
        return none
    # A bar of the writing may lie along a line. It is short, so a longer opening ignores it.
    runs = ndimage.maximum_filter(runs * is_line[labels], (3, 1))
    lasting = ndimage.grey_opening(ndimage.maximum_filter(runs, (4 * slack, 1)), (1, width // 2))
    usual = np.quantile(runs[((long | full) & is_line)[labels]], 0.8)
    none[rows, columns] = np.minimum(runs, np.where(lasting > 0, 1.2 * lasting, usual))
    return none
