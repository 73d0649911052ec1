"""A KD tree, written to be read and drawn. For speed, `Index` uses SciPy's.

Halve the rows again and again. Search the query's own half first, and the other half only if the
wall between them is no farther away than the k-th neighbour found so far.
"""

import numpy as np

from knn_core import knn
from knn_core.common import Array


class KDTree:
    """Either a leaf, or two `halves` that meet where one `feature` has the value `wall`."""

    def __init__(self, rows: Array, leaf_size: int, members: Array | None = None) -> None:
        self.rows = rows = np.asarray(rows, dtype=float)
        self.members = np.arange(len(rows)) if members is None else members
        self.halves: list[KDTree] = []
        if len(self.members) > leaf_size:
            self.feature = int(np.ptp(rows[self.members], axis=0).argmax())
            ranked = self.members[np.argsort(rows[self.members, self.feature])]
            below, above = np.array_split(ranked, 2)
            self.wall = rows[above[0], self.feature]
            self.halves = [KDTree(rows, leaf_size, below), KDTree(rows, leaf_size, above)]

    def search(self, query: Array, k: int) -> Array:
        """The distance to each row that had to be measured, and infinity for those skipped.

        `knn.take_k` finds the same neighbours in these as in the distances to all rows.
        """
        distances = np.full(len(self.rows), np.inf)
        self._visit(query, distances, nearest=np.full(k, np.inf))
        return distances

    def _visit(self, query: Array, distances: Array, nearest: Array) -> None:
        """Fills in `distances`, and keeps the k smallest so far in `nearest`, sorted."""
        if not self.halves:
            measured = knn.measure(query, self.rows[self.members])
            distances[self.members] = measured
            nearest[:] = np.sort(np.concatenate([nearest, measured]))[: len(nearest)]
            return
        gap = query[self.feature] - self.wall
        own_half, other_half = self.halves if gap < 0 else self.halves[::-1]
        own_half._visit(query, distances, nearest)
        if abs(gap) <= nearest[-1]:
            other_half._visit(query, distances, nearest)
