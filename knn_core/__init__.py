"""k-nearest neighbours in NumPy, and a digit reader built on it. Arrays in, arrays out."""

from knn_core.common import InputError
from knn_core.neighbors.classifier import KNNClassifier
from knn_core.neighbors.reduction import condense, edit, thin
from knn_core.neighbors.regressor import KNNRegressor

__all__ = ["InputError", "KNNClassifier", "KNNRegressor", "condense", "edit", "thin"]
