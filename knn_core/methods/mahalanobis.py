"""Mahalanobis distance: Euclidean distance, once the data has variance 1 in every direction."""

import numpy as np

from knn_core.common import Array

SINGULAR = 1e-12  # a direction with less than this share of the largest variance has none
MANY_FEATURES = 32
FEW_STRONG = 0.3  # as a share of the features
ROWS_A_FEATURE = 4  # with fewer, the covariance mostly describes these very rows


def whitening(rows: Array) -> Array:
    """For centred rows, a matrix such that rows @ matrix has the identity as its covariance."""
    variances, axes = np.linalg.eigh(rows.T @ rows / (len(rows) - 1))
    strong_variance = variances @ variances / variances.sum()  # that of a typical strong direction
    if _needs_damping(variances, strong_variance, len(rows)):
        variances = variances + strong_variance
    return axes / np.sqrt(variances)


def _needs_damping(variances: Array, strong_variance: float, count: int) -> bool:
    """Whether exact whitening would divide by zero, or let noise drown the signal.

    Whitening gives a faint direction as much say as a strong one. Pixels and their features have
    a few strong directions and hundreds of faint ones, which are mostly noise. Adding the same
    variance to all of them evens out the strong ones and leaves the faint ones faint.
    """
    width = len(variances)
    if variances.min() <= SINGULAR * variances.max():
        return True
    mostly_faint = variances.sum() / strong_variance < FEW_STRONG * width
    return bool(width > MANY_FEATURES and (mostly_faint or count < ROWS_A_FEATURE * width))
