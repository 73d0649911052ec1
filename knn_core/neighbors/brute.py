"""Brute force: compare each query with every row.

A quick pass in float32 rules out the rows that cannot be among the k nearest, even allowing for
its rounding. The few that remain are measured exactly.
"""

import numpy as np

from knn_core.common import Array, blocks
from knn_core.neighbors.metrics import pair_sums, power_sum
from knn_core.neighbors.select import CACHE_CELLS, Neighbors, first_k, gather, kth_bound, within

TABLE_CELLS = 1 << 24  # the most (query, row) scores held at once


class BruteForce:
    def __init__(self, rows: Array, power: int) -> None:
        self.rows, self.power = rows, power
        count, width = rows.shape
        # Centred and scaled, the values fit float32 however far from the origin they lie.
        self.centre = np.median(rows[:: max(1, count // 64)].astype(float), axis=0)
        reach = np.maximum(rows.max(axis=0) - self.centre, self.centre - rows.min(axis=0))
        self.scale = float(reach.max()) or 1.0
        self.table = np.empty((count, width + 1), dtype=np.float32)  # each row x, then |x|²
        for block in blocks(count, CACHE_CELLS // 8 // width):
            small = self._shrink(rows[block])
            self.table[block, :-1], self.table[block, -1] = small, power_sum(small, 2)

    def search(self, queries: Array, k: int) -> Neighbors:
        count, width = self.rows.shape
        # A wide matrix product pays off with many queries at once; a narrow one within the cache.
        size = max(CACHE_CELLS // count, min(4 * width, TABLE_CELLS // count))
        size = size if self.power == 2 else min(128, TABLE_CELLS // count)

        def find(block: slice) -> Neighbors:
            with np.errstate(over="ignore", invalid="ignore"):  # an overflow only rules out less
                return self._search(queries[block], k)

        return gather(len(queries), k, size, find, threads=self.power == 1)

    def _search(self, queries: Array, k: int) -> Neighbors:
        small = self._shrink(queries)
        sizes = power_sum(small, self.power)
        scores, offsets = self._squares(small) if self.power == 2 else self._absolutes(small)
        rounding = (queries.shape[1] + 8) * np.finfo(np.float32).eps

        def finish(block: slice) -> Neighbors:
            bound = kth_bound(scores[block], k)
            # Rounding grows with the size of the query and of the row, and a near row is no
            # larger than the query plus its distance.
            bound += rounding * (8 * sizes[block] + 2 * np.abs(bound + offsets[block])) + 1e-30
            pairs = within(scores[block], bound)
            return first_k(*pairs, pair_sums(queries[block], self.rows, pairs, self.power), k)

        return gather(len(queries), k, 4 * CACHE_CELLS // len(self.rows), finish)

    def _shrink(self, rows: Array) -> Array:
        centred = rows - self.centre
        centred /= self.scale
        return centred.astype(np.float32)

    def _squares(self, small: Array) -> tuple[Array, Array]:
        """|q - x|² = (|x|² - 2 q·x) + |q|²: one matrix product, and an offset for each query."""
        ones = np.ones((len(small), 1), dtype=np.float32)
        return np.hstack([-2 * small, ones]) @ self.table.T, power_sum(small, 2)

    def _absolutes(self, small: Array) -> tuple[Array, Array]:
        """Σ|q - x| is no matrix product. SciPy sums it in one pass; NumPy would need three."""
        from scipy.spatial.distance import cdist  # slow to import, and only this metric needs it

        scores = np.empty((len(small), len(self.rows)), dtype=np.float32)
        for block in blocks(len(self.rows), CACHE_CELLS // 16 // small.shape[1]):
            scores[:, block] = cdist(small, self.table[block, :-1], "cityblock")
        return scores, np.zeros(len(small))
