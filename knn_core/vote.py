"""The one vote: `knn.count` for many queries at once, with optional weights.

Arrays are (queries, k), nearest neighbour first. Labels are class numbers, from 0.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from knn_core.checks import check_choice
from knn_core.common import Array, InputError, Neighbors

WEIGHTS = ("uniform", "distance")
NEARLY_ONE = 1 - 1e-12  # totals that differ by no more than rounding are a tie

ClassWeight = str | Mapping[Any, float] | None


class Vote:
    """Neighbours vote for their labels. A tie goes to the class with the nearest member.

    `labels` holds the class of every training row, and `class_weights` a factor for every class.
    """

    def __init__(
        self, neighbors: Neighbors, labels: Array, weights: str, class_weights: Array
    ) -> None:
        self.labels = labels[neighbors.indices]
        self.ballots = ballots(neighbors.distances, weights) * class_weights[self.labels]
        self.class_count = len(class_weights)

    def shares(self) -> Array:
        """(queries, classes): each class's share of the vote."""
        totals = _add_up(self.ballots, self.labels, self.class_count)
        return totals / totals.sum(axis=1, keepdims=True)

    def winners(self) -> Array:
        """(queries,): the class with the largest total."""
        queries = np.arange(len(self.labels))
        totals = _add_up(self.ballots, self._class_places(), self.labels.shape[1])
        most = totals[queries, totals.argmax(axis=1)]
        is_leading = totals >= NEARLY_ONE * most[:, None]
        first_leading_place = is_leading.argmax(axis=1)
        return self.labels[queries, first_leading_place]

    def winners_by_k(self) -> Array:
        """Column k - 1 holds the winners among the first k neighbours.

        The neighbours vote one at a time. Only the class that has just gained can take the lead.
        """
        queries = np.arange(len(self.labels))
        totals = np.zeros(self.labels.shape)
        leading_place = np.zeros(len(queries), dtype=np.intp)
        winners = np.empty(self.labels.shape, dtype=np.min_scalar_type(self.class_count))
        for turn, place in enumerate(self._class_places().T):
            totals[queries, place] += self.ballots[:, turn]
            total, leading_total = totals[queries, place], totals[queries, leading_place]
            has_more = NEARLY_ONE * total > leading_total
            wins_tie = (total >= NEARLY_ONE * leading_total) & (place < leading_place)
            leading_place = np.where(has_more | wins_tie, place, leading_place)
            winners[:, turn] = self.labels[queries, leading_place]
        return winners

    def _class_places(self) -> Array:
        """For each neighbour, where its class first appears: [7, 3, 7, 5] gives [0, 1, 0, 3].

        A class's ballots are added up at that place. That takes k totals a query, however many
        classes there are, and the first of equal totals is the winner of the tie.
        """
        count, k = self.labels.shape
        # Give each query class numbers of its own, so that one call can serve all the queries.
        own_classes = self.labels + self.class_count * np.arange(count)[:, None]
        _, first_cells, which = np.unique(own_classes, return_index=True, return_inverse=True)
        return first_cells[which] % k


def ballots(distances: Array, weights: str) -> Array:
    """How much each neighbour counts. By distance, exact matches alone vote."""
    check_choice("weights", weights, WEIGHTS)
    counts = np.ones(distances.shape)
    if weights == "distance":
        # Nearest / distance is in proportion to 1 / distance. An exact match keeps its 1, and
        # leaves 0 for those behind it.
        np.divide(distances[:, :1], distances, out=counts, where=distances > 0)
    return counts


def class_weights(classes: Array, sizes: Array, class_weight: ClassWeight) -> Array:
    """A factor for each class. Balanced, every class has the same total over the training rows."""
    if not isinstance(class_weight, Mapping):
        check_choice("class_weight, unless it is a dict,", class_weight, (None, "balanced"))
        return sizes.mean() / np.maximum(sizes, 1) if class_weight else np.ones(len(sizes))
    labels = classes.tolist()
    # A spare key is harmless, as when a fold lacks a class. Beside a missing key, it is a typo.
    spare = set(class_weight) - set(labels)
    missing = set(labels) - set(class_weight)
    if spare and missing:
        raise InputError(f"class_weight names {spare.pop()!r}, but y has {missing.pop()!r}")
    for label, factor in class_weight.items():
        if not (isinstance(factor, Real) and 0 < float(factor) < np.inf):
            raise InputError(f"class_weight[{label!r}] must be a number above 0, got {factor!r}")
    return np.array([class_weight.get(label, 1) for label in labels], dtype=float)


def _add_up(ballots: Array, columns: Array, width: int) -> Array:
    """(queries, width) totals, with each ballot added to the column named for it."""
    cells = columns + width * np.arange(len(columns))[:, None]  # numbered through the whole table
    totals = np.bincount(cells.ravel(), weights=ballots.ravel(), minlength=width * len(columns))
    return totals.reshape(-1, width)
