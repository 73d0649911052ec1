"""The one neighbour selection. Every kind of search ends here."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from knn_core.common import Array, blocks

CACHE_CELLS = 1 << 19  # this many numbers stay in the processor's cache


class Neighbors(NamedTuple):
    """Two (queries, k) arrays, nearest first."""

    distances: Array
    indices: Array

    def first(self, k: int) -> "Neighbors":
        return Neighbors(self.distances[:, :k], self.indices[:, :k])


def gather(
    count: int, k: int, size: int, find: Callable[[slice], Neighbors], threads: bool = False
) -> Neighbors:
    """Call `find` on `count` queries, `size` at a time, and stack the answers.

    `threads` is for work without matrix products, which use every core by themselves.
    """
    found = Neighbors(np.empty((count, k)), np.empty((count, k), dtype=np.intp))

    def fill(block: slice) -> None:
        found.distances[block], found.indices[block] = find(block)

    if threads and count > size:
        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            list(pool.map(fill, blocks(count, size)))
    else:
        list(map(fill, blocks(count, size)))
    return found


def kth_bound(scores: Array, k: int) -> Array:
    """For each row, a value that at least k scores reach, and few more than k.

    Deal a row into piles and take each pile's minimum. Those are scores of different columns,
    so the k-th smallest of them is at least the row's k-th smallest. No full sort is needed.
    """
    count, width = scores.shape
    depth = max(1, width // max(16 * k, 4 * int(width**0.5)))
    piles = width // depth
    minima = scores[:, : depth * piles].reshape(count, depth, piles).min(axis=1)
    return np.partition(minima, k - 1, axis=1)[:, k - 1]


def within(scores: Array, bound: Array) -> tuple[Array, Array]:
    """Row and column of each score not above its row's bound. NaN rules nothing out."""
    beyond = scores > bound[:, None]
    return np.divmod(np.flatnonzero(np.logical_not(beyond, out=beyond)), scores.shape[1])


def first_k(queries: Array, indices: Array, distances: Array, k: int) -> Neighbors:
    """Each query's k nearest candidates; equal distances go to the smaller index.

    The three arrays list candidate pairs, at least k a query, sorted by query and then index.
    """
    counts = np.bincount(queries)
    starts = np.cumsum(counts) - counts
    table = np.full((len(counts), counts.max()), np.inf)
    table[queries, np.arange(len(queries)) - starts[queries]] = distances
    chosen = starts[:, None] + np.argsort(table, axis=1, kind="stable")[:, :k]
    return Neighbors(distances[chosen], indices[chosen])


def nearest(distances: Array, k: int) -> Neighbors:
    """The k smallest entries in each row of a (queries, rows) table of exact distances."""
    queries, indices = within(distances, kth_bound(distances, k))
    return first_k(queries, indices, distances[queries, indices], k)


def without_self(found: Neighbors, own: Array) -> Neighbors:
    """From k + 1 neighbours of the training rows `own`, the k that are other rows."""
    keep = found.indices != own[:, None]
    keep[keep.all(axis=1), -1] = False  # duplicates of the row crowded it out
    return Neighbors(*(part[keep].reshape(len(own), -1) for part in found))
