"""k-nearest neighbours in NumPy, and a digit reader built on it. Arrays in, arrays out."""

from knn_core.common import InputError
from knn_core.estimators.classifier import KNNClassifier
from knn_core.estimators.regressor import KNNRegressor
from knn_core.methods.reduction import condense, edit, thin

__all__ = ["InputError", "KNNClassifier", "KNNRegressor", "condense", "edit", "thin"]
