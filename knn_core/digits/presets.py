"""The two ways to find a bitmap's neighbours among stored digits.

`textbook` compares the 1,024 raw bits. `best` normalises, compares edge directions, and then
measures the nearest few again, letting the strokes bend a little.
"""

from dataclasses import dataclass

import numpy as np

from knn_core.common import SIDE, Array, Progress, blocks, silent
from knn_core.digits.features import CELLS, DIRECTIONS, edge_features, elastic_distances
from knn_core.ink.normalise import normalise
from knn_core.neighbors.checks import check_choice, check_k
from knn_core.neighbors.metrics import Metric
from knn_core.neighbors.search import Search
from knn_core.neighbors.select import Neighbors

PRESETS = ("best", "textbook")
SHORTLIST = 25  # this many are measured again, whatever k is


@dataclass(frozen=True)
class Method:
    """Every setting but k."""

    preset: str = "best"
    metric: str = "euclidean"
    weights: str = "uniform"
    class_weight: str | None = None


@dataclass(frozen=True, eq=False)
class Encoded:
    """Digits as a preset sees them: the bitmaps that it compares, and their feature rows."""

    bitmaps: Array
    rows: Array

    def __getitem__(self, which: Array | slice) -> "Encoded":
        return Encoded(self.bitmaps[which], self.rows[which])


def encode(bitmaps: Array, preset: str, progress: Progress = silent) -> Encoded:
    check_choice("preset", preset, PRESETS)
    if preset == "textbook":
        return Encoded(bitmaps, bitmaps.reshape(-1, SIDE * SIDE))
    rows = np.empty((len(bitmaps), DIRECTIONS * CELLS**2), dtype=np.float32)
    encoded = Encoded(np.empty_like(bitmaps), rows)
    for block in blocks(len(bitmaps), 64):
        encoded.bitmaps[block] = normalise(bitmaps[block])
        encoded.rows[block] = edge_features(encoded.bitmaps[block])
        progress(block.stop / len(bitmaps))
    return encoded


class DigitSearch:
    """Neighbours among `stored`. Bending is defined for the Euclidean metric alone."""

    def __init__(
        self, stored: Encoded, codes: Array, preset: str, metric: str | Metric = "euclidean"
    ) -> None:
        self.stored = stored
        self.search = Search(stored.rows, codes, metric)
        self.elastic = preset == "best" and self.search.metric.name == "euclidean"

    def nearest(self, queries: Encoded, k: int) -> Neighbors:
        found = self.search.nearest(queries.rows, self._depth(k, len(self.stored.rows)))
        return self._refine(queries.bitmaps, found).first(k)

    def nearest_others(self, own: Array, k: int) -> Neighbors:
        """Leave-one-out neighbours of the stored digits `own`."""
        found = self.search.nearest_others(own, self._depth(k, len(self.stored.rows) - 1))
        return self._refine(self.stored.bitmaps[own], found).first(k)

    def _depth(self, k: int, available: int) -> int:
        return max(check_k(k, available), min(SHORTLIST, available) if self.elastic else 1)

    def _refine(self, bitmaps: Array, found: Neighbors) -> Neighbors:
        """Bending only shortens a distance, so the shortlist stays ahead of all the others."""
        if not self.elastic:
            return found
        distances, indices = found.first(SHORTLIST)
        bent = elastic_distances(bitmaps, self.stored.rows, indices)
        np.minimum(distances, bent, out=distances)
        order = np.argsort(found.distances, axis=1, kind="stable")
        return Neighbors(*(np.take_along_axis(part, order, axis=1) for part in found))
