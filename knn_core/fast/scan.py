"""Brute force in two passes.

A quick pass rules out the rows that cannot be among the k nearest, even allowing for its rounding.
`knn.measure` then measures the few that remain.
"""

import numpy as np

from knn_core.common import Array, Neighbors, blocks
from knn_core.fast.options import Options
from knn_core.fast.select import (
    CACHE_CELLS,
    ROUNDING,
    SMALL_BLOCK,
    TABLE_CELLS,
    Shortlist,
    in_blocks,
    take_k_of_pairs,
)

PRODUCT_QUERIES = 200  # a matrix product reaches full speed with about this many at once
DIRECT_QUERIES = 64  # few enough to share out evenly among the threads
SAMPLED = 64  # rows, to find a centre by
UNDERFLOW = 1e-30  # float32 cannot be trusted with smaller squares


class ProductScan:
    """For Euclidean distance. |q - x|² = |q|² - 2 q·x + |x|², and q·x is one matrix product."""

    def __init__(self, rows: Array, _p: float, _options: Options) -> None:
        self.rows = rows
        count, width = rows.shape
        # Centred and scaled, the values fit float32 however far from the origin they lie.
        self.centre = np.median(rows[:: max(1, count // SAMPLED)].astype(float), axis=0)
        self.scale = float(rows.max()) - float(rows.min()) or 1.0
        self.table = np.empty((count, width + 1), dtype=np.float32)  # each row x, then |x|²
        for block in blocks(count, SMALL_BLOCK // width):
            self.table[block] = self._with_squares(rows[block])

    def search(self, queries: Array, k: int) -> Neighbors:
        count, width = self.rows.shape
        size = max(CACHE_CELLS // count, PRODUCT_QUERIES + width // 4)  # wider ones take more
        size = min(size, TABLE_CELLS // count)
        with np.errstate(over="ignore", invalid="ignore"):  # an overflow only rules out less
            return in_blocks(lambda some: self._search(some, k), queries, k, size)

    def _search(self, queries: Array, k: int) -> Neighbors:
        factors = self._with_squares(queries)
        squares = factors[:, -1].copy()
        factors *= -2
        factors[:, -1] = 1
        shortlist = Shortlist(factors @ self.table.T, k)  # |q|² is the same for all of a query's
        # Rounding grows with the size of the query and of the row, and a near row is no larger
        # than the query plus its distance.
        rounding = (queries.shape[1] + 8) * np.finfo(np.float32).eps
        slack = rounding * (8 * squares + 2 * np.abs(shortlist.bound + squares)) + UNDERFLOW
        pairs = shortlist.within(shortlist.bound + slack)
        return take_k_of_pairs(queries, self.rows, pairs, k, p=2)

    def _with_squares(self, rows: Array) -> Array:
        table = np.empty((len(rows), rows.shape[1] + 1), dtype=np.float32)
        small = table[:, :-1]
        np.multiply(rows - self.centre, 1 / self.scale, out=small)
        table[:, -1] = np.vecdot(small, small)
        return table


class DirectScan:
    """For any other power p, which no matrix product gives. SciPy's compiled loops measure it."""

    def __init__(self, rows: Array, p: float, options: Options) -> None:
        self.rows, self.p, self.threads = rows, p, options.threads

    def search(self, queries: Array, k: int) -> Neighbors:
        size = min(DIRECT_QUERIES, TABLE_CELLS // len(self.rows))
        return in_blocks(lambda some: self._search(some, k), queries, k, size, self.threads)

    def _search(self, queries: Array, k: int) -> Neighbors:
        from scipy.spatial.distance import cdist  # slow to import, and seldom needed

        how = {"metric": "minkowski", "p": self.p} if self.p else {"metric": "hamming"}
        queries = queries.astype(float)
        scores = np.empty((len(queries), len(self.rows)))
        for block in blocks(len(self.rows), SMALL_BLOCK // queries.shape[1]):
            scores[:, block] = cdist(queries, self.rows[block].astype(float, copy=False), **how)
        shortlist = Shortlist(scores, k)
        pairs = shortlist.within(shortlist.bound * (1 + ROUNDING))
        return take_k_of_pairs(queries, self.rows, pairs, k, self.p)
