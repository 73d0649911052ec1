"""Pick the fast path that suits the rows, the queries and the metric."""

from functools import cached_property
from typing import Any

from knn_core import knn
from knn_core.checks import is_sparse
from knn_core.common import Array, InputError, Neighbors
from knn_core.fast import bits, manhattan, tree
from knn_core.fast.options import AUTOMATIC, Options
from knn_core.fast.ordering import with_copies
from knn_core.fast.scan import EuclideanScan, Scan
from knn_core.fast.sparse import SparseScan
from knn_core.fast.threads import Search
from knn_core.methods.metrics import Metric


class FastSearch:
    """Among sorted rows, of which the distinct ones stand at `firsts`. Only those are searched."""

    def __init__(
        self, rows: Any, firsts: Array, metric: Metric, options: Options = AUTOMATIC
    ) -> None:
        if options.wants_tree and metric.p < 1:
            raise InputError(f"{options.algorithm!r} cannot serve hamming, or a p below 1")
        self.rows, self.firsts, self.metric, self.options = rows, firsts, metric, options
        self.has_copies = len(firsts) < rows.shape[0]
        self._ready: dict[type, Search] = {}

    def search(self, queries: Any, k: int) -> Neighbors:
        queries = self.metric.embed(queries)
        search = self._fast_path(queries)
        if self.has_copies:
            distances, places = with_copies(search, queries, k, self.firsts, self.rows.shape[0])
        else:
            distances, places = search(queries, k)
        return Neighbors(self.metric.finish(distances), places)

    def distances_from(self, query: Array, points: Array) -> Array:
        query, points = self.metric.embed(query[None]), self.metric.embed(points)
        return self.metric.finish(knn.measure(query, points, self.metric.p))

    def _fast_path(self, queries: Any) -> Search:
        """Each is set up when it is first needed, and then kept."""
        path = self._suitable(queries)
        if path not in self._ready:
            self._ready[path] = path(self._points, self.metric.p, self.options).search
        return self._ready[path]

    def _suitable(self, queries: Any) -> type:
        points, p = self._points, self.metric.p
        if is_sparse(queries):
            return SparseScan
        if self.options.wants_tree:
            return self._kind_of_tree(queries)
        if bits.can_count(points, queries, p):
            return bits.XorScan if len(queries) < bits.FEW_QUERIES else bits.BitProductScan
        if self.options.algorithm == "auto" and tree.pays(points, queries, p):
            return self._kind_of_tree(queries)
        if p == 1 and points.shape[1] <= manhattan.MOST_FEATURES:
            return manhattan.ManhattanScan
        return EuclideanScan if p == 2 else Scan

    def _kind_of_tree(self, queries: Array) -> type:
        is_whole = self.metric.p in (1, 2) and tree.are_whole(queries) and self._are_whole
        return tree.WholeNumberTree if is_whole else tree.Tree

    @cached_property
    def _points(self) -> Any:
        """Each distinct row once, in the metric's coordinates."""
        return self.metric.embed(self.rows[self.firsts] if self.has_copies else self.rows)

    @cached_property
    def _are_whole(self) -> bool:
        return tree.are_whole(self._points)
