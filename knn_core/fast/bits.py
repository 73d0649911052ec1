"""Brute force for rows of 0s and 1s, where a distance follows from the count of differing bits."""

import math
from typing import Any

import numpy as np

from knn_core.checks import is_sparse
from knn_core.common import Array, Neighbors
from knn_core.fast.scan import Scan
from knn_core.fast.select import CACHE_CELLS, nearest
from knn_core.fast.threads import in_blocks

COUNT_BITS = 12  # float32 holds whole numbers of 24 bits exactly: room for two counts
COUNT_LIMIT = 1 << COUNT_BITS
FEW_QUERIES = 16  # below this, a matrix product does not pay for its set-up


def compact(rows: Any) -> Any:
    """The rows as booleans if they hold only 0 and 1, and else as they are."""
    if is_sparse(rows) or rows.dtype == bool or not ((rows[:1] == 0) | (rows[:1] == 1)).all():
        return rows
    ones = rows == 1
    return ones if np.count_nonzero(ones) + np.count_nonzero(rows == 0) == rows.size else rows


def can_count(rows: Array, queries: Array, p: float) -> bool:
    fits = rows.dtype == bool and rows.shape[1] < COUNT_LIMIT and p < np.inf
    return fits and compact(queries).dtype == bool


class XorScan(Scan):
    """For a few queries: compare 64 bits at a time."""

    def prepare(self) -> None:
        self.words = np.ascontiguousarray(_pack(self.rows).T)

    def search_block(self, queries: Array, k: int) -> Neighbors:
        counts = [
            np.bitwise_count(self.words ^ words[:, None]).sum(axis=0, dtype=np.uint16)
            for words in _pack(queries.astype(bool))
        ]
        return _as_distances(nearest(np.array(counts), k), self.p)


class BitProductScan(Scan):
    """For many queries: differing bits = (1 - 2q)·x + Σq, which is a matrix product.

    It takes half the multiplying if two rows share one: row i of the first half, plus COUNT_LIMIT
    times row i of the second.
    """

    block_size = 256

    def prepare(self) -> None:
        self.used = np.flatnonzero(self.rows.any(axis=0))  # a column of zeros adds nothing
        first, second = np.array_split(self.rows.take(self.used, axis=1), 2)
        self.table = np.zeros(first.shape, dtype=np.float32)
        np.multiply(second, np.float32(COUNT_LIMIT), out=self.table[: len(second)])
        self.table += first

    def search_block(self, queries: Array, k: int) -> Neighbors:
        signs = 1 - 2 * queries.take(self.used, axis=1).astype(np.int8)
        products = signs.astype(np.float32) @ self.table.T
        products += queries.sum(axis=1, dtype=np.float32, keepdims=True) * (1 + COUNT_LIMIT)
        found = in_blocks(self._nearest, products, k, CACHE_CELLS // self.count)
        return _as_distances(found, self.p)

    def _nearest(self, products: Array, k: int) -> Neighbors:
        both, half = products.astype(np.int32), len(self.table)
        counts = np.empty((len(both), self.count), dtype=np.int16)
        counts[:, :half] = both & (COUNT_LIMIT - 1)
        counts[:, half:] = both[:, : self.count - half] >> COUNT_BITS
        return nearest(counts, k)


def _as_distances(found: Neighbors, p: float) -> Neighbors:
    counts = found.distances.astype(float)
    return Neighbors(counts ** (1 / p) if p else counts, found.indices)


def _pack(bits: Array) -> Array:
    """(rows, bits) booleans as (rows, words) of 64 bits."""
    octets = np.packbits(bits, axis=1)
    words = np.zeros((len(bits), math.ceil(bits.shape[1] / 64)), dtype=np.uint64)
    words.view(np.uint8)[:, : octets.shape[1]] = octets
    return words
