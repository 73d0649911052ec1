"""Classification by a vote of the k nearest training rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from knn_core.common import Array, InputError
from knn_core.neighbors import vote
from knn_core.neighbors.checks import as_rows, encode_labels
from knn_core.neighbors.estimator import Estimator


@dataclass(eq=False)
class KNNClassifier(Estimator):
    """X is (rows, features) and y holds one label of any type for each row.

    Where a method's X is None, each training row is predicted from all the others.
    """

    class_weight: str | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = as_rows(X, "X")
        classes, codes = encode_labels(y, len(rows))
        factors = vote.class_weights(codes, self.class_weight)
        self._store(X, rows, codes)
        self.classes_, self._codes, self._factors = classes, codes, factors
        return self

    def predict(self, X: ArrayLike | None) -> Array:
        codes, votes = self._ballots(X)
        return self.classes_[vote.winners(codes, vote.tally(codes, votes, len(self.classes_)))]

    def predict_by_k(self, X: ArrayLike | None) -> Array:
        """(queries, n_neighbors): the predictions for k = 1, 2, ... from a single search."""
        elected = vote.winners_by_k(*self._ballots(X), len(self.classes_))
        return self.classes_[elected]

    def predict_proba(self, X: ArrayLike | None) -> Array:
        """(queries, classes): each class's share of the vote, in the order of `classes_`."""
        totals = vote.tally(*self._ballots(X), len(self.classes_))
        return totals / totals.sum(axis=1, keepdims=True)

    def score(self, X: ArrayLike | None, y: ArrayLike) -> float:
        """The share of rows predicted correctly."""
        predicted = self.predict(X)
        classes, codes = encode_labels(y, len(predicted))
        if len({isinstance(labels[0], str) for labels in (classes, self.classes_)}) > 1:
            if not set(classes) & set(self.classes_):
                raise InputError(f"y has labels like {classes[0]!r}, not {self.classes_[0]!r}")
        return float(np.mean(predicted == classes[codes]))

    def _ballots(self, X: ArrayLike | None) -> tuple[Array, Array]:
        distances, indices = self.kneighbors(X)
        codes = self._codes[indices]
        return codes, vote.ballots(distances, self.weights) * self._factors[codes]

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags  # only scikit-learn calls this

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
