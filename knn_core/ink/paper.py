"""Step 1: find the ink. Tell it from shadows, grain, ruled lines and the table around the paper.

`contrast` is always how far each pixel stands out from the paper under it.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.bitmap import TOUCHING, resized, rim, stroke_width
from knn_core.ink.clutter import PALEST, has_patch, without_clutter
from knn_core.ink.ruling import erase_ruling
from knn_core.ink.sheet import find_sheet

LARGE, BOLD_PEN = 1_000_000, 3.5  # pixels; a larger picture is halved if that leaves so wide a pen
SMALLEST = 112  # pixels; a smaller picture is enlarged, so that thresholding keeps its curves
THINNEST_PICTURE = 3  # pixels: a stroke, with paper on both sides
TINY_ZOOM = 3  # a picture that needs so much has no room for clutter or ruling
SHARPEN = 10  # in an enlarged picture, a valley is deepened by this many times its depth
FAINTEST = 0.05  # ink differs from its paper by at least this share of the brightness

TWO_TONES = 0.75  # of a scan's variance lies between its ink and its paper
EVEN_PAPER = 0.1  # and its paper varies by less than this share of the ink's contrast

BLUR = 0.7  # pixels; takes the edge off a camera's noise
FINE, BROAD = 1 / 24, 1 / 5  # of the picture: the widest pen, and the widest marker in a close-up
LEAST_WINDOW = 9  # pixels
BROAD_PEN = 0.4  # of the fine window; the broad one lets more clutter in, so only such pens get it
COARSE, WIDE = 64, 21  # the typical brightness is the median of WIDE² cells, of COARSE a side
DEEPEST_SHADOW = 0.3  # in brightness; contrast in darker places is not amplified further
LIGHT_INK = 0.4  # how much light writing counts, since most is darker than its paper
CLEARLY = 1.1  # a less usual kind of writing must be this much crisper to be preferred
GRAIN_CELL, GRAIN = 3, (0.25, 0.55)  # grain spans these quantiles, in a cell of so many windows
ABOVE_GRAIN = 5  # and ink is this many times stronger

EDGE = 0.33  # a stroke ends where its contrast falls to this share of its peak


def find_ink(grey: Array) -> Array:
    """Ink, at any scale, from brightness between 0 and 1. Blank if there is no writing."""
    if (sheet := find_sheet(grey)) and (ink := _ink(sheet.grey)).any():
        scale = max(ink.shape) / max(sheet.grey.shape)
        return np.pad(ink, np.round(scale * sheet.margins).astype(int))
    return _ink(grey)


def _ink(grey: Array) -> Array:
    if np.ptp(grey) < FAINTEST / 2 or min(grey.shape) < THINNEST_PICTURE:
        return np.zeros((1, 1), dtype=bool)
    if grey.size > LARGE:
        ink = _ink(np.asarray(Image.fromarray(grey).reduce(2)))
        if ink.any() and stroke_width(ink) >= BOLD_PEN:
            return ink
    zoom = -(-SMALLEST // max(grey.shape))
    if zoom > 1:
        grey = resized(grey, (zoom * grey.shape[0], zoom * grey.shape[1])).clip(0, 1)
    scanned = _scanned_ink(grey, zoom)
    return _photographed_ink(grey) if scanned is None else scanned


def _scanned_ink(grey: Array, zoom: int) -> Array | None:
    """Strokes of one tone on even paper of another, as in a screenshot. Else None."""
    from skimage.filters import threshold_otsu  # the pad has no need of the library

    ink = grey > threshold_otsu(grey)
    if 2 * rim(ink).mean() + ink.mean() > 3 / 2:  # paper has most of the picture, and of its rim
        ink = ~ink
    depth = grey[ink].mean() - grey[~ink].mean()
    if ink.var() * depth**2 < TWO_TONES * grey.var():
        return None
    smeared = ndimage.maximum_filter(ink, 2 * zoom - 1)  # enlarging spreads ink over the paper
    low, paper, high = np.quantile(grey[~ink if smeared.all() else ~smeared], [1 / 4, 1 / 2, 3 / 4])
    contrast = (grey - paper) * np.sign(depth)
    depth = contrast[ink].mean()
    if depth < FAINTEST or high - low > EVEN_PAPER * depth:
        return None
    if zoom < TINY_ZOOM:
        if has_patch(ink):
            return None
        # A crisp, slanting line is strong and faint by turns, until it is blurred.
        soft = ndimage.gaussian_filter(contrast.clip(0), BLUR)
        unruled = erase_ruling(soft)
        contrast = contrast.clip(0) if unruled is soft else unruled
    if zoom > 1:  # enlarging blurs, and a blurred loop would fill in: deepen the valleys
        contrast -= SHARPEN * np.maximum(ndimage.gaussian_filter(contrast, zoom) - contrast, 0)
    floor = max(PALEST * depth, ABOVE_GRAIN * (high - low))
    return _threshold(contrast, floor, reach=SMALLEST)


def _photographed_ink(grey: Array) -> Array:
    """Try dark and light writing, fine and broad. Keep the one with the most crisp outline."""
    grey = ndimage.gaussian_filter(grey, BLUR)
    crispness = np.square(np.gradient(grey)).sum(axis=0)
    crispness -= 2 * np.median(crispness)  # so that mere noise adds up to nothing
    step = -(-max(grey.shape) // COARSE)
    medians = ndimage.median_filter(grey[::step, ::step], WIDE, mode="nearest")
    fine, broad = (max(LEAST_WINDOW, int(share * max(grey.shape)) | 1) for share in (FINE, BROAD))
    best, to_beat = np.zeros((1, 1), dtype=bool), 0.0
    for sign, trust in ((1, 1.0), (-1, LIGHT_INK)):
        tone = sign * grey  # in which the writing is low
        typical = resized(ndimage.maximum_filter(sign * medians, WIDE // 3), grey.shape)
        for window in (fine, broad):
            # A closing fills in whatever is low and narrower than the window, leaving the paper.
            paper = ndimage.grey_closing(tone, window, mode="nearest")
            light = np.maximum(paper if sign > 0 else grey, DEEPEST_SHADOW)  # shade dims ink too
            contrast = (paper - tone) / light
            # It also fills the gaps in writing of the other kind, which are of the typical tone.
            is_unusual = typical - tone > EDGE * (paper - tone)
            if trust * crispness[is_unusual & (contrast > FAINTEST)].sum() <= to_beat:
                continue
            contrast, floor = _above_grain(contrast, window)
            ink = _threshold(erase_ruling(contrast) * is_unusual, floor, window)
            ink = without_clutter(ink, tone)
            if not ink.any() or (window == broad and stroke_width(ink) < BROAD_PEN * fine):
                continue
            if (score := trust * crispness[ink].sum()) > to_beat:
                best, to_beat = ink, CLEARLY * score
    return best


def _above_grain(contrast: Array, window: int) -> tuple[Array, Array]:
    """The contrast less that of the grain around it; and the floor that ink must rise above."""
    side = GRAIN_CELL * window
    down, across = (max(1, length // side) for length in contrast.shape)
    bands = np.array_split(contrast[::2, ::2], down)
    cells = [[np.quantile(c, GRAIN) for c in np.array_split(band, across, 1)] for band in bands]
    low, high = np.array(cells).transpose(2, 0, 1)
    grain = ndimage.maximum_filter(high - low, footprint=TOUCHING)  # a cell may be part table
    floor = np.maximum(FAINTEST, ABOVE_GRAIN * grain)
    return (contrast - resized(low, contrast.shape)).clip(0), resized(floor, contrast.shape)


def _threshold(contrast: Array, floor: Array | float, reach: int) -> Array:
    """Marks that rise above the floor somewhere, each followed out to its own edge."""
    from skimage.filters import apply_hysteresis_threshold

    edge = EDGE * ndimage.maximum_filter(contrast, reach)
    return apply_hysteresis_threshold(
        contrast, np.maximum(edge, floor / 2), np.maximum(edge, floor)
    )
