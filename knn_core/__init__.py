"""k-nearest neighbours in NumPy, and a digit reader built on it. Start reading at knn.py."""

from typing import TYPE_CHECKING, Any

from knn_core.common import InputError
from knn_core.estimators.classifier import KNNClassifier
from knn_core.estimators.regressor import KNNRegressor
from knn_core.methods.reduction import condense, edit, thin

if TYPE_CHECKING:
    from knn_core.digits.read_digits import read_digits

__all__ = ["InputError", "KNNClassifier", "KNNRegressor", "condense", "edit", "read_digits", "thin"]


def __getattr__(name: str) -> Any:
    """The reader's picture libraries are slow to import, so it is loaded when first asked for."""
    if name != "read_digits":
        raise AttributeError(f"module 'knn_core' has no attribute {name!r}")
    from knn_core.digits.read_digits import read_digits

    return read_digits
