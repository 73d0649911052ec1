"""An array to a picture, whatever its type, range and order of axes."""

import math
from typing import Any

import numpy as np
from PIL import Image

from knn_core import limits
from knn_core.checks import as_numbers
from knn_core.common import Array, InputError
from knn_core.ink.pictures import Picture, image_picture

CHANNELS = (2, 3, 4)  # grey and opacity; colour; colour and opacity
SMALLEST_SIDE = 8


def array_picture(values: Any, name: str) -> Picture:
    pixels = _as_grid(as_numbers(values, name), name)
    limits.check(name, pixels.shape[0] * pixels.shape[1], limits.PIXELS, "pixels")
    if pixels.ndim == 2:
        return image_picture(Image.fromarray(pixels.astype(np.float32)), name)
    if pixels.dtype != np.uint8:
        lowest = min(0, float(pixels.min()))
        shares = (pixels.astype(np.float32) - lowest) / (float(pixels.max()) - lowest or 1)
        pixels = (255 * shares).round().astype(np.uint8)
    return image_picture(Image.fromarray(pixels), name)


def _as_grid(array: Array, name: str) -> Array:
    """(height, width) or (height, width, channels). A row of 784 values is 28×28."""
    grid = array.squeeze()
    if grid.ndim == 1 and (side := math.isqrt(grid.size)) ** 2 == grid.size:
        grid = grid.reshape(side, side)
    if grid.ndim == 3 and grid.shape[0] in CHANNELS[1:] and grid.shape[2] not in CHANNELS:
        grid = np.moveaxis(grid, 0, -1)
    is_one_picture = grid.ndim == 2 or (grid.ndim == 3 and grid.shape[2] in CHANNELS)
    if not is_one_picture or min(grid.shape[:2]) < SMALLEST_SIDE:
        raise InputError(
            f"{name}: shape {array.shape} is not one picture; give (height, width) or "
            f"(height, width, channels), at least {SMALLEST_SIDE} pixels each way"
        )
    return grid
