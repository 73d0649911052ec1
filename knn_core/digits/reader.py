"""Read drawings and pictures. Every answer is a vote of stored digits that can be shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from threading import Lock

import numpy as np

from knn_core.common import Array, InputError
from knn_core.data.bitmap_text import parse_bitmap
from knn_core.data.builtin import builtin_set, shipped
from knn_core.data.digit_file import is_text, picture_ink
from knn_core.data.digit_set import Digits
from knn_core.digits.answer import Answer, Neighbor, count_votes
from knn_core.digits.presets import DigitSearch, Encoded, Method, encode
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.segment import split_digits
from knn_core.ink.strokes import pad_ink
from knn_core.neighbors.checks import check_k
from knn_core.neighbors.metrics import Metric
from knn_core.neighbors.vote import class_weights

DEFAULT_K = 5
# `python -m benchmarks.calibrate` measures these two on the tuning data.
TOO_FAR = 0.41  # under `best`, 98% of real digits have a nearer neighbour than this
TAUGHT_PULL = 0.65  # a taught example counts as this share of its distance away


class References:
    """Stored digits, ready to be searched under one preset and metric."""

    def __init__(self, digits: Digits, preset: str, metric: str | Metric, taught: bool = False):
        self.digits, self.preset, self.taught = digits, preset, taught
        self.search = DigitSearch(encode(digits.bitmaps, preset), digits.labels, preset, metric)

    def nearest(self, query: Encoded, k: int) -> list[Neighbor]:
        found = self.search.nearest(query, min(k, len(self.digits)))
        return [
            Neighbor(
                label=str(self.digits.labels[index]),
                name=self.digits.names[index],
                distance=float(distance) * (TAUGHT_PULL if self.taught else 1),
                bitmap=self.digits.bitmaps[index],
                compared=self.search.stored.bitmaps[index],
                taught=self.taught,
            )
            for distance, index in zip(found.distances[0], found.indices[0], strict=True)
        ]

    def factors(self, class_weight: str | None) -> dict[str, float]:
        labels, codes = self._classes
        return dict(zip(labels.tolist(), class_weights(codes, class_weight), strict=True))

    @cached_property
    def _classes(self) -> tuple[Array, Array]:
        return np.unique(self.digits.labels, return_inverse=True)


class Shelf:
    """The references for one training set, built when first needed and shared between threads.

    `textbook` consults the training digits alone; `best` adds all that the package ships.
    """

    def __init__(self, training: Digits | None = None) -> None:
        self.training = builtin_set().train if training is None else training
        self._built: dict[tuple[str, str], References] = {}
        self._building = Lock()

    def references(self, preset: str = "best", metric: str = "euclidean") -> References:
        if ready := self._built.get((preset, metric)):
            return ready
        with self._building:
            if (preset, metric) not in self._built:
                digits = self.training
                if preset == "best":
                    digits = (digits + shipped("builtin") + shipped("synthetic")).distinct()
                if metric != "euclidean":  # they are large: keep one unusual metric at a time
                    self._built = {key: r for key, r in self._built.items() if "euclidean" in key}
                self._built[preset, metric] = References(digits, preset, metric)
            return self._built[preset, metric]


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
        pieces = split_digits(ink, name, self._oddness)
        return [self._answer(piece, to_bitmap(piece)) for piece in pieces]

    def _answer(self, ink: Array, bitmap: Array) -> Answer:
        method = self.method
        stored = self.shelf.references(method.preset, method.metric)
        k = check_k(self.k, len(stored.digits))
        query = encode(bitmap[None], "best")
        neighbors = judged = _neighbors(query, self._judges, k)
        if stored is not self.shelf.references():
            # Only `best` can tell a scribble from a digit, or a taught shape from its lookalikes.
            matching = [near.name for near in takewhile(lambda near: near.taught, judged)]
            taught = self.taught and self.taught[np.isin(self.taught.names, matching)]
            query = encode(bitmap[None], method.preset)
            neighbors = _neighbors(query, _with_taught(stored, taught), k)
        votes = count_votes(neighbors, method.weights, stored.factors(method.class_weight))
        is_near = judged[0].distance <= TOO_FAR
        return Answer(votes, neighbors, is_near, ink, bitmap, query.bitmaps[0])

    def _oddness(self, ink: Array) -> float:
        (nearest,) = _neighbors(encode(to_bitmap(ink)[None], "best"), self._judges, 1)
        return nearest.distance / TOO_FAR

    @cached_property
    def _judges(self) -> list[References]:
        return _with_taught(self.shelf.references(), self.taught)


def _with_taught(stored: References, taught: Digits | None) -> list[References]:
    """The taught examples come first, so that they win at equal distances."""
    if not taught:
        return [stored]
    return [References(taught, stored.preset, stored.search.search.metric, taught=True), stored]


def _neighbors(query: Encoded, among: list[References], k: int) -> list[Neighbor]:
    found = [near for references in among for near in references.nearest(query, k)]
    return sorted(found, key=lambda neighbor: neighbor.distance)[:k]
