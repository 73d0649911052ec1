"""The distance that reads drawings: Euclidean, after a linear map of a bitmap's features.

scripts/learn_distance.py fits the map by NCA on the digits that ship. It has seen their labels,
so Evaluate never uses it, and fits a map of its own on the training part.
"""

from functools import cache

import numpy as np

from knn_core.common import Array, blocks
from knn_core.data.builtin import FOLDER, shipped_digits
from knn_core.data.digit_set import Digits
from knn_core.digits.features import corner_features, edge_features, hollow_features
from knn_core.digits.presets import BATCH
from knn_core.ink.normalise import despeckle, even_width, straighten
from knn_core.jobs import Progress, no_progress

FILE = FOLDER / "learned.npz"


def shape_features(bitmaps: Array) -> Array:
    """(digits, features): all that the map gets to see."""
    rows = []
    for block in blocks(len(bitmaps), BATCH // 2):
        clean = despeckle(bitmaps[block])
        upright = straighten(clean)
        even = even_width(upright)
        parts = edge_features(even), hollow_features(even), *map(corner_features, (upright, clean))
        rows.append(np.hstack(parts))
    return np.vstack(rows)


def mapped(features: Array, matrix: Array) -> Array:
    """A product for each row by itself, so that its last bits do not depend on the other rows.

    Rounding to 16 bits keeps the shipped coordinates small, and a bitmap at 0 from its own.
    """
    return (features[:, None] @ matrix)[:, 0].astype(np.float16).astype(np.float32)


def apply_map(features: Array) -> Array:
    return mapped(features, _stored("matrix"))


def coordinates(bitmaps: Array) -> Array:
    return apply_map(shape_features(bitmaps))


def stored_coordinates(digits: Digits, progress: Progress = no_progress) -> Array:
    """The same, but looked up for the digits that ship, so that the app starts sooner."""
    known = digits.places_in(shipped_digits())
    rows = _stored("coordinates")[known]
    new = np.flatnonzero(known < 0)
    for block in blocks(len(new), BATCH):
        rows[new[block]] = coordinates(digits.bitmaps[new[block]])
        progress(block.stop / len(new))
    return rows


@cache
def _stored(name: str) -> Array:
    with np.load(FILE) as arrays:
        return arrays[name].astype(np.float32)
