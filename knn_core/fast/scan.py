"""Brute force in two passes.

A quick pass scores every row, and rules out those that cannot be among the k nearest, even allowing
for its rounding. `knn.measure` then measures the few that remain.
"""

from typing import Any

import numpy as np

from knn_core.common import Array, Neighbors, blocks
from knn_core.fast.options import Options
from knn_core.fast.select import CACHE_CELLS, ROUNDING, SMALL_BLOCK, Shortlist, take_k_of_pairs
from knn_core.fast.threads import for_each, in_blocks

MOST_SCORES = 1 << 24  # that one thread holds at once
SAMPLED = 256  # rows, to find the usual size of the values by
UNDERFLOW = 1e-30  # float32 cannot be trusted with smaller squares


class Scan:
    """For any power p, by SciPy's compiled loops. Subclasses have quicker first passes."""

    block_size = 64  # queries at once: few enough to share out evenly among the threads

    def __init__(self, rows: Any, p: float, options: Options) -> None:
        self.rows, self.p, self.options = rows, p, options
        self.count, self.width = rows.shape
        self.prepare()

    def prepare(self) -> None:
        """Work out, once, whatever the quick pass needs to know of the rows."""

    def search(self, queries: Array, k: int) -> Neighbors:
        size = min(self.block_size, MOST_SCORES // self.count)
        return in_blocks(self.search_block, queries, k, size, self.options.threads)

    def search_block(self, queries: Array, k: int) -> Neighbors:
        from scipy.spatial.distance import cdist  # slow to import, and seldom needed

        how = {"metric": "minkowski", "p": self.p} if self.p else {"metric": "hamming"}
        queries = queries.astype(float)
        scores = np.empty((len(queries), self.count))
        for block in blocks(self.count, SMALL_BLOCK // self.width):
            scores[:, block] = cdist(queries, self.rows[block].astype(float, copy=False), **how)
        shortlist = Shortlist(scores, k)
        pairs = shortlist.within(shortlist.bound * (1 + ROUNDING))
        return take_k_of_pairs(queries, self.rows, pairs, k, self.p)

    def sample(self) -> Array:
        return self.rows[:: max(1, self.count // SAMPLED)].astype(float)


class EuclideanScan(Scan):
    """|q - x|² = |q|² - 2 q·x + |x|², and q·x for all pairs is one matrix product in float32."""

    LEAST_BLOCK, LARGEST_BLOCK = 50, 350
    PART, PART_A_NEIGHBOR = 20_000, 500  # rows scored at once, and at least so many for each of k

    def prepare(self) -> None:
        # Centred and scaled, the values fit float32 however far from the origin they lie.
        sample = self.sample()
        self.centre, self.scale = np.median(sample, axis=0), np.ptp(sample, axis=0).max() or 1.0
        self.table = np.empty((self.count, self.width + 1), dtype=np.float32)

        def fill(block: slice) -> None:
            self.table[block] = self._with_squares(self.rows[block])

        for_each(fill, blocks(self.count, CACHE_CELLS // 4 // self.width), self.options.threads)
        # Scores should stay in the cache, but a wide table is slow to read again for each block.
        wide = np.clip(2 * self.width, self.LEAST_BLOCK, self.LARGEST_BLOCK)
        self.block_size = max(CACHE_CELLS // self.count, wide)

    @np.errstate(over="ignore", invalid="ignore")  # an overflow only rules out less
    def search_block(self, queries: Array, k: int) -> Neighbors:
        factors = self._with_squares(queries)
        squares = factors[:, -1].copy()
        factors *= -2
        factors[:, -1] = 1  # the scores leave out |q|², which is the same for all of a query's
        rounding = (self.width + 8) * np.finfo(np.float32).eps
        parts = max(1, self.count // max(self.PART, self.PART_A_NEIGHBOR * k))
        cells, bound, start = [], np.inf, 0
        for table in np.array_split(self.table, parts):
            shortlist = Shortlist(factors @ table.T, k)
            bound = np.minimum(bound, shortlist.bound)
            # Rounding grows with the size of the query and of the row, and a near row is no larger
            # than the query plus its distance.
            slack = rounding * (8 * squares + 2 * np.abs(bound + squares)) + UNDERFLOW
            asking, asked = shortlist.within(bound + slack)
            cells.append(asking * self.count + start + asked)
            start += len(table)
        pairs = np.divmod(np.sort(np.concatenate(cells)), self.count)
        return take_k_of_pairs(queries, self.rows, pairs, k, p=2)

    @np.errstate(over="ignore", invalid="ignore")
    def _with_squares(self, rows: Array) -> Array:
        """Each row x, centred and scaled, and then |x|²."""
        table = np.empty((len(rows), self.width + 1), dtype=np.float32)
        scaled = table[:, :-1]
        np.multiply(rows - self.centre, 1 / self.scale, out=scaled)
        table[:, -1] = np.vecdot(scaled, scaled)
        return table
