"""The ways to find the neighbours of scored examples. Each yields them in batches.

A scaling never sees the examples that are hidden from the search.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from knn_core.common import Array, Neighbors, blocks
from knn_core.data.digit_set import Examples
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Features, Method
from knn_core.jobs import Progress
from knn_core.methods.metrics import UNIT_FREE
from knn_core.methods.scaling import fit_scaling

BATCH = 1024  # queries between two reports of progress
FEWEST_SCALINGS, SCALED_VALUES = 5, 500_000  # for leave-one-out; see `each_left_out`

Batches = Iterator[tuple[Array, Neighbors]]
"""The numbers of some queries, and their neighbours."""


class Search:
    """Among some stored examples, which come with their features."""

    def __init__(self, stored: Examples, features: Features, method: Method, k: int) -> None:
        self.stored, self.features, self.metric, self.k = stored, features, method.metric, k
        self.scale = "none" if method.metric in UNIT_FREE else method.scale or stored.USUAL_SCALE

    def for_queries(self, queries: Features) -> Batches:
        scaled = self._scaling(slice(None))
        index = DigitIndex(self.stored, scaled(self.features), self.metric)
        queries = scaled(queries)
        for asking in _batches(np.arange(len(queries.rows))):
            yield asking, index.nearest(queries[asking], self.k)

    def each_left_out(self) -> Batches:
        """A small set is scaled afresh without each row, and a large one without each group."""
        count = len(self.stored)
        groups = min(count, max(FEWEST_SCALINGS, SCALED_VALUES // self.features.rows.size))
        group = np.zeros(count, dtype=int) if self.scale == "none" else self.stored.folds(groups)
        for number in range(group.max() + 1):
            scaled = self._scaling(group != number)(self.features)
            index = DigitIndex(self.stored, scaled, self.metric)
            for asking in _batches(np.flatnonzero(group == number)):
                yield asking, index.nearest_others(asking, self.k)

    def by_folds(self, fold: Array) -> Batches:
        """Each fold's neighbours outside it. Examples of fold -1 are stored, but never scored."""
        for number in range(fold.max() + 1):
            others = np.flatnonzero(fold != number)
            scaled = self._scaling(others)(self.features)
            index = DigitIndex(self.stored[others], scaled[others], self.metric)
            for asking in _batches(np.flatnonzero(fold == number)):
                distances, indices = index.nearest(scaled[asking], self.k)
                yield asking, Neighbors(distances, others[indices])

    def _scaling(self, some: Array | slice) -> Callable[[Features], Features]:
        """Fitted on some of the stored rows. Without a scaling, no row is copied."""
        if self.scale == "none":
            return lambda features: features
        scaling = fit_scaling(self.features.rows[some], self.scale)
        return lambda features: replace(features, rows=scaling(features.rows))


def gathered(batches: Batches, count: int, k: int, progress: Progress) -> Neighbors:
    """The neighbours of the queries 0 to `count` - 1."""
    found, done = Neighbors(np.empty((count, k)), np.empty((count, k), dtype=np.int32)), 0
    for asking, batch in batches:
        found.put(asking, batch)
        done += len(asking)
        progress(done / count)
    return found


def _batches(numbers: Array) -> list[Array]:
    return [numbers[block] for block in blocks(len(numbers), BATCH)]
