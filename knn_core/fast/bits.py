"""Brute force for rows of 0s and 1s, where a distance follows from the count of differing bits."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from knn_core.checks import is_sparse
from knn_core.common import Array, Neighbors
from knn_core.fast.options import Options
from knn_core.fast.select import CACHE_CELLS, TABLE_CELLS, in_blocks, nearest

COUNT_BITS = 12  # float32 holds whole numbers of 24 bits exactly: room for two counts
COUNT_LIMIT = 1 << COUNT_BITS
FEW_QUERIES = 16  # below this, a matrix product does not pay for its set-up
LEAST_BLOCK, BLOCK_SHARE = 128, 1 / 16  # queries at once; with few rows, small blocks reuse memory


def compact(rows: Any) -> Any:
    """The rows as booleans if they hold only 0 and 1, and else as they are."""
    if is_sparse(rows) or rows.dtype == bool or not ((rows[:1] == 0) | (rows[:1] == 1)).all():
        return rows
    ones = rows == 1
    return ones if np.count_nonzero(ones) + np.count_nonzero(rows == 0) == rows.size else rows


def can_count(rows: Array, queries: Array, p: float) -> bool:
    fits = rows.dtype == bool and rows.shape[1] < COUNT_LIMIT and p < np.inf
    return fits and compact(queries).dtype == bool


class BitScan:
    def __init__(self, rows: Array, p: float, _options: Options) -> None:
        self.rows, self.root = rows, 1 / p if p else 1
        self.used = np.flatnonzero(rows.any(axis=0))  # a column of zeros adds nothing to a product

    def search(self, queries: Array, k: int) -> Neighbors:
        find = self._by_xor if len(queries) < FEW_QUERIES else self._by_product
        count = len(self.rows)
        size = min(max(LEAST_BLOCK, int(BLOCK_SHARE * count)), 2 * TABLE_CELLS // count)
        bits = queries.astype(bool, copy=False)
        counts, indices = in_blocks(lambda some: find(some, k), bits, k, size)
        return Neighbors(counts**self.root, indices)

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
        products += queries.sum(axis=1, dtype=np.float32, keepdims=True) * (1 + COUNT_LIMIT)
        half = len(self._pairs)

        def unpack(some: Array) -> Neighbors:
            both = some.astype(np.int32)
            counts = np.empty((len(both), len(self.rows)), dtype=np.int16)
            counts[:, :half] = both & (COUNT_LIMIT - 1)
            counts[:, half:] = both[:, : len(self.rows) - half] >> COUNT_BITS
            return nearest(counts, k)

        return in_blocks(unpack, products, k, CACHE_CELLS // len(self.rows))

    @cached_property
    def _words(self) -> Array:
        return np.ascontiguousarray(_pack(self.rows).T)

    @cached_property
    def _pairs(self) -> Array:
        """Row i of the first half plus 4096 times row i of the second: half the multiplying."""
        rows = self.rows.take(self.used, axis=1)
        half = (len(rows) + 1) // 2
        pairs = np.zeros((half, len(self.used)), dtype=np.float32)
        np.multiply(rows[half:], np.float32(COUNT_LIMIT), out=pairs[: len(rows) - half])
        pairs += rows[:half]
        return pairs


def _pack(bits: Array) -> Array:
    """(rows, bits) booleans as (rows, words) of 64 bits."""
    octets = np.packbits(bits, axis=1)
    words = np.zeros((len(bits), math.ceil(bits.shape[1] / 64)), dtype=np.uint64)
    words.view(np.uint8)[:, : octets.shape[1]] = octets
    return words
