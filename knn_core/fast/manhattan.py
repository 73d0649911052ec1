"""Manhattan distance, with a quick pass in 16-bit integers, of which a processor adds many at once.

Clipping a value can only shorten a distance, and rounding changes it by at most a step a feature.
So a row that is too far even allowing for those steps cannot be among the k nearest.
"""

import numpy as np

from knn_core.common import Array, Neighbors, blocks
from knn_core.fast.options import Options
from knn_core.fast.scan import DirectScan
from knn_core.fast.select import CACHE_CELLS, Shortlist, take_k_of_pairs

MOST_FEATURES = 200  # with more, each gets too few steps to rule a row out
SAMPLED, CLIPPED = 256, 0.01  # rows, to find each feature's range by; and the share at each end
CROWDED = 0.05  # if more than this share of the rows remain, measuring them all is quicker


class ManhattanScan(DirectScan):
    def __init__(self, rows: Array, p: float, options: Options) -> None:
        super().__init__(rows, p, options)
        count, width = rows.shape
        sample = rows[:: max(1, count // SAMPLED)].astype(float)
        self.low, self.high = np.quantile(sample, [CLIPPED, 1 - CLIPPED], axis=0)
        self.step = np.sum(self.high - self.low) / (np.iinfo(np.int16).max - width) or 1.0
        self.parts = [
            (block, np.ascontiguousarray(self._in_steps(rows[block]).T))
            for block in blocks(count, CACHE_CELLS // 2 // width)
        ]

    def _search(self, queries: Array, k: int) -> Neighbors:
        rounded = self._in_steps(queries)
        scores = np.empty((len(queries), len(self.rows)), dtype=np.int16)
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
                return super()._search(queries, k)
            found = take_k_of_pairs(queries, self.rows, pairs, k, p=1)
            bound = found.distances[:, -1] / self.step + queries.shape[1] + 1
        return found

    def _in_steps(self, rows: Array) -> Array:
        return np.rint((rows.clip(self.low, self.high) - self.low) / self.step).astype(np.int16)
