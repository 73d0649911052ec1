"""Find a query's nearest training rows, by whichever exact method suits the data."""

from functools import cached_property

import numpy as np

from knn_core.common import Array, InputError
from knn_core.neighbors.bits import BitSearch, as_bits
from knn_core.neighbors.brute import BruteForce
from knn_core.neighbors.checks import check_choice, check_k
from knn_core.neighbors.dann import Dann
from knn_core.neighbors.kd_tree import KDTree
from knn_core.neighbors.metrics import METRICS, Metric, fit_metric, power_sum
from knn_core.neighbors.select import Neighbors, without_self

ALGORITHMS = ("auto", "brute", "kd_tree")


class Search:
    """The rows are kept sorted by content, and every method prefers the earlier of two equally
    distant rows. That is why shuffling the training data changes no answer.

    `codes` stand for the rows' targets, and order identical rows. `metric` is a name, or the
    `Metric` of another search, whose distances are then comparable.
    """

    def __init__(
        self, rows: Array, codes: Array, metric: str | Metric = "euclidean", algorithm: str = "auto"
    ) -> None:
        name = metric.name if isinstance(metric, Metric) else metric
        check_choice("metric", name, (*METRICS, "dann"))
        check_choice("algorithm", algorithm, ALGORITHMS)
        if name == "dann" and algorithm == "kd_tree":
            raise InputError("metric='dann' differs for each query, so 'kd_tree' cannot serve it")
        bits = as_bits(rows)
        rows = rows if bits is None else bits
        self.order = content_order(rows, codes)
        self.rows = rows.take(self.order, axis=0)
        self.algorithm = algorithm
        self.metric = metric if isinstance(metric, Metric) else fit_metric(name, self.rows)
        self.dann = Dann(self.rows, codes[self.order]) if name == "dann" else None
        counts_bits = name in ("euclidean", "manhattan") and algorithm != "kd_tree"
        self.bits = BitSearch(self.rows) if counts_bits and bits is not None else None

    def nearest(self, queries: Array, k: int) -> Neighbors:
        return self._report(self._find(queries, check_k(k, len(self.rows))))

    def nearest_others(self, own: Array, k: int) -> Neighbors:
        """The neighbours of the training rows `own`, each leaving out itself alone."""
        places = np.argsort(self.order)[own]
        found = self._find(self.rows[places], check_k(k, len(self.rows) - 1) + 1, places)
        return self._report(without_self(found, places))

    def distances_from(self, query: Array, points: Array) -> Array:
        """From one query to any points, under the metric fitted to the rows."""
        if self.dann:
            return self.dann.distances_from(query, points)
        offsets = self.metric.embed(points) - self.metric.embed(query[None]).astype(float)
        return self.metric.finish(power_sum(offsets, self.metric.power))

    def _find(self, queries: Array, k: int, places: Array | None = None) -> Neighbors:
        if self.dann:
            return self.dann.search(queries, k, places)
        if self.bits and (bits := as_bits(queries)) is not None:
            return self.bits.search(bits, k)
        count, width = self.rows.shape
        # A tree repays its building only with few features, many rows and many queries.
        tree_pays = count >= 250 * 4 ** min(width, 16) and len(queries) >= 500
        use_tree = self.algorithm == "kd_tree" or (self.algorithm == "auto" and tree_pays)
        return (self._tree if use_tree else self._brute).search(self.metric.embed(queries), k)

    def _report(self, found: Neighbors) -> Neighbors:
        return Neighbors(self.metric.finish(found.distances), self.order[found.indices])

    @cached_property
    def _brute(self) -> BruteForce:
        return BruteForce(self.metric.embed(self.rows), self.metric.power)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.metric.embed(self.rows), self.metric.power)


def content_order(rows: Array, codes: Array) -> Array:
    """Sort rows as a dictionary sorts words, and identical rows by their code."""
    if rows.dtype == bool:
        words = np.ascontiguousarray(np.packbits(rows, axis=1))
        return np.lexsort((codes, words.view(f"S{words.shape[1]}").ravel()))
    order = np.argsort(rows[:, 0])
    # Only the rows that still tie with a neighbour are sorted again, by the next column.
    open_places, group = np.arange(len(rows)), np.zeros(len(rows), dtype=np.intp)
    for number, column in enumerate([*rows.T, codes]):
        values = column[order[open_places]]
        if number:
            again = np.lexsort((values, group))
            order[open_places], values = order[open_places[again]], values[again]
        tied = (values[1:] == values[:-1]) & (group[1:] == group[:-1])
        still_open = np.r_[False, tied] | np.r_[tied, False]
        open_places, group = open_places[still_open], np.r_[0, np.cumsum(~tied)][still_open]
        if not open_places.size:
            break
    return order
