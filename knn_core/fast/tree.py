"""For few features: SciPy's KD tree names the candidates, and `knn.measure` settles their ties.

methods/kd_tree.py shows how such a tree works.
"""

from functools import partial

import numpy as np

from knn_core import knn
from knn_core.common import Array, Neighbors
from knn_core.fast.options import Options
from knn_core.fast.select import CACHE_CELLS, ROUNDING, take_k_of_pairs
from knn_core.fast.threads import in_blocks

MANY_QUERIES = 200  # fewer repay neither building a tree nor starting threads
FEW_FEATURES = 5
ROWS_AT_FEW_FEATURES = 8000  # each further feature doubles the rows that a tree needs to win
LARGEST_WHOLE = 1 << 20  # sums of such squares are exact, and have distinct roots


def pays(rows: Array, queries: Array, p: float) -> bool:
    count, width = rows.shape
    enough_rows = width <= FEW_FEATURES or count >= ROWS_AT_FEW_FEATURES << (width - FEW_FEATURES)
    return p >= 1 and enough_rows and len(queries) >= MANY_QUERIES


class Tree:
    def __init__(self, rows: Array, p: float, options: Options) -> None:
        from scipy.spatial import KDTree  # slow to import, and seldom needed

        self.rows, self.p, self.options = rows, p, options
        self.tree = KDTree(rows, options.leaf_size, compact_nodes=False, balanced_tree=False)

    def search(self, queries: Array, k: int, spare: int = 1) -> Neighbors:
        """The tree breaks ties in its own way, so it is asked for `spare` more than k."""
        size = CACHE_CELLS // (k + spare)
        return in_blocks(partial(self._search, spare=spare), queries, k, size)

    def _search(self, queries: Array, k: int, spare: int) -> Neighbors:
        asked = min(k + spare, len(self.rows))
        threads = self.options.threads if len(queries) >= MANY_QUERIES else 1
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
            found.put(tied, take_k_of_pairs(queries[tied], self.rows, pairs, k, self.p))
        if unfinished.any():
            found.put(unfinished, self.search(queries[unfinished], k, 2 * spare + k))
        return found


class WholeNumberTree:
    """Whole numbers tie so often that it pays to let the tree itself prefer the earlier row.

    An extra feature grows with a row's place. It adds less than 1 to distance to the power p, which
    is a whole number, and so it reorders nothing but ties.
    """

    def __init__(self, rows: Array, p: float, options: Options) -> None:
        extra = np.linspace(0, 1 / 2, len(rows)) ** (1 / p)
        self.rows, self.tree = rows, Tree(np.c_[rows, extra], p, options)

    def search(self, queries: Array, k: int) -> Neighbors:
        _, indices = self.tree.search(np.c_[queries, np.zeros(len(queries))], k)
        nearest = self.rows.take(indices, axis=0)
        return Neighbors(knn.measure(queries[:, None], nearest, self.tree.p), indices)


def are_whole(rows: Array) -> bool:
    values = rows.astype(float, copy=False)
    return bool((values == values.round()).all() and np.abs(values).max(initial=0) <= LARGEST_WHOLE)


def _as_near(farther: Array, nearer: Array) -> Array:
    return farther <= nearer * (1 + ROUNDING)
