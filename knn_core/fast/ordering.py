"""Sort the rows once. That settles every tie in advance, and puts copies of a row side by side."""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_core.checks import is_sparse
from knn_core.common import Array, Neighbors
from knn_core.fast import sparse

FEW_COLUMNS = 8  # up to here, sorting column by column is quicker than comparing whole rows

Search = Callable[[Any, int], Neighbors]  # from queries and k


def sort_rows(rows: Any, labels: Array) -> tuple[Array, Array]:
    """Order rows as a dictionary orders words, and identical rows by their labels.

    Also gives the places, in that order, at which each distinct row first stands.
    """
    if is_sparse(rows):
        columns = [sparse.sort_keys(rows)]
    elif rows.dtype == bool:
        columns = [_as_words(np.packbits(rows, axis=1))]
    else:
        order = np.argsort(rows[:, 0])
        if np.diff(rows[:, 0][order]).all():  # measurements seldom repeat
            return order, np.arange(len(order))
        columns = list(rows.T) if rows.shape[1] <= FEW_COLUMNS else [_as_words(_sortable(rows))]
    keys = [_small(np.unique(column, return_inverse=True)[1]) for column in columns]
    order = np.lexsort([_small(labels), *reversed(keys)])
    is_new = np.any([np.diff(key[order]) for key in keys], axis=0)
    return order, np.flatnonzero(np.r_[True, is_new])


def in_proportion(order: Array, firsts: Array, labels: Array) -> Array:
    """Deal each row's copies so that any first few have about the right share of each label.

    Of a label's c copies, the j-th stands at the share (j + ½) / c of the way through them all.
    """
    if len(firsts) == len(order):
        return order
    places = np.arange(len(order))
    row = firsts.searchsorted(places, side="right")
    starts = np.flatnonzero(np.r_[True, (np.diff(row) != 0) | (np.diff(labels[order]) != 0)])
    counts = np.diff(starts, append=len(order))
    shares = (places - starts.repeat(counts) + 1 / 2) / counts.repeat(counts)
    return order[np.lexsort([shares, row])]


def with_copies(search: Search, queries: Any, k: int, firsts: Array, count: int) -> Neighbors:
    """The k nearest of `count` sorted rows, from a `search` of the distinct ones at `firsts`."""
    copies = np.diff(firsts, append=count)
    enough = int(np.searchsorted(np.cumsum(np.sort(copies)), k)) + 1  # any this many hold k rows
    distances, distinct = _each_query_once(search, queries, enough)
    filled = np.minimum(np.cumsum(copies[distinct], axis=1), k)
    taken = np.diff(filled, axis=1, prepend=0)
    starts = firsts[distinct] - (filled - taken)
    return Neighbors(
        np.repeat(distances, taken.ravel()).reshape(-1, k),
        np.repeat(starts, taken.ravel()).reshape(-1, k) + np.arange(k),
    )


def _each_query_once(search: Search, queries: Any, k: int) -> Neighbors:
    """Where the rows repeat, the queries usually do too."""
    count, width = queries.shape
    if count < 2 or width > FEW_COLUMNS:
        return search(queries, k)
    order, firsts = sort_rows(queries, np.zeros(count, dtype=int))
    distances, indices = search(queries[order[firsts]], k)
    answer_of = np.empty(count, dtype=np.intp)
    answer_of[order] = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=count))
    return Neighbors(distances[answer_of], indices[answer_of])


def _small(numbers: Array) -> Array:
    """NumPy sorts 8- and 16-bit integers several times faster."""
    return numbers.astype(np.min_scalar_type(numbers.max()))


def _sortable(rows: Array) -> Array:
    """Numbers whose bytes, compared from the first, are in the order of the values."""
    if rows.dtype == np.uint8:
        return rows
    floats = rows + np.float32(0)  # also turns -0.0 into 0.0
    bits = floats.view(f"i{floats.itemsize}")
    np.bitwise_xor(bits, np.iinfo(bits.dtype).max, out=bits, where=bits < 0)  # these run backwards
    bits ^= np.iinfo(bits.dtype).min  # and come before the positive ones
    return bits.astype(bits.dtype.newbyteorder(">"))


def _as_words(rows: Array) -> Array:
    """Each row as one string of bytes."""
    return np.ascontiguousarray(rows).view(f"S{rows.shape[1] * rows.itemsize}").ravel()
