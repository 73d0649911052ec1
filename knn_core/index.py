"""Training rows, kept ready so that many queries find their nearest ones quickly."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from knn_core import knn
from knn_core.checks import check_choice, check_k, is_sparse
from knn_core.common import Array, InputError, Neighbors
from knn_core.fast import bits, sparse, tree
from knn_core.fast.ordering import in_proportion, sort_rows, with_copies
from knn_core.fast.scan import DirectScan, ProductScan
from knn_core.methods.dann import Dann
from knn_core.methods.metrics import Metric, fit_metric

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")  # SciPy's KD tree serves for both trees
MAP_FOLDS = 5


class Index:
    """Finds what `knn.measure` and `knn.take_k` would, by whichever fast path suits the data.

    The rows are kept sorted by their values and labels. Each fast path prefers the earlier of two
    equally distant rows, and so breaks ties as `take_k` does. `labels` are class numbers.
    With `mixes_copies`, identical rows take turns by label, and not one whole label after another.
    """

    def __init__(
        self,
        rows: Any,
        labels: Array,
        metric: str = "euclidean",
        *,
        p: float = 2,
        algorithm: str = "auto",
        leaf_size: int = tree.LEAF_SIZE,
        threads: int | None = None,
        mixes_copies: bool = False,
    ) -> None:
        check_choice("algorithm", algorithm, ALGORITHMS)
        self.algorithm, self.leaf_size, self.threads = algorithm, leaf_size, threads
        rows = sparse.dense_unless_wide(rows, metric, p)
        rows = bits.compact(rows)
        self.order, self.firsts = sort_rows(rows, labels)
        self.mixes_copies = mixes_copies and len(self.firsts) < len(labels)
        if self.mixes_copies:
            self.order = in_proportion(self.order, self.firsts, labels)
        self.rows = rows[self.order] if is_sparse(rows) else rows.take(self.order, axis=0)
        self.labels = labels[self.order]
        self.name, self.metric = metric, fit_metric(metric, self.rows, self.labels, p)
        self.dann = Dann(self.rows, self.labels) if metric == "dann" else None
        self.suits_tree = self.metric.p >= 1 and not self.dann
        if algorithm.endswith("tree") and not self.suits_tree:
            raise InputError(f"{algorithm!r} cannot serve metric={metric!r} with p={p!r}")

    def __len__(self) -> int:
        return len(self.order)

    def nearest(self, queries: Any, k: int) -> Neighbors:
        """Distances, and row numbers as the rows were given."""
        distances, places = self._search(queries, check_k(k, len(self)))
        return Neighbors(distances, self.order[places])

    def nearest_others(self, own: Array, k: int) -> Neighbors:
        """Leave-one-out: the neighbours of the training rows `own`, each hidden from itself."""
        own, k = np.argsort(self.order)[own], check_k(k, len(self) - 1)
        search = self._search_by_folds if self.name == "nca" else self._search
        distances, places = search(self.rows[own], k + 1, own)
        others = places != own[:, None]
        others[others.all(axis=1), -1] = False  # copies of the row crowded it out
        return Neighbors(
            distances[others].reshape(-1, k), self.order[places[others]].reshape(-1, k)
        )

    def distances_from(self, query: Array, points: Array) -> Array:
        """From one query to any points, under the metric that was fitted to the rows."""
        if self.dann:
            return self.dann.distances_from(query, points)
        metric = self.metric
        return metric.finish(knn.measure(metric.embed(query[None]), metric.embed(points), metric.p))

    def _search(self, queries: Any, k: int, own: Array | None = None) -> Neighbors:
        """Distances, and places among the sorted rows."""
        queries = sparse.in_form_of(self.rows, queries)
        if self.dann:
            return self.dann.search(queries, k, own)
        queries = self.metric.embed(queries)
        search = self._fast_path(queries)
        if len(self.firsts) == len(self):
            distances, places = search(queries, k)
        else:
            distances, places = with_copies(search, queries, k, self.firsts, len(self))
        return Neighbors(self.metric.finish(distances), places)

    def _search_by_folds(self, queries: Array, k: int, own: Array) -> Neighbors:
        """A learned map must not have seen the label of the row that it is asked about."""
        found = Neighbors(np.empty((len(own), k)), np.empty((len(own), k), dtype=np.intp))
        for fold, (metric, index) in enumerate(self._fold_indexes):
            asking = own % MAP_FOLDS == fold
            distances, found.indices[asking] = index.nearest(metric.embed(queries[asking]), k)
            found.distances[asking] = metric.finish(distances)
        return found

    @cached_property
    def _fold_indexes(self) -> list[tuple[Metric, "Index"]]:
        """For each fold, a metric fitted without it, and all the rows in its coordinates."""
        indexes = []
        for fold in range(min(MAP_FOLDS, len(self))):
            others = np.arange(len(self)) % MAP_FOLDS != fold
            metric = fit_metric(self.name, self.rows[others], self.labels[others])
            mapped = Index(metric.embed(self.rows), self.labels, mixes_copies=self.mixes_copies)
            indexes.append((metric, mapped))
        return indexes

    def _fast_path(self, queries: Any) -> Callable[[Any, int], Neighbors]:
        if is_sparse(queries):
            return sparse.SparseScan(self._points).search
        if self.algorithm.endswith("tree"):
            return self._tree.search
        if bits.can_count(self._points, queries, self.metric.p):
            return self._bits.search
        if self.algorithm == "auto" and self.suits_tree and tree.pays(self._points, queries):
            return self._tree.search
        return self._scan.search

    @cached_property
    def _points(self) -> Any:
        """What the fast paths search: each distinct row once, in the metric's coordinates."""
        has_copies = len(self.firsts) < len(self)
        return self.metric.embed(self.rows[self.firsts] if has_copies else self.rows)

    @cached_property
    def _bits(self) -> bits.BitScan:
        return bits.BitScan(self._points, self.metric.p)

    @cached_property
    def _tree(self) -> tree.Tree:
        return tree.Tree(self._points, self.metric.p, self.leaf_size, self.threads)

    @cached_property
    def _scan(self) -> ProductScan | DirectScan:
        if self.metric.p == 2:
            return ProductScan(self._points)
        return DirectScan(self._points, self.metric.p, self.threads)
