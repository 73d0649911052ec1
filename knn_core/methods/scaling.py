"""Put features on one scale, so that none rules the distance by its units alone."""

from collections.abc import Callable

import numpy as np

from knn_core.checks import check_choice
from knn_core.common import Array

SCALES = ("standard", "minmax", "none")


def fit_scaling(rows: Array, scale: str) -> Callable[[Array], Array]:
    """A function that gives `rows` mean 0 and deviation 1, or the range from 0 to 1."""
    check_choice("scale", scale, SCALES)
    if scale == "none":
        return lambda others: others
    # Sorted, each feature is added up in one order, whatever the order of the rows.
    features = np.sort(np.asarray(rows, dtype=float).T.copy())
    origin, spread = features[:, 0], features[:, -1] - features[:, 0]
    varies = spread > 0
    if scale == "standard":
        origin, spread = features.mean(axis=1), features.std(axis=1)
    spread = np.where(varies, spread, 1)
    return lambda others: (others - origin) / spread
