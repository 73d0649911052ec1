"""For few features: SciPy's KD tree names the candidates, and `knn.measure` settles their ties.

methods/kd_tree.py shows how such a tree works.
"""

import numpy as np

from knn_core.common import Array, Neighbors
from knn_core.fast.select import CACHE_CELLS, CORES, ROUNDING, in_blocks, take_k_of_pairs

LEAF_SIZE = 30
MANY_QUERIES = 200  # fewer repay neither building a tree nor starting threads
FEW_FEATURES = 5
ROWS_AT_FEW_FEATURES = 8000  # each further feature doubles the rows that a tree needs to win


def pays(rows: Array, queries: Array) -> bool:
    count, width = rows.shape
    enough_rows = width <= FEW_FEATURES or count >= ROWS_AT_FEW_FEATURES << (width - FEW_FEATURES)
    return enough_rows and len(queries) >= MANY_QUERIES


class Tree:
    def __init__(self, rows: Array, p: float, leaf_size: int, threads: int | None) -> None:
        from scipy.spatial import KDTree  # slow to import, and seldom needed

        self.rows, self.p, self.threads = rows, p, threads or CORES
        self.tree = KDTree(rows, leaf_size, compact_nodes=False, balanced_tree=False)

    def search(self, queries: Array, k: int, spare: int = 1) -> Neighbors:
        """The tree breaks ties in its own way, so it is asked for `spare` more than k."""
        size = CACHE_CELLS // (k + spare)
        return in_blocks(lambda some: self._search(some, k, spare), queries, k, size)

    def _search(self, queries: Array, k: int, spare: int) -> Neighbors:
        asked = min(k + spare, len(self.rows))
        threads = self.threads if len(queries) >= MANY_QUERIES else 1
        distances, indices = self.tree.query(
            queries, range(1, asked + 1), p=self.p, workers=threads
        )
        found = Neighbors(distances, indices).first(k)

        # If the last candidate is as near as the k-th, the tie may go on beyond it.
        unfinished = _as_near(distances[:, -1], distances[:, k - 1]) & (asked < len(self.rows))
        tied = _as_near(distances[:, 1:], distances[:, :-1]).any(axis=1) & ~unfinished
        if tied.any():
            candidates = np.sort(indices[tied], axis=1)
            pairs = np.arange(len(candidates)).repeat(asked), candidates.ravel()
            settled = take_k_of_pairs(queries[tied], self.rows, pairs, k, self.p)
            found.distances[tied], found.indices[tied] = settled
        if unfinished.any():
            again = self.search(queries[unfinished], k, 2 * spare + k)
            found.distances[unfinished], found.indices[unfinished] = again
        return found


def _as_near(farther: Array, nearer: Array) -> Array:
    return farther <= nearer * (1 + ROUNDING)
