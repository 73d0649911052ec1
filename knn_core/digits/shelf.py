"""The digits that a reader consults."""

from functools import partial

from knn_core.common import Array
from knn_core.data.builtin import builtin_set, shipped_digits
from knn_core.data.digit_set import Digits
from knn_core.digits import learned
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Features, features_of
from knn_core.jobs import Cache, Progress, no_progress

LEARNED = ("best", "nca")  # this preset and metric together use the map that ships


class Shelf:
    """The stored digits for one training set, indexed when first needed.

    `textbook` consults the training digits alone; `best` adds all that the package ships.
    """

    def __init__(self, training: Digits | None = None, cache: Cache | None = None) -> None:
        self.training = builtin_set().train if training is None else training
        self._cache = cache or Cache()

    def digits(self, preset: str) -> Digits:
        if preset == "textbook":
            return self.training
        return self._cache.get("digits", lambda _: (shipped_digits() + self.training).distinct())

    def index(
        self, preset: str = "best", metric: str = "nca", progress: Progress = no_progress
    ) -> DigitIndex:
        def build(progress: Progress) -> DigitIndex:
            digits = self.digits(preset)
            if (preset, metric) == LEARNED:
                coordinates = learned.stored_coordinates(digits, progress)
                return DigitIndex(digits, Features(coordinates), "euclidean")
            features = self._cache.get(
                preset, partial(features_of, digits.bitmaps, preset), progress
            )
            return DigitIndex(digits, features, metric)

        return self._cache.get((preset, metric), build, progress)


def query_features(bitmaps: Array, preset: str, metric: str) -> Features:
    """Bitmaps in the form that `Shelf.index(preset, metric)` searches."""
    if (preset, metric) == LEARNED:
        return Features(learned.coordinates(bitmaps))
    return features_of(bitmaps, preset)


def usual_metric(preset: str) -> str:
    """For reading. Evaluation starts from Euclidean distance under both presets."""
    return "nca" if preset == "best" else "euclidean"
