"""How far a count of errors can be trusted, and where the errors lie."""

import numpy as np
from scipy.special import bdtr, ndtri

from knn_core.common import Array

LEVEL = 0.05  # how often chance alone may mislead an interval or a test


def wilson_interval(errors: int, count: int) -> tuple[float, float]:
    """The 95% interval of an error rate. Unlike the usual ± form, it holds up near zero."""
    z = float(ndtri(1 - LEVEL / 2))
    centre = (errors + z * z / 2) / (count + z * z)
    half = z * (errors * (count - errors) / count + z * z / 4) ** 0.5 / (count + z * z)
    return max(0.0, centre - half), min(1.0, centre + half)


def differ(wrong_a: Array, wrong_b: Array) -> bool:
    """A two-sided sign test at 5%, on the digits that only one of two methods gets wrong."""
    only_a, only_b = int((wrong_a & ~wrong_b).sum()), int((wrong_b & ~wrong_a).sum())
    return bool(2 * bdtr(min(only_a, only_b), only_a + only_b, 1 / 2) < LEVEL)


def confusion(truth: Array, predicted: Array, classes: int) -> Array:
    """Counts, with a row for each true class and a column for each answer."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


def precision_recall(matrix: Array) -> tuple[Array, Array]:
    """NaN for a class that was never answered, or never present."""
    with np.errstate(invalid="ignore"):
        return matrix.diagonal() / matrix.sum(axis=0), matrix.diagonal() / matrix.sum(axis=1)
