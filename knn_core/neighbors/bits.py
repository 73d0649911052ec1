"""Brute force for rows of 0s and 1s, where a distance is a count of differing bits."""

from functools import cached_property

import numpy as np

from knn_core.common import Array
from knn_core.neighbors.brute import TABLE_CELLS
from knn_core.neighbors.select import CACHE_CELLS, Neighbors, gather, nearest

COUNT_BITS = 12  # float32 holds whole numbers of 24 bits exactly: room for two counts
FEW_QUERIES = 16  # below this, a matrix product does not pay for its set-up


def as_bits(rows: Array) -> Array | None:
    """The rows as booleans if they hold only 0 and 1, and are narrow enough for `BitSearch`."""
    if rows.shape[1] >= 1 << COUNT_BITS or not ((rows[:1] == 0) | (rows[:1] == 1)).all():
        return None
    if rows.dtype == bool:
        return rows
    bits = rows == 1
    return bits if np.count_nonzero(bits) + np.count_nonzero(rows == 0) == rows.size else None


class BitSearch:
    def __init__(self, rows: Array) -> None:
        self.rows = rows
        self.used = np.flatnonzero(rows.any(axis=0))  # a column of zeros adds nothing to a product

    def search(self, queries: Array, k: int) -> Neighbors:
        find = self._by_xor if len(queries) < FEW_QUERIES else self._by_product
        # With few rows, small blocks win: their memory is reused instead of asked for afresh.
        size = min(max(128, len(self.rows) // 16), 2 * TABLE_CELLS // len(self.rows))
        return gather(len(queries), k, size, lambda block: find(queries[block], k))

    def _by_xor(self, queries: Array, k: int) -> Neighbors:
        counts = [
            np.bitwise_count(self._words ^ words[:, None]).sum(axis=0, dtype=np.uint16)
            for words in _pack(queries)
        ]
        return nearest(np.array(counts), k)

    def _by_product(self, queries: Array, k: int) -> Neighbors:
        """Differing bits = (1 - 2q)·x + Σq. Each row of `_pairs` yields two such counts."""
        signs = 1 - 2 * queries.take(self.used, axis=1).view(np.int8)
        products = signs.astype(np.float32) @ self._pairs.T
        ink = queries.sum(axis=1, dtype=np.int32, keepdims=True) * (1 + (1 << COUNT_BITS))
        half = len(self._pairs)

        def unpack(block: slice) -> Neighbors:
            both = products[block].astype(np.int32)
            both += ink[block]
            counts = np.empty((len(both), 2 * half), dtype=np.int32)
            np.bitwise_and(both, (1 << COUNT_BITS) - 1, out=counts[:, :half])
            np.right_shift(both, COUNT_BITS, out=counts[:, half:])
            return nearest(counts[:, : len(self.rows)], k)

        return gather(len(queries), k, CACHE_CELLS // len(self.rows), unpack)

    @cached_property
    def _words(self) -> Array:
        return np.ascontiguousarray(_pack(self.rows).T)

    @cached_property
    def _pairs(self) -> Array:
        """Row i of the first half plus 4096 times row i of the second: half the multiplying."""
        rows = self.rows.take(self.used, axis=1)
        half = (len(rows) + 1) // 2
        pairs = np.zeros((half, len(self.used)), dtype=np.float32)
        np.multiply(rows[half:], np.float32(1 << COUNT_BITS), out=pairs[: len(rows) - half])
        pairs += rows[:half]
        return pairs


def _pack(bits: Array) -> Array:
    """(rows, bits) booleans as (rows, words) of 64 bits."""
    packed = np.zeros((len(bits), -(-bits.shape[1] // 64) * 8), dtype=np.uint8)
    packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
    return packed.view(np.uint64)
