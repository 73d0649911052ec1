"""k-nearest neighbours: measure, take k, count. Read this file first.

The training data is a table `rows`, with a row for each example and a column for each feature,
and one label for each row. There is no training step: the data is the model.

The rest of the package gives these same answers for many queries at once. `index.py` finds the
neighbours sooner, and `vote.py` counts them. The tests hold both equal to this file, ties included.
"""

from collections import Counter
from typing import Any

import numpy as np

from knn_core.common import Array


def classify(query: Array, rows: Array, labels: Array, k: int, p: float = 2) -> Any:
    """The label that is most common among the k rows nearest to the query."""
    distances = measure(query, rows, p)
    nearest = take_k(distances, rows, labels, k)
    return count(labels[nearest])


def measure(query: Array, rows: Array, p: float = 2) -> Array:
    """The distance from the query to each row.

    With p = 2 it is the straight line (Euclidean), and with p = 1 the walk along the axes
    (Manhattan). p = 0 counts the features that differ, and p = ∞ takes the largest gap.
    """
    gaps = abs(np.subtract(rows, query, dtype=float))
    if p == 0:
        return (gaps > 0).sum(axis=-1)
    if p == np.inf:
        return gaps.max(axis=-1)
    return (gaps**p).sum(axis=-1) ** (1 / p)


def take_k(distances: Array, rows: Array, labels: Array, k: int) -> list[int]:
    """The numbers of the k nearest rows, nearest first.

    Equally distant rows are ordered by their values and then by their labels, so that shuffling
    the training data cannot change an answer.
    """
    radius = np.sort(distances)[k - 1]
    inside = np.flatnonzero(distances <= radius).tolist()
    inside.sort(key=lambda i: (distances[i], rows[i].tolist(), labels[i]))
    return inside[:k]


def count(labels: Array) -> Any:
    """The most common of the neighbours' labels.

    Of labels with equal counts, `most_common` gives the one that it met first. The neighbours come
    nearest first, so a tie goes to the class with the nearest member.
    """
    votes = Counter(labels)
    winner, _ = votes.most_common(1)[0]
    return winner
