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
AS_MANY = 1 - 1e-12  # totals that differ by no more than rounding are a tie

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
        each = np.arange(len(self.labels))
        totals = _add_up(self.ballots, self._nearest_members(), self.labels.shape[1])
        most = totals[each, totals.argmax(axis=1)]
        leading = totals >= AS_MANY * most[:, None]
        return self.labels[each, leading.argmax(axis=1)]

    def winners_by_k(self) -> Array:
        """Column k - 1 holds the winners among the first k neighbours.

        The neighbours vote one at a time. Only the class that has just gained can take the lead.
        """
        each = np.arange(len(self.labels))
        totals = np.zeros(self.labels.shape)
        leader = np.zeros(len(each), dtype=np.intp)
        winners = np.empty(self.labels.shape, dtype=np.min_scalar_type(self.class_count))
        for turn, gainer in enumerate(self._nearest_members().T):
            totals[each, gainer] += self.ballots[:, turn]
            gained, leading = totals[each, gainer], totals[each, leader]
            has_more = AS_MANY * gained > leading
            wins_tie = (gained >= AS_MANY * leading) & (gainer < leader)
            leader = np.where(has_more | wins_tie, gainer, leader)
            winners[:, turn] = self.labels[each, leader]
        return winners

    def _nearest_members(self) -> Array:
        """For each neighbour, the place of the nearest neighbour with the same label.

        Ballots are added up at those places. That takes k totals a query, however many classes
        there are, and the first of equal totals is the winner of the tie.
        """
        count, k = self.labels.shape
        pairs = self.labels + self.class_count * np.arange(count)[:, None]
        _, firsts, pair_numbers = np.unique(pairs, return_index=True, return_inverse=True)
        return (firsts % k)[pair_numbers]


def ballots(distances: Array, weights: str) -> Array:
    """How much each neighbour counts. By distance, exact matches alone vote."""
    check_choice("weights", weights, WEIGHTS)
    ones = np.ones(distances.shape)
    if weights == "uniform":
        return ones
    # Nearest / distance is proportional to 1 / distance, and is 0 behind an exact match.
    return np.divide(distances[:, :1], distances, out=ones, where=distances > 0)


def class_weights(classes: Array, sizes: Array, class_weight: ClassWeight) -> Array:
    """A factor for each class. Balanced, every class has the same total over the training rows."""
    if not isinstance(class_weight, Mapping):
        check_choice("class_weight, unless it is a dict,", class_weight, (None, "balanced"))
        return sizes.mean() / np.maximum(sizes, 1) if class_weight else np.ones(len(sizes))
    labels = classes.tolist()
    # A spare key is harmless, as when a fold lacks a class. Beside a missing key, it is a typo.
    spare, missing = class_weight.keys() - labels, set(labels) - class_weight.keys()
    if spare and missing:
        raise InputError(f"class_weight names {spare.pop()!r}, but y has {missing.pop()!r}")
    for label, factor in class_weight.items():
        if not (isinstance(factor, Real) and 0 < float(factor) < np.inf):
            raise InputError(f"class_weight[{label!r}] must be a number above 0, got {factor!r}")
    return np.array([class_weight.get(label, 1) for label in labels], dtype=float)


def _add_up(ballots: Array, columns: Array, width: int) -> Array:
    """(queries, width) totals, with each ballot added to the column named for it."""
    cells = columns + width * np.arange(len(columns))[:, None]
    return np.bincount(cells.ravel(), ballots.ravel(), width * len(columns)).reshape(-1, width)
