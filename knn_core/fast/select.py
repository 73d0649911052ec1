"""Take the k smallest in each row of a (queries, rows) table, without sorting the table."""

import math

import numpy as np

from knn_core import knn
from knn_core.common import Array, Neighbors, blocks

CACHE_CELLS = 1 << 19  # about this many numbers stay in the processor's cache
SMALL_BLOCK = CACHE_CELLS // 16  # leaves the cache room for a calculation's temporaries
SORTED_CELLS = 4096  # a table this small is quicker to sort than to shortlist
PILES_A_NEIGHBOR, PILES_A_ROOT = 16, 4  # at least: for each of k, and for each of √rows
ROUNDING = 1e-9  # two ways to work out a distance in float64 agree to within this share

Pairs = tuple[Array, Array]  # query numbers and row numbers, sorted by query and then by row


class Shortlist:
    """Deals each query's scores into piles, and notes the lowest of each pile.

    Those are scores of different rows, so the k-th lowest of them is a `bound` that at least k
    scores reach. Only the few piles whose lowest score reaches it need a second look.
    """

    def __init__(self, scores: Array, k: int) -> None:
        count, width = scores.shape
        self.scores = scores
        wanted = max(PILES_A_NEIGHBOR * k, PILES_A_ROOT * math.isqrt(width))
        self.depth = max(1, width // wanted)
        self.piles = width // self.depth
        dealt, rest = np.split(scores, [self.depth * self.piles], axis=1)
        self.lowest = dealt.reshape(count, self.depth, self.piles).min(axis=1)
        with_rest = self.lowest[:, : rest.shape[1]]
        np.minimum(with_rest, rest, out=with_rest)
        self.bound = np.partition(self.lowest, k - 1, axis=1)[:, k - 1]

    def within(self, bound: Array) -> Pairs:
        """Every score that is not above its query's bound. NaN rules nothing out."""
        width = self.scores.shape[1]
        queries, piles = np.divmod(np.flatnonzero(~(self.lowest > bound[:, None])), self.piles)
        rows = piles[:, None] + np.arange(0, width, self.piles)
        cells = rows + width * queries[:, None]
        beyond = self.scores.take(cells, mode="clip") > bound[queries, None]
        return np.divmod(np.sort(cells[(rows < width) & ~beyond]), width)


def first_k(pairs: Pairs, distances: Array, k: int) -> Neighbors:
    """Each query's k nearest among its pairs. Of equally distant rows, the earlier comes first."""
    queries, rows = pairs
    counts = np.bincount(queries)
    starts = np.cumsum(counts) - counts
    table = np.full((len(counts), counts.max()), np.inf)
    table[queries, np.arange(len(queries)) - starts[queries]] = distances
    chosen = starts[:, None] + np.argsort(table, axis=1, kind="stable")[:, :k]
    return Neighbors(distances[chosen], rows[chosen])


def take_k_of_pairs(queries: Array, rows: Array, pairs: Pairs, k: int, p: float) -> Neighbors:
    """Measure the pairs exactly, and keep each query's k nearest."""
    distances = np.empty(len(pairs[0]))
    for block in blocks(len(distances), SMALL_BLOCK // rows.shape[1]):
        asking, asked = queries.take(pairs[0][block], axis=0), rows.take(pairs[1][block], axis=0)
        distances[block] = knn.measure(asking, asked, p)
    return first_k(pairs, distances, k)


def nearest(distances: Array, k: int) -> Neighbors:
    """The k smallest in each row of a table of exact distances."""
    if distances.size <= SORTED_CELLS:
        order = np.argsort(distances, axis=1, kind="stable")[:, :k]
        return Neighbors(np.take_along_axis(distances, order, axis=1), order)
    shortlist = Shortlist(distances, k)
    pairs = shortlist.within(shortlist.bound)
    return first_k(pairs, distances[pairs], k)
