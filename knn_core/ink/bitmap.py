"""One digit's ink to its 32x32 bitmap: crop, centre, downsample, threshold."""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.common import SIDE, Array

THINNEST = 2.6  # in bitmap pixels: a thinner stroke is widened, or downsampling would lose it
FINE = 3  # widening is done on a grid this many times finer than the bitmap
SLIGHT = 0.3  # in bitmap pixels: less is not worth adding
FAINTEST = 0.25  # of the fullest cell: a hairline covers little of any
ZOOM = 4  # a small picture is enlarged so much before it is thresholded
TOUCHING = np.ones((3, 3))  # pixels that meet at a corner belong to one mark


def rim(array: Array) -> Array:
    return np.concatenate([array[0], array[-1], array[:, 0], array[:, -1]])


def outline_of(ink: Array) -> Array:
    return ink & ~ndimage.binary_erosion(ink)


def crop(ink: Array) -> Array:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def resized(values: Array, shape: tuple[int, ...]) -> Array:
    image = Image.fromarray(values.astype(np.float32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BICUBIC))


def stroke_width(ink: Array) -> float:
    """A long stroke has two sides, so its width is twice its area over its outline."""
    area = np.count_nonzero(ink)
    joins = np.count_nonzero(ink[1:] & ink[:-1]) + np.count_nonzero(ink[:, 1:] & ink[:, :-1])
    outline = (4 * area - 2 * joins) * np.pi / 4  # pixel steps overstate a curve's length
    return float(2 * area / outline)


def to_bitmap(ink: Array) -> Array:
    """The ink, which may not be blank, as large as fits and with its proportions kept."""
    ink = crop(ink)
    missing = THINNEST - stroke_width(ink) * SIDE / max(ink.shape)
    if missing > SLIGHT:
        fine = _coverage(ink, SIDE * FINE, margin=missing / 2 / SIDE)
        solid = fine > FAINTEST * fine.max()
        ink = crop(ndimage.distance_transform_edt(~solid) <= missing / 2 * FINE)
    return _coverage(ink, SIDE) >= 0.5


def grey_to_bitmap(grey: Array) -> Array:
    """The bitmap of a small, clean picture in which ink is high, such as MNIST's."""
    large = Image.fromarray(grey).resize(
        (ZOOM * grey.shape[1], ZOOM * grey.shape[0]), Image.Resampling.BICUBIC
    )
    ink = np.asarray(large) > grey.max() // 2
    return to_bitmap(ink) if ink.any() else np.zeros((SIDE, SIDE), dtype=bool)


def _coverage(ink: Array, side: int, margin: float = 0) -> Array:
    """Centre the ink in a square of side x side cells; how much of each cell is inked."""
    height, width = ink.shape
    span = max(height, width) * (1 + 2 * margin)
    whole = int(span) + 4
    top, left = (whole - height) // 2, (whole - width) // 2
    square = np.zeros((whole, whole), dtype=np.uint8)
    square[top : top + height, left : left + width] = ink * np.uint8(255)
    x, y = left + (width - span) / 2, top + (height - span) / 2
    box = (x, y, x + span, y + span)
    return (
        np.asarray(Image.fromarray(square).resize((side, side), Image.Resampling.HAMMING, box))
        / 255
    )
