"""What the classifier and the regressor share, including scikit-learn's conventions."""

from dataclasses import dataclass, fields
from typing import Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from knn_core.common import Array, InputError
from knn_core.neighbors.checks import as_rows, check_choice, check_k
from knn_core.neighbors.search import Search
from knn_core.neighbors.select import Neighbors
from knn_core.neighbors.vote import WEIGHTS


@dataclass(eq=False)
class Estimator:
    n_neighbors: int = 3
    metric: str = "euclidean"
    weights: str = "uniform"
    algorithm: str = "auto"

    def _store(self, X: ArrayLike, rows: Array, codes: Array) -> None:
        check_k(self.n_neighbors, len(rows))
        check_choice("weights", self.weights, WEIGHTS)
        self.search_ = Search(rows, codes, self.metric, self.algorithm)
        self.n_features_in_ = rows.shape[1]
        self._columns = list(getattr(X, "columns", []))

    @overload
    def kneighbors(self, X: ArrayLike | None = ..., n_neighbors: int | None = ...) -> Neighbors: ...
    @overload
    def kneighbors(
        self, X: ArrayLike | None = ..., n_neighbors: int | None = ..., *,
        return_distance: Literal[False],
    ) -> Array: ...  # fmt: skip
    def kneighbors(
        self,
        X: ArrayLike | None = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
    ) -> Neighbors | Array:
        """Distances and row numbers, (queries, k). Without X: leave-one-out on the rows."""
        if not hasattr(self, "search_"):
            raise InputError(f"this {type(self).__name__} has no training rows: call fit(X, y)")
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        columns = list(getattr(X, "columns", []))
        if columns and self._columns and columns != self._columns:
            raise InputError(f"X has the columns {columns}, but fit was given {self._columns}")
        if X is None:
            found = self.search_.nearest_others(np.arange(len(self.search_.rows)), k)
        else:
            found = self.search_.nearest(as_rows(X, "X", self.n_features_in_), k)
        return found if return_distance else found.indices

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name, value in params.items():
            check_choice("a parameter", name, list(self.get_params()))
            setattr(self, name, value)
        return self
