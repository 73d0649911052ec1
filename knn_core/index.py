"""Training rows, kept ready so that many queries find their nearest ones quickly."""

from functools import cached_property
from typing import Any

import numpy as np

from knn_core.checks import check_k
from knn_core.common import Array, InputError, Neighbors
from knn_core.fast import bits, sparse
from knn_core.fast.options import AUTOMATIC, Options
from knn_core.fast.ordering import copy_in_order, in_proportion, sort_rows
from knn_core.fast.search import FastSearch
from knn_core.methods.dann import Dann
from knn_core.methods.metrics import fit_metric

NCA_FOLDS = 5


class Index:
    """Finds what `knn.measure` and `knn.take_k` would. `labels` are class numbers.

    The rows are kept sorted by their values and labels. Every search prefers the earlier of two
    equally distant rows, and so breaks ties as `take_k` does. A row's *number* says where
    it was given, and its *place* where it is kept: `order[place]` is its number.

    With `mixes_copies`, identical rows take turns by label, and not one whole label after another.
    """

    def __init__(
        self,
        rows: Any,
        labels: Array,
        metric: str = "euclidean",
        p: float = 2,
        options: Options = AUTOMATIC,
        mixes_copies: bool = False,
    ) -> None:
        rows = sparse.dense_unless_wide(rows, metric, p)
        rows = bits.compact(rows)  # 0s and 1s become booleans
        self.order, self._firsts = sort_rows(rows, labels)  # `_firsts`: where distinct rows begin
        if mixes_copies:
            self.order = in_proportion(self.order, self._firsts, labels)
        self.rows = copy_in_order(rows, self.order, options.threads)
        self.labels, self.metric = labels[self.order], metric
        self._searcher: FastSearch | Dann
        if metric != "dann":
            fitted = fit_metric(metric, self.rows, self.labels, p)
            self._searcher = FastSearch(self.rows, self._firsts, fitted, options)
        elif options.wants_tree:
            raise InputError(f"{options.algorithm!r} cannot serve metric='dann'")
        else:
            self._searcher = Dann(self.rows, self.labels)

    def __len__(self) -> int:
        return len(self.order)

    def nearest(self, queries: Any, k: int) -> Neighbors:
        """Distances, and row numbers as the rows were given."""
        queries = sparse.in_form_of(self.rows, queries)
        distances, places = self._searcher.search(queries, check_k(k, len(self)))
        return Neighbors(distances, self.order[places])

    def nearest_others(self, own: Array, k: int) -> Neighbors:
        """Leave-one-out: the neighbours of the training rows `own`, each hidden from itself."""
        k = check_k(k, len(self) - 1)
        own_places = np.argsort(self.order)[own]  # sorting an order inverts it
        distances, places = self._search_from_rows(own_places, k + 1)
        is_other = places != own_places[:, None]
        # A row with more than k copies may not find itself. Then the last found is dropped.
        is_other[is_other.all(axis=1), -1] = False
        indices = self.order[places[is_other]]
        return Neighbors(distances[is_other].reshape(-1, k), indices.reshape(-1, k))

    def distances_from(self, query: Array, points: Array) -> Array:
        """From one query to any points, under the metric that was fitted to the rows."""
        return self._searcher.distances_from(query, points)

    def _search_from_rows(self, places: Array, k: int) -> Neighbors:
        """A metric that learns from labels must not have seen that of the row which asks."""
        queries = self.rows[places]
        if isinstance(self._searcher, Dann):
            return self._searcher.search(queries, k, places)
        if self.metric != "nca":
            return self._searcher.search(queries, k)
        found = Neighbors.empty(len(places), k)
        for fold, searcher in enumerate(self._without_each_fold):
            asking = places % NCA_FOLDS == fold
            found.put(asking, searcher.search(queries[asking], k))
        return found

    @cached_property
    def _without_each_fold(self) -> list[FastSearch]:
        """Each searches all the rows, under a metric that was fitted without one fold."""
        searchers = []
        for fold in range(min(NCA_FOLDS, len(self))):
            outside = np.arange(len(self)) % NCA_FOLDS != fold
            fitted = fit_metric(self.metric, self.rows[outside], self.labels[outside])
            searchers.append(FastSearch(self.rows, self._firsts, fitted))
        return searchers
