"""Discriminant adaptive nearest neighbours (Hastie and Tibshirani, 1996).

Each query gets a metric of its own, W⁻¹BW⁻¹ + εW⁻¹, from the rows around it. W is their variance
within classes (diagonal) and B the covariance of the class means. Distance grows quickly across
the class boundary and slowly along it.
"""

import numpy as np

from knn_core.common import Array
from knn_core.neighbors.metrics import power_sum
from knn_core.neighbors.select import CACHE_CELLS, Neighbors, gather, nearest

EPSILON = 1.0
VARIANCE_FLOOR = 1e-3  # as a share of the mean, so that a constant feature cannot divide by zero


class Dann:
    def __init__(self, rows: Array, codes: Array) -> None:
        self.rows = rows.astype(float)
        self.members = np.equal.outer(np.unique(codes), codes)  # (classes, rows)

    def search(self, queries: Array, k: int, own: Array | None = None) -> Neighbors:
        """`own` names the row that each query is, whose label must not shape its metric."""

        def find(block: slice) -> Neighbors:
            offsets = self.rows - queries[block, None]
            root = self.metric_root(queries[block], None if own is None else own[block])
            return nearest(_squared_length(offsets, *root), k)

        size = CACHE_CELLS // (len(self.rows) * (self.rows.shape[1] + len(self.members)))
        return gather(len(queries), k, size, find)

    def distances_from(self, query: Array, points: Array) -> Array:
        """How far `points` are from one query, under that query's metric."""
        return np.sqrt(_squared_length((points - query)[None], *self.metric_root(query[None]))[0])

    def metric_root(self, queries: Array, own: Array | None = None) -> tuple[Array, Array]:
        """W⁻¹ as (queries, features), and R as (queries, classes, features): RᵀR = W⁻¹BW⁻¹."""
        offsets = self.rows - queries[:, None]
        lengths = np.sqrt(power_sum(offsets, 2))
        others = len(self.rows) - (own is not None)
        if own is not None:
            lengths[np.arange(len(own)), own] = np.inf
        local = min(others, max(50, others // 5))
        reach = np.partition(lengths, local - 1, axis=1)[:, local - 1, None]
        ratio = np.minimum(lengths / (reach * (1 + 1e-9) + 1e-300), 1)
        tricube = 1 - ratio * ratio * ratio
        tricube *= tricube * tricube
        weights = tricube / tricube.sum(axis=1, keepdims=True)

        by_class = weights[:, None] * self.members
        shares = by_class.sum(axis=2, keepdims=True)
        means = by_class @ offsets / np.maximum(shares, 1e-300)
        residuals = offsets - self.members.T @ means
        within = (weights[:, None] @ residuals**2)[:, 0]
        means -= (shares * means).sum(axis=1, keepdims=True)
        spread = (within + (shares * means**2).sum(axis=1)).mean(axis=1, keepdims=True)
        within = np.maximum(within, VARIANCE_FLOOR * np.where(spread > 0, spread, 1))
        return 1 / within, np.sqrt(shares) * means / within[:, None]


def _squared_length(offsets: Array, inverse_within: Array, root: Array) -> Array:
    across = power_sum(offsets @ root.transpose(0, 2, 1), 2)
    return across + EPSILON * (offsets**2 @ inverse_within[:, :, None])[:, :, 0]
