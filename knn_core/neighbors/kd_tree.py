"""A KD tree: halve the rows again and again, then skip the cells that are too far away.

The tree is complete, so it needs no pointers: cell c of one level has the cells 2c and 2c + 1 of
the next as its halves. All queries walk down together, a level at a time.
"""

import numpy as np

from knn_core.common import Array
from knn_core.neighbors.metrics import pair_sums, power_sum
from knn_core.neighbors.select import Neighbors, first_k, gather

PAIR_CELLS = 1 << 23  # the most (query, cell, feature) numbers held at once


class KDTree:
    def __init__(self, rows: Array, power: int = 2, leaf_size: int = 24) -> None:
        self.rows, self.power = rows.astype(float, copy=False), power
        count = len(rows)
        depth = max(0, int(np.ceil(np.log2(count / leaf_size))))
        # Slots past `count` repeat early rows so that all cells are the same size.
        slots = np.arange(-(-count >> depth) << depth)
        points = np.ascontiguousarray(self.rows.take(slots, axis=0, mode="wrap").T)
        self.splits: list[tuple[Array, Array]] = []  # for each level: (feature, value) by cell
        for level in range(depth):
            cells = points.reshape(len(points), 1 << level, -1)
            each, size = np.arange(1 << level), cells.shape[2]
            feature = np.ptp(cells, axis=2).argmax(axis=0)
            order = cells[feature, each].argpartition(size // 2, axis=1) + size * each[:, None]
            self.splits.append((feature, points[feature, order[:, size // 2]]))
            slots, points = slots[order.ravel()], points.take(order.ravel(), axis=1)
        self.leaves = slots.reshape(1 << depth, -1)
        cells = points.reshape(len(points), *self.leaves.shape)
        low, high = cells.min(axis=2).T.copy(), cells.max(axis=2).T.copy()
        self.boxes = [(low, high)]  # for each level: the corners of each cell's rows
        while len(low) > 1:
            low, high = np.minimum(low[::2], low[1::2]), np.maximum(high[::2], high[1::2])
            self.boxes.insert(0, (low, high))

    def search(self, queries: Array, k: int) -> Neighbors:
        def find(block: slice) -> Neighbors:
            radius = self._radius(queries[block], k)
            who, rows = self._visit(queries[block], radius)
            sums = pair_sums(queries[block], self.rows, (who, rows), self.power)
            near = np.flatnonzero(sums <= radius[who])
            near = near[np.argsort(who[near] * len(self.rows) + rows[near])]
            return first_k(who[near], rows[near], sums[near], k)

        # Sized for the worst case, in which every query has to open every leaf.
        size = PAIR_CELLS // max(len(self.rows), len(self.leaves) * self.rows.shape[1])
        return gather(len(queries), k, size, find)

    def visited(self, queries: Array, k: int) -> tuple[Array, Array]:
        """The (query, row) pairs in the leaves that a search has to open."""
        return self._visit(queries, self._radius(queries, k))

    def _radius(self, queries: Array, k: int) -> Array:
        """The k-th distance within each query's own cell. The true k-th is no larger."""
        filled = (self.leaves < len(self.rows)).sum(axis=1)
        level = len(self.splits)
        while level and filled.min() < 2 * k:
            level, filled = level - 1, filled[::2] + filled[1::2]
        each = np.arange(len(queries))
        cell = np.zeros(len(queries), dtype=np.intp)
        for feature, value in self.splits[:level]:
            cell = 2 * cell + (queries[each, feature[cell]] >= value[cell])
        slots = self.leaves.reshape(1 << level, -1)[cell]
        pairs = each.repeat(slots.shape[1]), slots.ravel() % len(self.rows)
        sums = pair_sums(queries, self.rows, pairs, self.power).reshape(slots.shape)
        sums[slots >= len(self.rows)] = np.inf
        return np.partition(sums, k - 1, axis=1)[:, k - 1]

    def _visit(self, queries: Array, radius: Array) -> tuple[Array, Array]:
        who = np.arange(len(queries))
        cell = np.zeros(len(queries), dtype=np.intp)
        for low, high in self.boxes[1:]:
            who, cell = who.repeat(2), 2 * cell.repeat(2)
            cell[1::2] += 1
            at = queries.take(who, axis=0)
            closest = np.minimum(np.maximum(at, low.take(cell, axis=0)), high.take(cell, axis=0))
            reached = power_sum(at - closest, self.power) <= radius[who] * (1 + 1e-9)
            who, cell = who[reached], cell[reached]
        slots = self.leaves.take(cell, axis=0).ravel()
        real = slots < len(self.rows)
        return who.repeat(self.leaves.shape[1])[real], slots[real]
