"""The one vote. All arrays have a row for each query, with its neighbours nearest first."""

import numpy as np

from knn_core.common import Array
from knn_core.neighbors.checks import check_choice

WEIGHTS = ("uniform", "distance")


def ballots(distances: Array, weights: str) -> Array:
    """How much each neighbour counts. By distance, exact matches alone vote."""
    check_choice("weights", weights, WEIGHTS)
    if weights == "uniform":
        return np.ones(distances.shape)
    # Nearest / distance is proportional to 1 / distance, and is 0 behind an exact match.
    return np.divide(distances[:, :1], distances, out=np.ones(distances.shape), where=distances > 0)


def class_weights(codes: Array, class_weight: str | None) -> Array:
    """A factor for each class. Balanced, every class has the same total over the training rows."""
    check_choice("class_weight", class_weight, (None, "balanced"))
    sizes = np.bincount(codes)
    return sizes.mean() / np.maximum(sizes, 1) if class_weight else np.ones(len(sizes))


def tally(codes: Array, votes: Array, classes: int) -> Array:
    """(queries, classes) totals, from the neighbours' class codes and ballots."""
    cells = codes + classes * np.arange(len(codes))[:, None]
    return np.bincount(cells.ravel(), votes.ravel(), classes * len(codes)).reshape(-1, classes)


def winners(codes: Array, totals: Array) -> Array:
    """The class with most votes. Of tied classes, the one with the nearest member."""
    each = np.arange(len(codes))
    support = totals[each[:, None], codes]
    leading = support >= support.max(axis=1, keepdims=True) * (1 - 1e-12)
    return codes[each, leading.argmax(axis=1)]


def winners_by_k(codes: Array, votes: Array, classes: int) -> Array:
    """Column k - 1 holds the winners among the first k neighbours: one search serves every k."""
    totals = np.zeros((len(codes), classes))
    elected = np.empty(codes.shape, dtype=np.int32)
    for last in range(codes.shape[1]):
        totals += tally(codes[:, last, None], votes[:, last, None], classes)
        elected[:, last] = winners(codes[:, : last + 1], totals)
    return elected
