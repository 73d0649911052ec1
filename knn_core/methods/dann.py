"""Discriminant adaptive nearest neighbours (Hastie and Tibshirani, 1996).

Each query gets a metric of its own, W⁻¹BW⁻¹ + εW⁻¹, from the rows around it. W is their variance
within classes (diagonal) and B the covariance of the class means. Distance grows quickly across
the class boundary and slowly along it.
"""

import numpy as np

from knn_core.common import Array, Neighbors
from knn_core.fast.select import CACHE_CELLS, ROUNDING, nearest
from knn_core.fast.threads import in_blocks

EPSILON = 1.0
LOCAL_SHARE, LOCAL_LEAST = 0.2, 50  # how many of the rows around a query shape its metric
VARIANCE_FLOOR = 1e-3  # as a share of the mean, so that a constant feature cannot divide by zero
TINY = 1e-300


class Dann:
    def __init__(self, rows: Array, labels: Array) -> None:
        self.rows = rows.astype(float)
        self.members = np.equal.outer(np.unique(labels), labels)  # (classes, rows)

    def search(self, queries: Array, k: int, own: Array | None = None) -> Neighbors:
        """`own` names the row that each query is, whose label must not shape its metric."""

        def find(some: Array, k: int) -> Neighbors:
            metrics = self._metrics(queries[some], None if own is None else own[some])
            return nearest(_lengths(self.rows - queries[some, None], *metrics), k)

        size = CACHE_CELLS // (len(self.rows) * (self.rows.shape[1] + len(self.members)))
        return in_blocks(find, np.arange(len(queries)), k, size)

    def distances_from(self, query: Array, points: Array) -> Array:
        """How far `points` are from one query, under that query's metric."""
        return _lengths((points - query)[None], *self._metrics(query[None]))[0]

    def _metrics(self, queries: Array, own: Array | None = None) -> tuple[Array, Array]:
        """W⁻¹ as (queries, features), and R as (queries, classes, features): RᵀR = W⁻¹BW⁻¹."""
        offsets = self.rows - queries[:, None]
        weights = _local_weights(np.sqrt(_squares(offsets)), own)
        by_class = weights[:, None] * self.members
        shares = by_class.sum(axis=2, keepdims=True)
        means = by_class @ offsets / np.maximum(shares, TINY)
        residuals = offsets - self.members.T @ means
        within = (weights[:, None] @ residuals**2)[:, 0]
        means -= (shares * means).sum(axis=1, keepdims=True)
        spread = (within + (shares * means**2).sum(axis=1)).mean(axis=1, keepdims=True)
        within = np.maximum(within, VARIANCE_FLOOR * np.where(spread > 0, spread, 1))
        return 1 / within, np.sqrt(shares) * means / within[:, None]


def _local_weights(distances: Array, own: Array | None) -> Array:
    """Tri-cube weights: largest at the query, and 0 from the edge of its surroundings on."""
    others = distances.shape[1]
    if own is not None:
        distances[np.arange(len(own)), own] = np.inf
        others -= 1
    local = min(others, max(LOCAL_LEAST, int(LOCAL_SHARE * others)))
    reach = np.partition(distances, local - 1, axis=1)[:, local - 1, None]
    ratio = np.minimum(distances / (reach * (1 + ROUNDING) + TINY), 1)
    weights = 1 - ratio * ratio * ratio
    weights *= weights * weights
    return weights / weights.sum(axis=1, keepdims=True)


def _lengths(offsets: Array, inverse_within: Array, root: Array) -> Array:
    across = _squares(offsets @ root.transpose(0, 2, 1))
    along = (offsets**2 @ inverse_within[:, :, None])[:, :, 0]
    return np.sqrt(across + EPSILON * along)


def _squares(vectors: Array) -> Array:
    return np.einsum("...i,...i->...", vectors, vectors)
