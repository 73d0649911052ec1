"""Wide sparse tables, such as word counts, are searched without filling in their zeros."""

from typing import Any

import numpy as np

from knn_core import limits
from knn_core.checks import is_sparse
from knn_core.common import Array, Neighbors
from knn_core.fast.scan import Scan
from knn_core.fast.select import CACHE_CELLS, ROUNDING, Shortlist, first_k

WIDE = 2048  # features; with fewer, the dense paths are quicker


def dense_unless_wide(rows: Any, metric: str, p: float) -> Any:
    """Only distances that come from a matrix product can stay sparse."""
    if not is_sparse(rows):
        return rows
    by_product = metric in ("euclidean", "l2", "cosine") or (metric == "minkowski" and p == 2)
    return rows if by_product and rows.shape[1] > WIDE else _dense(rows)


def in_form_of(rows: Any, queries: Any) -> Any:
    """The queries, sparse if the rows are and dense if not."""
    if is_sparse(rows):
        return type(rows)(queries, dtype=float)
    return _dense(queries) if is_sparse(queries) else queries


def sort_keys(rows: Any) -> Array:
    """A list for each row, such that the lists are in the dictionary order of the dense rows.

    Against a row that has a zero there, a positive value comes later and a negative one earlier.
    """
    signs = np.sign(rows.data)
    entries = list(map(tuple, np.c_[signs, -signs * rows.indices, rows.data].tolist()))
    keys = np.empty(rows.shape[0], dtype=object)
    for number in range(len(keys)):
        keys[number] = [*entries[rows.indptr[number] : rows.indptr[number + 1]], (0,)]
    return keys


class SparseScan(Scan):
    """The two passes of `EuclideanScan`, in SciPy's sparse arithmetic."""

    def prepare(self) -> None:
        self.columns, self.squares = self.rows.T.tocsr(), squared_lengths(self.rows)
        # A query that shares no feature with the rows ties with them all, and each is measured.
        self.block_size = CACHE_CELLS // self.count

    def search_block(self, queries: Any, k: int) -> Neighbors:
        shortlist = Shortlist(self.squares - 2 * (queries @ self.columns).toarray(), k)
        slack = ROUNDING * (squared_lengths(queries) + np.abs(shortlist.bound))
        pairs = shortlist.within(shortlist.bound + slack)
        return first_k(pairs, np.sqrt(squared_lengths(self.rows[pairs[1]] - queries[pairs[0]])), k)


def squared_lengths(rows: Any) -> Array:
    return np.asarray(rows.power(2).sum(axis=1)).ravel()


def _dense(rows: Any) -> Array:
    cells = rows.shape[0] * rows.shape[1]
    limits.check("X, which must be made dense here", cells, limits.DENSE_CELLS, "values")
    return rows.toarray()
