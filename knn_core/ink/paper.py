"""Tell writing from what it is written on: shadows, grain, ruled lines, the table around it."""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import CUT_OUT, TOUCHING, stroke_width
from knn_core.ink.clutter import CUT_OFF, is_all_strokes, rim, writing_among
from knn_core.ink.ruling import erase_ruling

SMALLEST = 112  # a smaller picture is enlarged, so that thresholding keeps its curves
TINY_ZOOM = 3  # a picture that needs so much has no room for clutter: all its marks are writing
SHARPEN = 10  # in an enlarged picture, a valley is deepened by this many times its depth
FAINTEST = 0.05  # writing differs from its paper by at least this share of the brightness


def find_ink(grey: Array) -> Array:
    """Ink, from brightness between 0 and 1. Blank if the picture holds no writing."""
    if np.ptp(grey) < FAINTEST / 2 or min(grey.shape) < 3:
        return np.zeros((1, 1), dtype=bool)
    if (zoom := -(-SMALLEST // max(grey.shape))) > 1:
        grey = _resize(grey, zoom * grey.shape[0], zoom * grey.shape[1]).clip(0, 1)
    plain = _plain_ink(grey, zoom)
    return _photo_ink(grey) if plain is None else plain


def _plain_ink(grey: Array, zoom: int) -> Array | None:
    """A scan or a screenshot: strokes of one tone on another. They may touch the frame."""
    level, clarity = _two_tones(grey)
    ink = grey > level
    if rim(ink).mean() + 0.5 * ink.mean() > 0.75:  # the paper has most of the rim
        ink = ~ink
    if clarity < 0.75 or not ink.any() or ink.all():
        return None
    near_ink = ndimage.maximum_filter(ink, 2 * zoom - 1)  # enlarging smears ink over the paper
    paper = grey[~ink if near_ink.all() else ~near_ink][:: 1 + grey.size // 10_000]
    contrast = (grey - np.median(paper)) * np.sign(grey[ink].mean() - paper.mean())
    depth = contrast[ink].mean()
    unevenness = np.ptp(np.quantile(paper, [0.25, 0.75]))
    if depth < FAINTEST or unevenness > 0.1 * depth:
        return None
    if zoom < TINY_ZOOM and not is_all_strokes(ink, unevenness == 0):
        return None
    if erase_ruling(contrast) is not contrast:
        return None
    if zoom > 1:  # enlarging blurs, and a blurred loop would fill in: deepen the valleys
        contrast -= SHARPEN * np.maximum(ndimage.gaussian_filter(contrast, zoom) - contrast, 0)
    return _threshold(contrast, max(0.2 * depth, 4 * unevenness))


def _photo_ink(grey: Array) -> Array:
    """Try dark and light writing, fine and broad. Keep the one with most crisp outline."""
    grey = ndimage.gaussian_filter(grey, 0.7)
    edges = np.square(np.gradient(grey)).sum(axis=0)
    step = -(-max(grey.shape) // 64)
    medians = ndimage.median_filter(grey[::step, ::step], 21, mode="nearest")
    best, best_score = np.zeros((1, 1), dtype=bool), 0.0
    for sign, trust in ((1, 1.0), (-1, 0.4)):  # most writing is darker than its paper
        tone = sign * grey
        typical = _resize(ndimage.maximum_filter(sign * medians, 7), *grey.shape)
        fine = max(9, max(grey.shape) // 24 | 1)
        for window in (fine, 5 * fine):
            # A closing fills in whatever is dark and narrower than the window, leaving the paper.
            paper = ndimage.grey_closing(tone, window, mode="nearest")
            light = np.maximum(paper if sign > 0 else grey, 0.3)  # a shadow dims ink and paper
            dip = (paper - tone) / light
            # It also fills the gaps in writing of the other kind; they are no darker than typical.
            contrast = np.clip(3 * (typical - tone) / light, 0, dip)
            if trust * edges[contrast > FAINTEST].sum() <= 1.1 * best_score:
                continue
            ink = _writing(contrast, dip, tone)
            if not ink.any() or (window > fine and stroke_width(ink) < 0.4 * fine):
                continue  # a broad window lets more clutter in, so only broad strokes get one
            score = trust * edges[ink].sum() * (CUT_OFF if rim(ink).any() else 1)
            if score > 1.1 * best_score:
                best, best_score = ink, score
    return best


def _writing(contrast: Array, dip: Array, tone: Array) -> Array:
    grain, rough = np.quantile(dip[::3, ::3], [0.25, 0.55])
    contrast = erase_ruling(np.maximum(np.minimum(contrast, dip - grain), 0))
    floor = max(FAINTEST, 5 * (rough - grain))
    for _ in range(3):  # bold clutter can hide faint writing, so look again without it
        marks = _threshold(contrast, floor)
        ink = writing_among(marks, tone)
        clutter = marks & ~ink
        if 4 * clutter.sum() <= ink.sum():
            break
        contrast[ndimage.maximum_filter(clutter, 9) & ~ndimage.maximum_filter(ink, 61)] = 0
    return ink


def _threshold(contrast: Array, floor: float) -> Array:
    """Marks with a strong part, followed through their faint parts."""
    strong = contrast[contrast > floor]
    if strong.size < 8:
        return np.zeros(contrast.shape, dtype=bool)
    peak = np.quantile(strong, 0.9)
    labels, count = ndimage.label(contrast > max(0.33 * peak, 0.5 * floor), TOUCHING)
    keep = np.zeros(count + 1, dtype=bool)
    keep[labels[contrast > max(0.5 * peak, floor)]] = True
    keep[0] = False
    marks = keep[labels]
    if max(marks.shape) < CUT_OUT or not marks.any():
        return marks
    # A digit in a paler ink stands apart from the bold ones, level with them and about as tall.
    labels, _ = ndimage.label(contrast > max(0.2 * peak, floor), TOUCHING)
    rows = np.flatnonzero(marks.any(axis=1))
    tops, ends = np.array([(0, 0)] + [(y.start, y.stop) for y, _ in ndimage.find_objects(labels)]).T
    shared = np.minimum(ends, rows[-1]) - np.maximum(tops, rows[0])
    keep = shared > 0.6 * np.maximum(len(rows), ends - tops)
    keep[labels[marks]] = keep[rim(labels)] = False
    return marks | keep[labels]


def _two_tones(grey: Array) -> tuple[float, float]:
    """Otsu's threshold, and the share of the variance that the two tones explain."""
    shares = np.bincount((grey * 255).astype(np.uint8).ravel(), minlength=256) / grey.size
    tones = np.arange(256) - shares @ np.arange(256)
    below = np.cumsum(shares)
    between = np.cumsum(shares * tones) ** 2 / np.maximum(below * (1 - below), 1e-9)
    return (between.argmax() + 1) / 255, between.max() / (shares @ tones**2)


def _resize(grey: Array, height: int, width: int) -> Array:
    image = Image.fromarray(grey.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BICUBIC))
