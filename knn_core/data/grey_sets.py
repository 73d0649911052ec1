"""Sets that come as arrays of small grey pictures, such as Keras's mnist.npz."""

import io
import math
import re

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, Array, InputError
from knn_core.data.digit_set import DataSet, Digits, DigitSet, numbered
from knn_core.data.files import File
from knn_core.ink.bitmap import grey_to_bitmap, rim
from knn_core.jobs import Progress
from knn_core.messages import Unreadable, decoding

ARRAY_NAME = re.compile(r"([xy]_(?:train|test)|images|labels)\.npy", re.IGNORECASE)
ARRAY_PAIRS = {"train": ("x_train", "y_train"), "test": ("x_test", "y_test")}
ONE_PAIR = {"digit": ("images", "labels")}
SMALLEST_SIDE, LARGEST_SIDE = 8, 256

Parts = dict[str, tuple[Array, Array]]
"""One part, or a training and then a test part: by name, (digits, y, x) pictures and labels."""


def grey_set(name: str, parts: Parts, progress: Progress) -> DigitSet:
    """The pictures may have any range, and their ink may be high or low."""
    total, done, sets = sum(len(labels) for _, labels in parts.values()), 0, []
    for part, (images, labels) in parts.items():
        if len(images) != len(labels):
            raise InputError(f"{name}: {part} has {len(images)} images but {len(labels)} labels")
        limits.check(name, len(labels), limits.GREY_DIGITS, "digits")
        limits.check(name, len(np.unique(labels)), limits.LABELS, "different labels")
        lowest, highest, mean = float(images.min()), float(images.max()), images.mean(axis=0)
        paper, ink = (highest, lowest) if rim(mean).mean() > mean.mean() else (lowest, highest)
        bitmaps = np.empty((len(images), SIDE, SIDE), dtype=bool)
        for number, image in enumerate(images):
            grey = 255 * (image - paper) / (ink - paper or 1)
            bitmaps[number] = grey_to_bitmap(grey.round().astype(np.uint8))
            progress((done := done + 1) / total)
        sets.append(Digits(bitmaps, _as_text(labels), numbered(part, len(labels))))
    return DataSet(name, sets[0], sets[1] if len(sets) > 1 else sets[0][:0])


def read_arrays(files: dict[str, File], name: str, progress: Progress) -> DigitSet:
    """`files` is keyed by the names of the arrays."""
    parts = {}
    for part, pair in (ONE_PAIR if "images" in files else ARRAY_PAIRS).items():
        if missing := [key for key in pair if key not in files]:
            if len(missing) < len(pair):
                raise InputError(f"{name}: the array {missing[0]} is missing")
            continue
        with decoding(name, "pictures and labels"):
            images, labels = (np.load(io.BytesIO(files[key].read())) for key in pair)
            parts[part] = _as_pictures(images), labels.reshape(len(labels))
    if not parts:
        raise InputError(f"{name}: the array images is missing")
    return grey_set(name, parts, progress)


def side_of(pixels: int) -> int | None:
    """Of a square picture of so many pixels, if there is one."""
    side = math.isqrt(max(0, pixels))
    return side if side**2 == pixels and SMALLEST_SIDE <= side <= LARGEST_SIDE else None


def _as_pictures(images: Array) -> Array:
    side = side_of(math.prod(images.shape[1:]))
    if not side or not len(images) or images.dtype.kind not in "buif":
        raise Unreadable(f"an array of shape {images.shape} does not hold square grey pictures")
    if not np.isfinite(images).all():
        raise Unreadable("some pixels are not finite")
    return images.reshape(-1, side, side)


def _as_text(labels: Array) -> Array:
    """7.0 is the label 7."""
    if labels.dtype.kind == "f":
        return np.array([f"{label:g}" for label in labels])
    return labels.astype(str)
