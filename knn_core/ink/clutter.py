"""Judge marks by their shape and surroundings: writing, or an edge, a patch, wood grain?"""

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import CUT_OUT, TOUCHING, crop, stroke_width

CUT_OFF = 0.1  # how much a mark counts if it touches the frame: people aim at what they wrote
MOST_MARKS = 150  # the largest marks; any others count as grain


def rim(array: Array) -> Array:
    return np.concatenate([array[0], array[-1], array[:, 0], array[:, -1]])


def is_all_strokes(marks: Array, flawless_paper: bool) -> bool:
    """False if there is a solid patch, such as a sheet, or a mark that lies along the frame."""
    box = crop(marks)
    filled = ndimage.binary_fill_holes(box) if box.mean() > 0.45 else box
    at_side = marks[:, [0, -1]].mean() > 0.2
    # A cut-out from a data set holds nothing but its digit, which may be as fat as a block.
    is_cut_out = max(marks.shape) < CUT_OUT or (filled.sum() == box.sum() and len(box) > len(box.T))
    if flawless_paper and is_cut_out and max(box.shape) > 0.5 * len(marks) and not at_side:
        return True
    is_broad = ndimage.minimum_filter(filled, max(box.shape) * 2 // 5 + 1, mode="constant").any()
    is_symmetric = (filled & filled[::-1, ::-1]).sum() > 0.8 * filled.sum()
    if is_broad and is_symmetric and box.sum() > 0.88 * filled.sum():
        return False
    if not rim(marks).any():
        return True
    labels, _ = ndimage.label(marks, TOUCHING)
    outline = np.bincount(labels[marks & ~ndimage.binary_erosion(marks)])
    on_rim = np.bincount(rim(labels), minlength=len(outline))
    hugs = (3.3 * on_rim > outline) & (on_rim > max(marks.shape) / 16)
    # A finger or a pen reaches in from outside, towards writing that has room around it.
    inner = marks & (on_rim == 0)[labels]
    if inner.any() and 0.1 < len(crop(inner)) / len(marks) < 0.6 and not flawless_paper:
        return False
    return not hugs[1:].any() and rim(marks).mean() < (0.5 if flawless_paper else 0.2)


def writing_among(marks: Array, tone: Array) -> Array:
    """The marks of a photo that are writing. In `tone`, writing is lower than its paper."""
    labels, count = ndimage.label(marks, TOUCHING)
    sizes, on_rim = np.bincount(labels.ravel()), np.bincount(rim(labels), minlength=count + 1)
    boxes = ndimage.find_objects(labels)
    keep, weights = np.zeros(count + 1, dtype=bool), np.zeros(count + 1)
    for number in np.argsort(-sizes[1:])[:MOST_MARKS] + 1:
        around = tuple(slice(max(0, s.start - 16), s.stop + 16) for s in boxes[number - 1])
        piece = labels[around] == number
        shape, width = crop(piece).shape, stroke_width(piece)
        straight = sizes[number] < 1.3 * width * np.hypot(*shape)
        leaves_frame = on_rim[number] > (0 if straight else 0.4 * max(shape))
        solid = width > 0.33 * max(shape) > 5
        depth = 0 if leaves_frame or solid else _depth(piece, tone[around], width)
        keep[number] = depth > 0
        if shape[0] >= 12 and max(shape) > 4.5 * width:
            intrudes = on_rim[number] and shape[0] < 0.75 * len(marks)  # else it is cut close
            weights[number] = depth * max(shape) * (CUT_OFF if intrudes else 1)
    if not weights.any():
        return np.zeros_like(marks)
    # A small or faint mark is kept only near a large one, where it may be a detached stroke.
    main = weights >= 0.25 * weights.max()
    reach = max(boxes[n - 1][0].stop - boxes[n - 1][0].start for n in np.flatnonzero(main))
    written = main
    for _ in range(6):  # a broken stroke is followed from crumb to crumb
        ink = written[labels]
        near = np.zeros(count + 1, dtype=bool)
        near[labels[ndimage.maximum_filter(ink, (max(reach // 2, len(marks) // 8), 2 * reach))]] = (
            True
        )
        if not (more := keep & near & (on_rim == 0) & ~written).any():
            return ink
        written = written | more
    return written[labels]


def _depth(piece: Array, tone: Array, width: float) -> float:
    """How far a mark lies below the paper on both sides of it; 0 for an edge or for grain."""
    margin = 2 + int(width / 4)
    blurred_edge = ndimage.maximum_filter(piece, 2 * margin + 1)
    window = 2 * (int(width) + margin) + 7
    darkest = ndimage.minimum_filter(np.where(blurred_edge, 2, tone), window)[piece] - tone[piece]
    lightest = ndimage.maximum_filter(tone, window)[piece] - tone[piece]
    depth = np.quantile(np.where(darkest > lightest, 0, darkest), 0.6)  # 0 with no paper in reach
    return 0 if depth < max(0.35 * np.median(lightest), 0.015) else float(depth)
