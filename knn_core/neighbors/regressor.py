"""Regression by the mean target of the k nearest training rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from knn_core.common import Array, InputError
from knn_core.neighbors.checks import as_numbers, as_rows, check_choice
from knn_core.neighbors.estimator import Estimator
from knn_core.neighbors.metrics import METRICS
from knn_core.neighbors.search import content_order
from knn_core.neighbors.vote import ballots


@dataclass(eq=False)
class KNNRegressor(Estimator):
    """y is (rows,) or (rows, targets). Columns of 0 and 1 give multi-label scores."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_choice("metric", self.metric, METRICS)  # DANN needs classes
        rows = as_rows(X, "X")
        targets = _as_targets(y, len(rows))
        by_target = content_order(targets.reshape(len(rows), -1), np.arange(len(rows)))
        self._store(X, rows, codes=np.argsort(by_target))
        self._targets = targets
        return self

    def predict(self, X: ArrayLike | None) -> Array:
        distances, indices = self.kneighbors(X)
        votes = ballots(distances, self.weights)
        shares = votes / votes.sum(axis=1, keepdims=True)
        return np.einsum("qk,qk...->q...", shares, self._targets[indices])

    def score(self, X: ArrayLike | None, y: ArrayLike) -> float:
        """R², averaged over the targets. A constant target scores 1 if it is met, else 0."""
        predicted = self.predict(X)
        truth = _as_targets(y, len(predicted))
        if truth.size != predicted.size:
            raise InputError(f"y must have shape {predicted.shape}, got {truth.shape}")
        missed = ((truth - predicted.reshape(truth.shape)) ** 2).mean(axis=0)
        spread = truth.var(axis=0)
        constant, met = np.ptp(truth, axis=0) == 0, missed <= (1e-12 * truth[0]) ** 2
        return float(np.where(constant, met, 1 - missed / (spread + constant)).mean())

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags  # only scikit-learn calls this

        targets = TargetTags(required=True, multi_output=True)
        return Tags("regressor", targets, regressor_tags=RegressorTags())


def _as_targets(y: ArrayLike, count: int) -> Array:
    targets = as_numbers(y, "y").astype(float)
    if targets.ndim not in (1, 2) or len(targets) != count or not targets.size:
        raise InputError(f"y must have shape ({count},) or ({count}, targets), got {targets.shape}")
    return targets
