"""The one index of stored digits. Draw, `classify` and Evaluate all find their neighbours here."""

import numpy as np

from knn_core.checks import check_k
from knn_core.common import Array, Neighbors
from knn_core.data.digit_set import Examples
from knn_core.digits.bending import elastic_distances
from knn_core.digits.presets import Features
from knn_core.index import Index

SHORTLIST = 25  # this many are measured again with bending, whatever k is


class DigitIndex:
    """Under `best` and Euclidean distance, the nearest few may also bend a little."""

    def __init__(self, stored: Examples, features: Features, metric: str) -> None:
        self.stored, self.features = stored, features
        self.classes, self.labels, self.sizes = np.unique(
            stored.labels, return_inverse=True, return_counts=True
        )
        self._index = Index(features.rows, self.labels, metric, mixes_copies=True)
        self._bends = features.normalised is not None and metric == "euclidean"

    def nearest(self, queries: Features, k: int) -> Neighbors:
        found = self._index.nearest(queries.rows, self._depth(k, len(self.stored)))
        return self._bent(queries.normalised, self.features, found).first(k)

    def nearest_others(self, own: Array, k: int) -> Neighbors:
        """Leave-one-out neighbours of the stored digits `own`."""
        found = self._index.nearest_others(own, self._depth(k, len(self.stored) - 1))
        return self._bent(self.features[own].normalised, self.features, found).first(k)

    def distance(self, query: Features, other: Features) -> float:
        """Between two single digits, measured as it is to the stored ones."""
        rigid = self._index.distances_from(query.rows[0], other.rows)
        found = Neighbors(rigid[None], np.zeros((1, 1), dtype=int))
        return float(self._bent(query.normalised, other, found).distances[0, 0])

    def _depth(self, k: int, available: int) -> int:
        k = check_k(k, available)
        return max(k, min(SHORTLIST, available)) if self._bends else k

    def _bent(self, bitmaps: Array | None, among: Features, found: Neighbors) -> Neighbors:
        """Bending only shortens a distance, so the shortlist stays ahead of all the others."""
        if bitmaps is None or not self._bends:
            return found
        distances, indices = found.first(SHORTLIST)
        np.minimum(distances, elastic_distances(bitmaps, among.rows, indices), out=distances)
        order = np.argsort(found.distances, axis=1, kind="stable")
        return Neighbors(*(np.take_along_axis(part, order, axis=1) for part in found))
