"""Mahalanobis distance: Euclidean distance, once the data has variance 1 in every direction."""

import numpy as np

from knn_core.common import Array

SINGULAR = 1e-12  # a direction with less than this share of the largest variance has none
MANY_FEATURES = 32
FEW_STRONG = 0.3  # as a share of the features
ROWS_A_FEATURE = 4  # with fewer, the covariance mostly describes these very rows


def whitening(rows: Array) -> tuple[Array, Array]:
    """An origin and a matrix, such that (rows - origin) @ matrix has the identity as covariance.

    Constant features are left out, and the others are scaled to their range. So neither a constant
    nor a change of units has any say in what follows.
    """
    origin = rows[0].astype(float)
    span = rows.max(axis=0).astype(float) - rows.min(axis=0)
    used = np.flatnonzero(span)
    if not used.size:
        return origin, np.zeros((len(span), 1))
    scaled = rows[:, used] - origin[used]
    scaled /= span[used]
    scaled -= scaled.mean(axis=0)
    variances, axes = np.linalg.eigh(scaled.T @ scaled / (len(rows) - 1))
    strong_variance = variances @ variances / variances.sum()  # that of a typical strong direction
    if _needs_damping(variances, strong_variance, len(rows)):
        variances = variances + strong_variance
    matrix = np.zeros((len(span), len(used)))
    matrix[used] = axes / np.sqrt(variances) / span[used, None]
    return origin, matrix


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
