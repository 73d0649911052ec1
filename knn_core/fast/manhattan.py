"""Manhattan distance, with a quick pass in 16-bit integers, of which a processor adds many at once.

Clipping a value can only shorten a distance, and rounding changes it by at most a step a feature.
So a row that is too far even allowing for those steps cannot be among the k nearest.
"""

import numpy as np

from knn_core.common import Array, Neighbors, blocks
from knn_core.fast.scan import Scan
from knn_core.fast.select import CACHE_CELLS, Shortlist, take_k_of_pairs

MOST_FEATURES = 200  # with more, each gets too few steps to rule a row out
CLIPPED = 0.01  # the share of the values at each end of a feature's range
CROWDED = 0.05  # if more than this share of the rows remain, measuring them all is quicker


class ManhattanScan(Scan):
    def prepare(self) -> None:
        self.low, self.high = np.quantile(self.sample(), [CLIPPED, 1 - CLIPPED], axis=0)
        self.step = np.sum(self.high - self.low) / (np.iinfo(np.int16).max - self.width) or 1.0
        self.parts = [
            (block, np.ascontiguousarray(self._in_steps(self.rows[block]).T))
            for block in blocks(self.count, CACHE_CELLS // 2 // self.width)
        ]

    def search_block(self, queries: Array, k: int) -> Neighbors:
        rounded = self._in_steps(queries)
        scores = np.empty((len(queries), self.count), dtype=np.int16)
        for block, columns in self.parts:
            gaps = np.empty_like(columns)
            for query, score in zip(rounded, scores[:, block], strict=True):
                np.subtract(columns, query[:, None], out=gaps)
                np.abs(gaps, out=gaps).sum(axis=0, dtype=np.int16, out=score)

        shortlist = Shortlist(scores, k)
        bound = shortlist.bound  # first some k rows, and then all that could beat them
        for _ in range(2):
            pairs = shortlist.within(bound)
            if len(pairs[0]) > CROWDED * scores.size:
                return super().search_block(queries, k)
            found = take_k_of_pairs(queries, self.rows, pairs, k, p=1)
            bound = found.distances[:, -1] / self.step + self.width + 1
        return found

    def _in_steps(self, rows: Array) -> Array:
        return np.rint((rows.clip(self.low, self.high) - self.low) / self.step).astype(np.int16)
