"""A KD tree: halve the rows again and again, then skip the cells that are too far away.

The tree is complete, so it needs no pointers: cell c of one level has the cells 2c and 2c + 1 of
the next as its halves. All queries walk down together, a level at a time.
"""

import numpy as np

from knn_core.common import Array
from knn_core.neighbors.metrics import pair_sums, power_sum
from knn_core.neighbors.select import Neighbors, first_k, gather

PAIR_CELLS = 1 << 21  # about the most (query, row) pairs held at once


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
        self.filled = (self.leaves < count).sum(axis=1)
        cells = points.reshape(len(points), *self.leaves.shape)
        low, high = cells.min(axis=2).T.copy(), cells.max(axis=2).T.copy()
        self.boxes = [(low, high)]  # for each level: the corners of each cell's rows
        while len(low) > 1:
            low, high = np.minimum(low[::2], low[1::2]), np.maximum(high[::2], high[1::2])
            self.boxes.insert(0, (low, high))

    def search(self, queries: Array, k: int) -> Neighbors:
        def find(block: slice) -> Neighbors:
            return self._search(queries[block], k)

        size = min(2048, PAIR_CELLS // (8 * k + self.leaves.shape[1]))
        return gather(len(queries), k, size, find, threads=True)

    def visited(self, query: Array, k: int) -> Array:
        """The rows that the search for one query measures."""
        own = self._own_cell(query[None], k)
        opened = self._leaves_within(query[None], self._radius(query[None], own, k))
        assert opened is not None
        slots = np.union1d(own, self.leaves[opened[1]])
        return slots[slots < len(self.rows)]

    def _search(self, queries: Array, k: int) -> Neighbors:
        radius = self._radius(queries, self._own_cell(queries, k), k)
        opened = self._leaves_within(queries, radius)
        if opened is None:
            half = (len(queries) + 1) // 2
            return gather(len(queries), k, half, lambda block: self._search(queries[block], k))
        who, rows = opened[0].repeat(self.leaves.shape[1]), self.leaves[opened[1]].ravel()
        sums = pair_sums(queries, self.rows, (who, rows % len(self.rows)), self.power)
        near = np.flatnonzero((sums <= radius[who]) & (rows < len(self.rows)))
        near = near[np.argsort(who[near] * len(self.rows) + rows[near])]
        return first_k(who[near], rows[near], sums[near], k)

    def _own_cell(self, queries: Array, k: int) -> Array:
        """The slots of the smallest cell around each query that holds plenty of rows."""
        filled, level = self.filled, len(self.splits)
        while level and filled.min() < 2 * k:
            level, filled = level - 1, filled[::2] + filled[1::2]
        each = np.arange(len(queries))
        cell = np.zeros(len(queries), dtype=np.intp)
        for feature, value in self.splits[:level]:
            cell = 2 * cell + (queries[each, feature[cell]] >= value[cell])
        return self.leaves.reshape(1 << level, -1)[cell]

    def _radius(self, queries: Array, slots: Array, k: int) -> Array:
        """The k-th distance among those slots. The true k-th is no larger."""
        pairs = np.arange(len(queries)).repeat(slots.shape[1]), slots.ravel() % len(self.rows)
        sums = pair_sums(queries, self.rows, pairs, self.power).reshape(slots.shape)
        sums[slots >= len(self.rows)] = np.inf
        return np.partition(sums, k - 1, axis=1)[:, k - 1]

    def _leaves_within(self, queries: Array, radius: Array) -> tuple[Array, Array] | None:
        """(query, leaf) pairs; or None if there are too many, and fewer queries would do."""
        who = np.arange(len(queries))
        cell = np.zeros(len(queries), dtype=np.intp)
        for low, high in self.boxes[1:]:
            who, cell = who.repeat(2), 2 * cell.repeat(2)
            cell[1::2] += 1
            at = queries.take(who, axis=0)
            closest = np.minimum(np.maximum(at, low.take(cell, axis=0)), high.take(cell, axis=0))
            gaps = power_sum(at - closest, self.power)
            reached = np.flatnonzero(gaps <= radius[who] * (1 + 1e-9))
            who, cell = who[reached], cell[reached]
            if len(queries) > 1 and len(who) * max(at.shape[1], self.leaves.shape[1]) > PAIR_CELLS:
                return None
        return who, cell
