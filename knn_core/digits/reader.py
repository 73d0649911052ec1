"""Read drawings and pictures. Every answer is a vote of stored digits that can be shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

import numpy as np

from knn_core.checks import check_k
from knn_core.common import Array, Cache, InputError, Progress
from knn_core.data.bitmap_text import parse_bitmap
from knn_core.data.builtin import builtin_set, shipped
from knn_core.data.digit_file import is_text, picture_ink
from knn_core.data.digit_set import Digits
from knn_core.digits.answer import Answer, Neighbor, count_votes
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Features, Method, features_of
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.segment import split_digits
from knn_core.ink.strokes import pad_ink
from knn_core.vote import class_weights

DEFAULT_K = 5
# `python -m benchmarks.calibrate` measures these two on the tuning data.
TOO_FAR = 0.41  # under `best`, 98% of real digits have a nearer neighbour than this
TAUGHT_PULL = 0.65  # a taught example counts as this share of its distance away


class Shelf:
    """The stored digits for one training set, indexed when first needed.

    `textbook` consults the training digits alone; `best` adds all that the package ships.
    """

    def __init__(self, training: Digits | None = None, cache: Cache | None = None) -> None:
        self.training = builtin_set().train if training is None else training
        self._cache = cache or Cache()

    def index(self, preset: str = "best", metric: str = "euclidean") -> DigitIndex:
        def build(_: Progress) -> DigitIndex:
            return DigitIndex(*self._cache.get(preset, lambda _: self._stored(preset)), metric)

        return self._cache.get((preset, metric), build)

    def _stored(self, preset: str) -> tuple[Digits, Features]:
        digits = self.training
        if preset == "best":
            digits = (digits + shipped("builtin") + shipped("synthetic")).distinct()
        return digits, features_of(digits.bitmaps, preset)


@dataclass(frozen=True)
class Reader:
    """One person's settings and taught examples, over a shelf that many may share."""

    shelf: Shelf = field(default_factory=Shelf)
    method: Method = field(default_factory=Method)
    k: int = DEFAULT_K
    taught: Digits | None = None

    def read_strokes(self, strokes: Sequence[Array]) -> list[Answer]:
        """An answer for each digit drawn, left to right; none for a blank pad or dots."""
        return self.read_ink(pad_ink(strokes), "the drawing")

    def read_file(self, data: bytes, name: str) -> list[Answer]:
        """At least one answer. Bitmap text is one digit, taken as it is."""
        if not is_text(data, name):
            return self.read_ink(picture_ink(data, name), name)
        bitmap = parse_bitmap(data, name)
        if not bitmap.any():
            raise InputError(f"{name}: no writing found; every bit is 0")
        return [self._answer(bitmap, bitmap)]

    def read_ink(self, ink: Array, name: str) -> list[Answer]:
        pieces = split_digits(ink, name, self._distance)
        return [self._answer(piece, to_bitmap(piece)) for piece in pieces]

    def _answer(self, ink: Array, bitmap: Array) -> Answer:
        method = self.method
        index = self.shelf.index(method.preset, method.metric)
        k = check_k(self.k, len(index.stored))
        query = features_of(bitmap[None], "best")
        neighbors = by_shape = _neighbors(query, *self._by_shape, k)
        if index is not self.shelf.index():
            # Only `best` can tell a scribble from a digit, or a taught shape from its lookalikes.
            matching = [near.name for near in takewhile(lambda near: near.taught, by_shape)]
            taught = self.taught and self.taught[np.isin(self.taught.names, matching)]
            query = features_of(bitmap[None], method.preset)
            neighbors = _neighbors(query, *_with_taught(index, taught), k)
        factors = class_weights(index.classes, index.sizes, method.class_weight)
        votes = count_votes(
            neighbors, method.weights, dict(zip(index.classes, factors, strict=True))
        )
        is_near = by_shape[0].distance <= TOO_FAR
        return Answer(votes, neighbors, is_near, ink, bitmap, query.compared[0])

    def _distance(self, ink: Array) -> float:
        (nearest,) = _neighbors(features_of(to_bitmap(ink)[None], "best"), *self._by_shape, 1)
        return nearest.distance / TOO_FAR

    @cached_property
    def _by_shape(self) -> tuple[DigitIndex, DigitIndex | None]:
        return _with_taught(self.shelf.index(), self.taught)


def _with_taught(index: DigitIndex, taught: Digits | None) -> tuple[DigitIndex, DigitIndex | None]:
    if not taught:
        return index, None
    return index, index.alike(taught, features_of(taught.bitmaps, index.features.preset))


def _neighbors(
    query: Features, stored: DigitIndex, taught: DigitIndex | None, k: int
) -> list[Neighbor]:
    """The taught examples come first, so that they win at equal distances."""
    found = []
    for index in filter(None, [taught, stored]):
        distances, rows = index.nearest(query, min(k, len(index.stored)))
        found += [
            Neighbor(
                label=str(index.stored.labels[row]),
                name=index.stored.names[row],
                distance=float(distance) * (TAUGHT_PULL if index is taught else 1),
                bitmap=index.stored.values[row],
                compared=index.features.compared[row],
                taught=index is taught,
            )
            for distance, row in zip(distances[0], rows[0], strict=True)
        ]
    return sorted(found, key=lambda neighbor: neighbor.distance)[:k]
