"""The data that several lessons share, and the regions that it makes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core import KNNClassifier, toys
from knn_core.common import Array
from knn_core.data.digit_set import DigitSet
from knn_ui.caches import remember
from knn_ui.lessons.controls import Choice
from knn_ui.lessons.plane import USUAL, Corners, grid
from knn_ui.library import library

TOYS = {"Moons": toys.moons, "Blobs": toys.blobs, "Rings": toys.rings, "Clusters": toys.clusters}
POINTS, DIGITS = "Points", "Real digits"
POINTS_OR_DIGITS = Choice("data", "Data", [POINTS, DIGITS])
FOR_POINTS = ("data", POINTS)
MOST_DIGITS = 2000  # in a part; more would not answer at once
COLUMNS, SHARP_K = 88, 20  # of the regions; beyond that k they are smooth, and fewer will do


@dataclass(frozen=True, eq=False)
class Problem:
    name: str  # of the test part
    X: Array
    y: Array
    test_X: Array
    test_y: Array


def real_digits() -> Problem:
    """The server's data as raw bits."""
    return _thinned(library().standard.data)


@remember
def _thinned(data: DigitSet) -> Problem:
    train, test = (part[:: 1 + len(part) // MOST_DIGITS] for part in (data.train, data.test))
    return Problem(data.name, train.rows, train.labels, test.rows, test.labels)


@remember
def regions(X: Array, y: Array, corners: Corners = USUAL, **how: Any) -> Array:
    """The class that wins in each cell of a plane."""
    model = KNNClassifier(**how).fit(X, y)
    cells = grid(int(COLUMNS * min(1, SHARP_K / model.n_neighbors) ** 0.5), corners)
    return model.predict(cells.reshape(-1, 2)).reshape(cells.shape[:2]).astype(np.uint8)


def voters_of(model: KNNClassifier, query: Array) -> Array:
    return model.kneighbors([query]).indices[0]
