"""Regression by the mean target of the k nearest training rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from knn_core.checks import as_labels, as_numbers, as_rows
from knn_core.common import Array, InputError
from knn_core.estimators.base import Estimator, row_weights
from knn_core.fast.ordering import sort_rows
from knn_core.methods.metrics import FROM_LABELS
from knn_core.vote import ballots

ROUNDING = 1e-12  # the mean of equal targets differs from them by less than this share


@dataclass(eq=False)
class KNNRegressor(Estimator):
    """y is (rows,) or (rows, targets). Columns of 0 and 1 give multi-label scores."""

    _estimator_type = "regressor"  # for scikit-learn before 1.6

    def fit(self, X: Any, y: Any) -> Self:
        rows = as_rows(X, "X")
        targets = _as_targets(y, rows.shape[0])
        table = targets.reshape(len(targets), -1)
        _, ranks = np.unique(table, axis=0 if table.shape[1] > 1 else None, return_inverse=True)
        # Among copies of a row, the k smallest targets must not always be the ones taken. So the
        # rows get turns at random, dealt in an order that does not depend on the order given.
        order, _ = sort_rows(rows, ranks.ravel())
        turns = np.empty(len(order), dtype=int)
        turns[order] = np.random.default_rng(0).permutation(len(order))
        self._store(X, rows, turns)
        self._targets = targets
        return self

    def predict(self, X: Any) -> Array:
        distances, indices = self.kneighbors(X)
        votes = ballots(distances, self.weights)
        shares = votes / votes.sum(axis=1, keepdims=True)
        return np.einsum("qk,qk...->q...", shares, self._targets[indices])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R², averaged over the targets. A constant target scores 1 if it is met, else 0."""
        predicted = self.predict(X)
        truth = _as_targets(y, len(predicted))
        if truth.size != predicted.size:
            raise InputError(f"y must have shape {predicted.shape}, got {truth.shape}")
        weights = row_weights(sample_weight, len(truth))
        mean = np.average(truth, 0, weights)
        missed = np.average((truth - predicted.reshape(truth.shape)) ** 2, 0, weights)
        spread = np.average((truth - mean) ** 2, 0, weights)
        constant = np.ptp(truth[weights > 0], axis=0) == 0
        met = missed <= (ROUNDING * mean) ** 2
        return float(np.where(constant, met, 1 - missed / (spread + constant)).mean())

    def _index_settings(self) -> dict[str, Any]:
        if self.metric in FROM_LABELS:
            raise InputError(f"metric={self.metric!r} learns from classes, so it cannot regress")
        return super()._index_settings()

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, RegressorTags, Tags, TargetTags  # only it calls this

        return Tags(
            "regressor",
            TargetTags(required=True, multi_output=True),
            regressor_tags=RegressorTags(),
            input_tags=InputTags(sparse=True),
        )


def _as_targets(y: Any, count: int) -> Array:
    as_labels(y, count)  # for its checks of shape and of missing values
    return as_numbers(y, "y").astype(float)
