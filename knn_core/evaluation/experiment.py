"""Search a data set once; every k and every kind of vote is then read from the neighbours."""

import math
from functools import cached_property
from typing import Generic

import numpy as np

from knn_core.checks import as_rows, check_choice
from knn_core.common import Array, InputError, Neighbors
from knn_core.data.digit_set import DataSet, Kind, tested_on
from knn_core.digits.presets import Method, features_of
from knn_core.evaluation.searches import Search, gathered
from knn_core.jobs import Cache, Progress, no_progress, stage
from knn_core.vote import Vote, class_weights

PARTS = ("test", "validation", "training")
LEAVE_ONE_OUT = 0  # as a number of folds
PREPARING = 0.2  # about this share of a search's time goes into the features


class Experiment(Generic[Kind]):
    """Results on one data set, of digits or of any feature rows, for k up to `max_k`.

    The parts are the "test" examples, and the training examples in two ways: "validation" hides
    each one (or its fold) from the search, and "training" does not.
    """

    def __init__(self, data: DataSet[Kind], max_k: int = 25, cache: Cache | None = None) -> None:
        as_rows(data.test.rows, "test", as_rows(data.train.rows, "train").shape[1])
        self.data, self.max_k, self.cache = data, max_k, cache or Cache()
        self._training_cache = self.cache  # for what the test part has no say in
        labels = np.concatenate([data.train.labels, data.test.labels])
        self.classes, codes = np.unique(labels, return_inverse=True)
        self.train_codes, self.test_codes = np.split(codes, [len(data.train)])

    def tested_on(self, other: DataSet[Kind], cache: Cache | None = None) -> "Experiment[Kind]":
        """The same training part and its searches, with other test examples."""
        experiment = Experiment(tested_on(self.data, other), self.max_k, cache)
        experiment._training_cache = self._training_cache
        return experiment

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
        return self.cache.get(("folds", folds), lambda _: self.data.train.folds(folds))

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
            found = self.neighbors(method, part, folds, progress)
            return self.vote(found, self.train_codes, method).winners_by_k()

        return self.cache.get((method, part, folds), vote, progress)

    def vote(self, found: Neighbors, labels: Array, method: Method) -> Vote:
        """The whole training set fixes the class weights. Leaving the query out of the count would
        raise its own class's weight, and so leak its label into every tie."""
        sizes = np.bincount(self.train_codes, minlength=len(self.classes))
        factors = class_weights(self.classes, sizes, method.class_weight)
        return Vote(found, labels, method.weights, factors)

    def neighbors(
        self,
        method: Method,
        part: str,
        folds: int = LEAVE_ONE_OUT,
        progress: Progress = no_progress,
    ) -> Neighbors:
        check_choice("part", part, PARTS)
        count, k = len(self.data.test if part == "test" else self.data.train), self.largest_k(folds)

        def find(progress: Progress) -> Neighbors:
            train = features_of(
                self.data.train.values, method.preset, stage(progress, 0, PREPARING)
            )
            search = Search(self.data.train, train, method, k)
            if folds:
                batches = search.by_folds(self.fold_numbers(folds))
            elif part == "validation":
                batches = search.each_left_out()
            elif part == "test":
                batches = search.for_queries(features_of(self.data.test.values, method.preset))
            else:
                batches = search.for_queries(train)
            return gathered(batches, count, k, stage(progress, PREPARING, 1))

        key = method.preset, method.scale, method.metric, part, folds
        return (self.cache if part == "test" else self._training_cache).get(key, find, progress)
