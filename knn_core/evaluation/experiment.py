"""Search a data set once; every k and every kind of vote is then read from the neighbours."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Generic

import numpy as np

from knn_core.checks import as_rows, check_choice
from knn_core.common import (
    Array,
    Cache,
    InputError,
    Neighbors,
    Progress,
    blocks,
    no_progress,
    stage,
)
from knn_core.data.digit_set import DataSet, Kind
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Features, Method, features_of
from knn_core.vote import Vote, class_weights

PARTS = ("test", "validation", "training")
LEAVE_ONE_OUT = 0  # as a number of folds
BATCH = 1024  # queries between two reports of progress
PREPARING = 0.2  # about this share of a search's time goes into the features


class Experiment(Generic[Kind]):
    """Results on one data set, of digits or of any feature rows, for k up to `max_k`.

    The parts are the "test" examples, and the training examples in two ways: "validation" hides
    each one (or its fold) from the search, and "training" does not.
    """

    def __init__(self, data: DataSet[Kind], max_k: int = 25, cache: Cache | None = None) -> None:
        as_rows(data.test.rows, "test", as_rows(data.train.rows, "train").shape[1])
        self.data, self.max_k, self._cache = data, max_k, cache or Cache()
        labels = np.concatenate([data.train.labels, data.test.labels])
        self.classes, codes = np.unique(labels, return_inverse=True)
        self.train_codes, self.test_codes = np.split(codes, [len(data.train)])

    @cached_property
    def repeats(self) -> int:
        """How many test examples also occur, value for value, in the training part."""
        return int(np.sum(self.data.test.places_in(self.data.train) >= 0))

    def largest_k(self, folds: int) -> int:
        """A small set may not have `max_k` examples left once a fold is hidden."""
        count = len(self.data.train)
        hidden = math.ceil(count / folds) if folds else 1
        return min(self.max_k, count - hidden)

    def fold_numbers(self, folds: int) -> Array:
        if folds == 1 or not 0 <= folds <= len(self.data.train):
            raise InputError(f"folds must be from 2 to {len(self.data.train)} here, got {folds}")
        return self._cache.get(("folds", folds), lambda _: self.data.train.folds(folds))

    def wrong(
        self,
        method: Method,
        part: str,
        folds: int = LEAVE_ONE_OUT,
        progress: Progress = no_progress,
    ) -> Array:
        """Which of the `predictions` are mistakes."""
        truth = self.test_codes if part == "test" else self.train_codes
        return self.predictions(method, part, folds, progress) != truth[:, None]

    def predictions(
        self,
        method: Method,
        part: str,
        folds: int = LEAVE_ONE_OUT,
        progress: Progress = no_progress,
    ) -> Array:
        """(examples, k) indices into `classes`: column k - 1 is the answer at k."""
        folds = folds if part == "validation" else LEAVE_ONE_OUT

        def vote(progress: Progress) -> Array:
            # The whole training set fixes the class weights. Leaving the query out of the count
            # would raise its own class's weight, and so leak its label into every tie.
            sizes = np.bincount(self.train_codes, minlength=len(self.classes))
            factors = class_weights(self.classes, sizes, method.class_weight)
            found = self.neighbors(method, part, folds, progress)
            return Vote(found, self.train_codes, method.weights, factors).winners_by_k()

        return self._cache.get((method, part, folds), vote, progress)

    def neighbors(
        self,
        method: Method,
        part: str,
        folds: int = LEAVE_ONE_OUT,
        progress: Progress = no_progress,
    ) -> Neighbors:
        check_choice("part", part, PARTS)
        count, k = len(self.data.test if part == "test" else self.data.train), self.largest_k(folds)

        def search(progress: Progress) -> Neighbors:
            found = Neighbors(np.empty((count, k)), np.empty((count, k), dtype=np.int32))
            train = features_of(
                self.data.train.values, method.preset, stage(progress, 0, PREPARING)
            )
            if folds:
                batches = self._by_folds(train, method, k, folds)
            else:
                batches = self._by_all(train, method, k, part)
            done = 0
            for asking, batch in batches:
                found.distances[asking], found.indices[asking] = batch
                done += len(asking)
                stage(progress, PREPARING, 1)(done / count)
            return found

        return self._cache.get((method.preset, method.metric, part, folds), search, progress)

    def _by_all(
        self, train: Features, method: Method, k: int, part: str
    ) -> Iterator[tuple[Array, Neighbors]]:
        """Batches of queries, with their neighbours in the whole training part."""
        index = DigitIndex(self.data.train, train, method.metric)
        queries = features_of(self.data.test.values, method.preset) if part == "test" else train
        for asking in _batches(np.arange(len(queries.rows))):
            if part == "validation":
                yield asking, index.nearest_others(asking, k)
            else:
                yield asking, index.nearest(queries[asking], k)

    def _by_folds(
        self, train: Features, method: Method, k: int, folds: int
    ) -> Iterator[tuple[Array, Neighbors]]:
        """Batches of each fold, with their neighbours in the other folds."""
        fold = self.fold_numbers(folds)
        for number in range(folds):
            others = np.flatnonzero(fold != number)
            index = DigitIndex(self.data.train[others], train[others], method.metric)
            for asking in _batches(np.flatnonzero(fold == number)):
                distances, indices = index.nearest(train[asking], k)
                yield asking, Neighbors(distances, others[indices])


def _batches(numbers: Array) -> list[Array]:
    return [numbers[block] for block in blocks(len(numbers), BATCH)]
