"""Distances. Each is a change of coordinates, then a sum of |difference| ** power."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knn_core.common import Array, blocks
from knn_core.neighbors.select import CACHE_CELLS

METRICS = ("euclidean", "manhattan", "cosine", "mahalanobis")


@dataclass(frozen=True)
class Metric:
    name: str
    power: int
    finish: Callable[[Array], Array]  # from the sum to the distance that is reported
    embed: Callable[[Array], Array] = np.asarray


def fit_metric(name: str, rows: Array) -> Metric:
    if name == "manhattan":
        return Metric(name, 1, np.asarray)
    if name == "cosine":
        return Metric(name, 2, _cosine_distance, _unit_length)
    if name == "mahalanobis":
        return Metric(name, 2, _mahalanobis_distance, _Whitening(rows))
    return Metric(name, 2, np.sqrt)


def power_sum(differences: Array, power: int) -> Array:
    """The sum of |difference| ** power along the last axis."""
    if power == 1:
        return np.einsum("...i->...", np.abs(differences))
    return np.einsum("...i,...i->...", differences, differences)


def pair_sums(queries: Array, rows: Array, pairs: tuple[Array, Array], power: int) -> Array:
    """The exact `power_sum` for each listed (query, row) pair."""
    sums = np.empty(len(pairs[0]))
    for block in blocks(len(sums), CACHE_CELLS // 8 // rows.shape[1]):
        differences = rows.take(pairs[1][block], axis=0).astype(float, copy=False)
        differences -= queries.take(pairs[0][block], axis=0)
        sums[block] = power_sum(differences, power)
    return sums


def _unit_length(rows: Array) -> Array:
    """A zero row has no direction: it gets an axis of its own, at right angles to all others."""
    unit = np.empty((len(rows), rows.shape[1] + 1))
    unit[:, :-1], unit[:, -1] = rows, ~rows.any(axis=1)
    unit /= np.maximum(unit.max(axis=1), -unit.min(axis=1))[:, None]  # tiny values square to 0
    unit /= np.sqrt(power_sum(unit, 2))[:, None]
    return unit


def _cosine_distance(squared: Array) -> Array:
    # For unit vectors, |u - v|² = 2 (1 - cos). Rounding noise must not hide an exact match.
    return np.where(squared < 1e-28, 0.0, squared / 2)


def _mahalanobis_distance(squared: Array) -> Array:
    return np.sqrt(np.where(squared < 1e-20, 0.0, squared))


class _Whitening:
    """Coordinates in which the rows' covariance is the identity.

    Constant features are dropped. If the rest is singular still, or as good as (pixels that are
    hardly ever inked), every direction gains the variance of a typical strong one, Σλ² / Σλ. That
    damps the strongest and does not blow up the faint ones, which are mostly noise. Features are
    first scaled to their range, so that units still do not matter.
    """

    def __init__(self, rows: Array) -> None:
        span = rows.max(axis=0).astype(float) - rows.min(axis=0)
        self.origin, self.matrix = rows[0].astype(float), np.zeros((len(span), 1))
        if not (used := np.flatnonzero(span)).size:
            return
        scaled = rows[:, used] - self.origin[used]
        scaled /= span[used]
        scaled -= scaled.mean(axis=0)
        variances, axes = np.linalg.eigh(scaled.T @ scaled / (len(rows) - 1))
        is_sparse = len(used) < len(span) and (rows == rows[0]).mean(axis=0)[used].max() > 0.98
        if is_sparse or variances[0] <= 1e-12 * variances[-1]:
            variances = variances + variances @ variances / variances.sum()
        self.matrix = np.zeros((len(span), len(used)))
        self.matrix[used] = axes / np.sqrt(variances) / span[used, None]

    def __call__(self, rows: Array) -> Array:
        white = (rows - self.origin) @ self.matrix
        return white.round(11, out=white)  # a product's last bits vary with the size of the batch
