"""Search a data set once; every k and every kind of vote is then read from the neighbours."""

from collections.abc import Callable, Hashable
from functools import cached_property
from threading import RLock
from typing import Any, TypeVar

import numpy as np

from knn_core.common import Array, InputError, Progress, blocks, silent
from knn_core.data.digit_set import DataSet
from knn_core.digits.presets import DigitSearch, Method, encode
from knn_core.neighbors import vote
from knn_core.neighbors.checks import check_choice
from knn_core.neighbors.select import Neighbors

PARTS = ("test", "validation", "training")
LEAVE_ONE_OUT = 0  # as a number of folds
MEMORY = 160_000_000  # bytes of results kept; the oldest go first

Result = TypeVar("Result", Array, Neighbors)


class Experiment:
    """Results on one data set, for k up to `max_k`. Threads may share it.

    The parts are the "test" digits, and the training digits in two ways: "validation" hides each
    one (or its fold) from the search, and "training" does not.
    """

    def __init__(self, data: DataSet, max_k: int = 25) -> None:
        self.data, self.max_k = data, max_k
        labels = np.concatenate([data.train.labels, data.test.labels])
        self.classes, codes = np.unique(labels, return_inverse=True)
        self.train_codes, self.test_codes = np.split(codes, [len(data.train)])
        self._results: dict[Hashable, Any] = {}
        self._working = RLock()

    @cached_property
    def repeats(self) -> int:
        return self.data.repeats()

    def largest_k(self, folds: int) -> int:
        """A small set may not have `max_k` digits left once a fold is hidden."""
        count = len(self.data.train)
        return min(self.max_k, count - -(-count // (folds or count)))

    def fold_numbers(self, folds: int) -> Array:
        if folds == 1 or not 0 <= folds <= len(self.data.train):
            raise InputError(f"folds must be from 2 to {len(self.data.train)} here, got {folds}")
        return self._remember(("folds", folds), lambda: self.data.train.folds(folds))

    def wrong(
        self, method: Method, part: str, folds: int = LEAVE_ONE_OUT, progress: Progress = silent
    ) -> Array:
        """Which of the `predictions` are mistakes."""
        truth = self.test_codes if part == "test" else self.train_codes
        return self.predictions(method, part, folds, progress) != truth[:, None]

    def predictions(
        self, method: Method, part: str, folds: int = LEAVE_ONE_OUT, progress: Progress = silent
    ) -> Array:
        """(digits, k) indices into `classes`: column k - 1 is the answer at k."""
        folds = folds if part == "validation" else LEAVE_ONE_OUT

        def elect() -> Array:
            distances, indices = self.neighbors(method, part, folds, progress)
            codes = self.train_codes[indices]
            # The whole training set fixes the class weights. Leaving the query out of the count
            # would raise its own class's weight, and so leak its label into every tie.
            factors = vote.class_weights(self.train_codes, method.class_weight)
            ballots = vote.ballots(distances, method.weights) * factors[codes]
            return vote.winners_by_k(codes, ballots, len(self.classes))

        return self._remember((method, part, folds), elect)

    def neighbors(
        self, method: Method, part: str, folds: int = LEAVE_ONE_OUT, progress: Progress = silent
    ) -> Neighbors:
        check_choice("part", part, PARTS)
        key = (method.preset, method.metric, part, folds)
        return self._remember(key, lambda: self._search(method, part, folds, progress))

    def _search(self, method: Method, part: str, folds: int, progress: Progress) -> Neighbors:
        preset, k = method.preset, self.largest_k(folds)
        train = encode(self.data.train.bitmaps, preset, lambda done: progress(0.2 * done))
        queries = encode(self.data.test.bitmaps, preset) if part == "test" else train
        count, done = len(queries.rows), 0
        found = Neighbors(np.empty((count, k)), np.empty((count, k), dtype=np.int32))
        fold = self.fold_numbers(folds) if folds else np.zeros(count, dtype=int)
        for number in range(folds or 1):
            asking = np.flatnonzero(fold == number)
            stored = np.flatnonzero(fold != number) if folds else np.arange(len(train.rows))
            search = DigitSearch(
                train[stored] if folds else train, self.train_codes[stored], preset, method.metric
            )
            for block in blocks(len(asking), 1024):
                who = asking[block]
                if part == "validation" and not folds:
                    distances, indices = search.nearest_others(who, k)
                else:
                    distances, indices = search.nearest(queries[who], k)
                found.distances[who], found.indices[who] = distances, stored[indices]
                progress(0.2 + 0.8 * (done := done + len(who)) / count)
        return found

    def _remember(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result | None = self._results.get(key)
        if result is not None:
            return result
        with self._working:  # whoever asks second waits for the first, and does not search again
            if key not in self._results:
                self._results[key] = compute()
            result = self._results[key]
            while len(self._results) > 1 and sum(map(_size, self._results.values())) > MEMORY:
                del self._results[next(iter(self._results))]
            return result


def _size(result: Array | Neighbors) -> int:
    return sum(part.nbytes for part in result) if isinstance(result, tuple) else result.nbytes
