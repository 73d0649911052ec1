"""Ways in which one digit can look different. The learned distance is fitted to ignore them."""

import numpy as np
from scipy import ndimage

from knn_core.common import SIDE, Array
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.strokes import pad_ink, rotation

PENS = (7, 9, 12, 16, 22, 28, 36)  # in pixels, for a digit 160 high
MARGIN, ZOOM = 8, 1.5  # a bitmap is warped with room around it, on a finer grid
LEVELS = (0.05, 0.2, 0.4, 0.5, 0.6, 0.75)  # of blurred ink: a low one thickens the strokes
MOST_GAPS, GAP_RADII = 3, (1.5, 3.2)  # in a bitmap's pixels


def inked(strokes: list[Array], rng: np.random.Generator) -> Array:
    """The bitmap of strokes, in a pen of any width."""
    return to_bitmap(pad_ink(strokes, rng.choice(PENS)))


def by_mouse(strokes: list[Array], rng: np.random.Generator) -> list[Array]:
    """Leaning, narrowed, and with shaky corners in place of curves."""
    step, lean = rng.integers(1, 7), _lean(rng, tilt=0.1, shear=-0.08)
    corners = [np.vstack([stroke[:-1:step], stroke[-1:]]) for stroke in strokes]
    return [(points + rng.normal(0, 0.3 * step, points.shape)) @ lean for points in corners]


def warped(bitmap: Array, rng: np.random.Generator) -> Array:
    """The bitmap, leaning and gently waving, with thicker or thinner strokes."""
    grey = ndimage.gaussian_filter(np.pad(bitmap.astype(np.float32), MARGIN), 0.7)
    side, middle = int(ZOOM * len(grey)), MARGIN + (SIDE - 1) / 2
    places = np.indices((side, side)).reshape(2, -1).T / ZOOM - middle
    waves = np.sin(places @ rng.normal(0, 0.13, (2, 4)) + rng.uniform(0, 2 * np.pi, 4))
    x, y = (places[:, ::-1] @ _lean(rng, tilt=0.14) + waves @ rng.normal(0, 1.1, (4, 2))).T
    moved = ndimage.map_coordinates(grey, [y + middle, x + middle], order=1).reshape(side, side)
    return to_bitmap(moved > rng.choice(LEVELS) * moved.max())


def broken(bitmap: Array, rng: np.random.Generator) -> Array:
    """The bitmap with a few gaps in its strokes, as a faint or skipping pen leaves."""
    pixels, kept = np.argwhere(bitmap), bitmap.copy()
    for centre in rng.choice(pixels, 1 + rng.integers(MOST_GAPS)):
        is_in_gap = np.linalg.norm(pixels - centre, axis=1) < rng.uniform(*GAP_RADII)
        kept[tuple(pixels[is_in_gap].T)] = False
    return kept


def _lean(rng: np.random.Generator, tilt: float, shear: float = 0) -> Array:
    """A random linear map of (x, y) points."""
    stretch = np.array([[rng.lognormal(shear, 0.2), 0], [rng.normal(shear, 0.12), 1]])
    return rotation(rng.normal(0, tilt)) @ stretch
