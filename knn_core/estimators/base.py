"""What the classifier and the regressor share: their settings, and finding neighbours."""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Self

import numpy as np

from knn_core.checks import as_numbers, as_rows, check_choice, check_k
from knn_core.common import Array, InputError
from knn_core.fast.options import Options
from knn_core.index import Index
from knn_core.vote import WEIGHTS


@dataclass(eq=False)
class Estimator:
    n_neighbors: int = 3
    metric: str = "minkowski"
    weights: str = "uniform"
    algorithm: str = "auto"
    _: KW_ONLY
    p: float = 2
    leaf_size: int = Options.leaf_size
    metric_params: None = None
    n_jobs: int | None = None

    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """Distances and row numbers, (queries, k). Without X: leave-one-out on the rows."""
        index = self._current_index()
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        columns = list(getattr(X, "columns", []))
        if columns and self._columns and columns != self._columns:
            raise InputError(f"X has the columns {columns}, but fit was given {self._columns}")
        if X is None:
            found = index.nearest_others(np.arange(len(index)), k)
        else:
            found = index.nearest(as_rows(X, "X", self.n_features_in_), k)
        return found if return_distance else found.indices

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name, value in params.items():
            check_choice("a parameter", name, list(self.get_params()))
            setattr(self, name, value)
        return self

    def _store(self, X: Any, rows: Any, labels: Array) -> None:
        """All the training that there is. `labels` are numbers that order identical rows."""
        check_k(self.n_neighbors, rows.shape[0])
        check_choice("weights", self.weights, WEIGHTS)
        self._build_index(rows, labels)
        self.n_features_in_: int = rows.shape[1]
        self._columns = list(getattr(X, "columns", []))

    def _build_index(self, rows: Any, labels: Array) -> None:
        settings = self._index_settings()
        self.index_, self._indexed_with = Index(rows, labels, **settings), settings

    def _current_index(self) -> Index:
        """A setting that has changed since `fit` takes effect here."""
        if not hasattr(self, "index_"):
            raise InputError(f"this {type(self).__name__} has no training rows: call fit(X, y)")
        if self._index_settings() != self._indexed_with:
            as_given = np.argsort(self.index_.order)
            self._build_index(self.index_.rows[as_given], self.index_.labels[as_given])
        return self.index_

    def _index_settings(self) -> dict[str, Any]:
        if self.metric_params:
            raise InputError(f"metric_params must be None, got the keys {list(self.metric_params)}")
        options = Options(self.algorithm, self.leaf_size, self.n_jobs)
        return {"metric": self.metric, "p": self.p, "options": options}


def row_weights(sample_weight: Any, count: int) -> Array:
    """How much each scored row counts."""
    if sample_weight is None:
        return np.ones(count)
    weights = as_numbers(sample_weight, "sample_weight").astype(float)
    if weights.shape != (count,):
        raise InputError(f"sample_weight must have shape ({count},), got {weights.shape}")
    if weights.min() < 0 or not weights.any():
        raise InputError(f"sample_weight must not be negative or all 0, got {weights.min():g}")
    return weights
