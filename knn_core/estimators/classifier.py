"""Classification by a vote of the k nearest training rows."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from knn_core.checks import as_labels, as_rows, number_labels
from knn_core.common import Array, InputError
from knn_core.estimators.base import Estimator, row_weights
from knn_core.vote import ClassWeight, Vote, class_weights


@dataclass(eq=False)
class KNNClassifier(Estimator):
    """X is (rows, features). y holds a label for each row, or has a column for each of several.

    Where a method's X is None, each training row is predicted from all the others.
    """

    class_weight: ClassWeight = None
    _estimator_type = "classifier"  # scikit-learn before 1.6 stratifies its folds by this

    def fit(self, X: Any, y: Any) -> Self:
        rows = as_rows(X, "X")
        columns = [_Labels(column) for column in as_labels(y, rows.shape[0]).T]
        for column in columns:
            column.weights(self.class_weight)  # so that a wrong one is refused now
        codes = columns[0].codes
        if len(columns) > 1:  # each combination of labels is one class to the index
            _, codes = np.unique([column.codes for column in columns], axis=1, return_inverse=True)
        self._store(X, rows, codes)
        self._labels = columns
        self.classes_ = _one_or_list([column.classes for column in columns])
        return self

    def predict(self, X: Any) -> Array:
        return _one_or_stack([classes[vote.winners()] for classes, vote in self._votes(X)])

    def predict_by_k(self, X: Any) -> Array:
        """(queries, n_neighbors): the predictions for k = 1, 2, ... from a single search."""
        return _one_or_stack([classes[vote.winners_by_k()] for classes, vote in self._votes(X)])

    def predict_proba(self, X: Any) -> Any:
        """(queries, classes): each class's share of the vote, in the order of `classes_`."""
        return _one_or_list([vote.shares() for _, vote in self._votes(X)])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows whose every label is predicted correctly."""
        predicted = self.predict(X)
        truth = as_labels(y, len(predicted))
        if truth.size != predicted.size:
            raise InputError(f"y must have shape {predicted.shape}, got {truth.shape}")
        given, known = truth[:, 0].tolist(), self._labels[0].classes.tolist()
        if isinstance(given[0], str) != isinstance(known[0], str) and not set(given) & set(known):
            raise InputError(f"y has labels like {given[0]!r}, not {known[0]!r}")
        right = (predicted.reshape(truth.shape) == truth).all(axis=1)
        return float(np.average(right, weights=row_weights(sample_weight, len(right))))

    def _votes(self, X: Any) -> list[tuple[Array, Vote]]:
        """For each column of y, its classes and its vote. One search serves them all."""
        found = self.kneighbors(X)
        return [
            (
                labels.classes,
                Vote(found, labels.codes, self.weights, labels.weights(self.class_weight)),
            )
            for labels in self._labels
        ]

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only it calls this

        return Tags(
            "classifier",
            TargetTags(required=True, multi_output=True),
            classifier_tags=ClassifierTags(multi_label=True),
            input_tags=InputTags(sparse=True),
        )


class _Labels:
    """One column of y: its classes, each row's class number, and the size of each class."""

    def __init__(self, labels: Array) -> None:
        self.classes, self.codes = number_labels(labels)
        self.sizes = np.bincount(self.codes)
        for label in self.classes if self.classes.dtype.kind in "fcO" else ():
            if isinstance(label, float | np.inexact) and not label.real.is_integer():
                raise InputError(
                    f"y holds continuous values such as {label}, not classes; "
                    "use KNNRegressor, or turn the labels into text"
                )

    def weights(self, class_weight: ClassWeight) -> Array:
        return class_weights(self.classes, self.sizes, class_weight)


def _one_or_list(results: list[Array]) -> Any:
    return results[0] if len(results) == 1 else results


def _one_or_stack(results: list[Array]) -> Array:
    return results[0] if len(results) == 1 else np.stack(results, axis=-1)
