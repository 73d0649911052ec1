"""Sort the rows once. That settles every tie in advance, and puts copies of a row side by side."""

from typing import Any

import numpy as np

from knn_core.checks import is_sparse
from knn_core.common import Array, Neighbors, blocks
from knn_core.fast import sparse
from knn_core.fast.select import CACHE_CELLS
from knn_core.fast.threads import Search, for_each

FEW_COLUMNS = 8  # up to here, sorting column by column is quicker than comparing whole rows


def sort_rows(rows: Any, labels: Array) -> tuple[Array, Array]:
    """Order rows as a dictionary orders words, and identical rows by their labels.

    Also gives the places, in that order, at which each distinct row first stands.
    """
    if not is_sparse(rows) and rows.dtype != bool:
        order = np.argsort(rows[:, 0])
        if np.diff(rows[:, 0][order]).all():  # measurements seldom repeat, so one column may do
            return order, np.arange(len(order))
    ranks = [_ranks(key) for key in _sort_keys(rows)]
    order = np.lexsort([_narrowest(labels), *reversed(ranks)])  # the last of these counts most
    differs = np.any([np.diff(rank[order]) for rank in ranks], axis=0)
    return order, np.flatnonzero(np.append(True, differs))


def copy_in_order(rows: Any, order: Array, threads: int) -> Any:
    """`rows[order]`. Filling fresh memory is most of the time that `fit` takes, so threads help."""
    if is_sparse(rows):
        return rows[order]
    copy = np.empty(rows.shape, rows.dtype)

    def fill(block: slice) -> None:
        copy[block] = rows.take(order[block], axis=0)

    for_each(fill, blocks(len(rows), CACHE_CELLS // rows.shape[1]), threads)
    return copy


def in_proportion(order: Array, firsts: Array, labels: Array) -> Array:
    """Deal each row's copies so that any first few have about the right share of each label.

    Of a label's c copies, the j-th stands at the share (j + ½) / c of the way through them all.
    """
    if len(firsts) == len(order):
        return order
    places = np.arange(len(order))
    distinct_row = firsts.searchsorted(places, side="right")
    # A run is the copies of one row that have one label.
    changes = (np.diff(distinct_row) != 0) | (np.diff(labels[order]) != 0)
    starts = np.flatnonzero(np.append(True, changes))
    lengths = np.diff(starts, append=len(order))
    shares = (places - starts.repeat(lengths) + 1 / 2) / lengths.repeat(lengths)
    return order[np.lexsort([shares, distinct_row])]


def with_copies(search: Search, queries: Any, k: int, firsts: Array, count: int) -> Neighbors:
    """The k nearest of `count` sorted rows, from a `search` of the distinct ones at `firsts`."""
    copies = np.diff(firsts, append=count)
    enough = int(np.searchsorted(np.cumsum(np.sort(copies)), k)) + 1  # any this many hold k rows
    distances, distinct = search(queries, enough)
    # Each distinct neighbour in turn fills as many of the k places as it has copies.
    filled = np.minimum(np.cumsum(copies[distinct], axis=1), k)
    taken = np.diff(filled, axis=1, prepend=0)
    starts = firsts[distinct] - (filled - taken)
    return Neighbors(
        np.repeat(distances, taken.ravel()).reshape(-1, k),
        np.repeat(starts, taken.ravel()).reshape(-1, k) + np.arange(k),
    )


def _sort_keys(rows: Any) -> list[Array]:
    """Columns by which the rows sort as they would by their values."""
    if is_sparse(rows):
        return [sparse.sort_keys(rows)]
    if rows.dtype == bool:
        return [_as_words(np.packbits(rows, axis=1))]
    return list(rows.T) if rows.shape[1] <= FEW_COLUMNS else [_as_words(_sortable(rows))]


def _ranks(values: Array) -> Array:
    _, ranks = np.unique(values, return_inverse=True)
    return _narrowest(ranks)


def _narrowest(numbers: Array) -> Array:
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
