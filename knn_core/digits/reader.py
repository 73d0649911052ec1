"""Read drawings and pictures. Every answer is a vote of digits that can be shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from knn_core import knn
from knn_core.checks import check_k
from knn_core.common import SIDE, Array, InputError, Neighbors
from knn_core.data.digit_file import Source, Writing, open_writing
from knn_core.data.digit_set import Digits
from knn_core.digits.answer import Answer, Box, Neighbor, Reading
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Features, Method
from knn_core.digits.shelf import LEARNED, Shelf, query_features
from knn_core.digits.teaching import Taught
from knn_core.ink.choose import Fit
from knn_core.ink.marks import Mark
from knn_core.ink.paper import TINY_ZOOM
from knn_core.ink.segment import Written, split_digits
from knn_core.ink.strokes import is_dot, pad_ink
from knn_core.vote import Vote, class_weights

__all__ = ["DEFAULT_K", "Reader", "Shelf"]  # a reader is made from a shelf, so both are here

# `python -m benchmarks.calibrate` gives the evidence for these, from the tuning data.
DEFAULT_K = 5
TOO_FAR = 2.1  # by the learned distance, 99% of real digits have a nearer neighbour than this
TOO_FAR_ON_AVERAGE = 2.25  # the same for the mean of the usual k, which is steadier
CIRCLE, RIVALS = 15, 3  # this many of one other label among the nearest few make an answer unsure


class Nearby(NamedTuple):
    """Where a bitmap lies by the learned distance."""

    point: Features
    circle: Neighbors  # the nearest stored digits
    distance: float  # to the nearest digit, stored or taught
    fit: Fit


@dataclass(frozen=True)
class Reader:
    """One person's settings and taught examples, over a shelf that many may share."""

    shelf: Shelf = field(default_factory=Shelf)
    method: Method = Method(*LEARNED)
    k: int = DEFAULT_K
    taught: Digits | None = None

    def read(self, source: Source, name: str | None = None) -> Reading:
        """At least one digit, or an `InputError` that says why not."""
        return self.read_writing(open_writing(source, name))

    def read_writing(self, writing: Writing) -> Reading:
        if writing.is_bitmap:
            return Reading([[self.read_bitmap(writing.ink)]])
        is_cut_out = writing.scale <= 1 / TINY_ZOOM  # from a data set, with room for one digit
        reading = self._read_lines(writing, may_touch=not is_cut_out)
        if not reading.answers:
            raise InputError(f"{writing.name}: no digit found, only other marks")
        return reading

    def read_bitmap(self, bitmap: Array) -> Answer:
        """One digit, taken as it is."""
        (nearby,) = self._look_up(bitmap[None])
        return self._answer(bitmap, bitmap, nearby, Box(0, 0, SIDE, SIDE))

    def read_drawing(self, strokes: Sequence[Array]) -> Reading:
        """Of no digits for a blank pad or dots."""
        may_touch = sum(not is_dot(stroke) for stroke in strokes) > 1  # one stroke is one digit
        return self._read_lines(Writing("the drawing", pad_ink(strokes)), may_touch)

    def read_file(self, data: bytes, name: str) -> list[Answer]:
        return self.read(data, name).answers

    def read_strokes(self, strokes: Sequence[Array]) -> list[Answer]:
        """An answer for each digit drawn, left to right; none for a blank pad or dots."""
        return self.read_drawing(strokes).answers

    def read_ink(self, ink: Array, name: str) -> list[Answer]:
        """`ink` is True where there is writing. Any other array is read as a picture."""
        if ink.dtype != bool:
            return self.read(ink, name).answers
        return self._read_lines(Writing(name, ink)).answers

    def _read_lines(self, writing: Writing, may_touch: bool = True) -> Reading:
        known = WeakKeyDictionary[Mark, Nearby]()

        def measure(marks: list[Mark]) -> list[Fit]:
            new = [mark for mark in marks if mark not in known]
            bitmaps = np.array([mark.bitmap for mark in new])
            known.update(zip(new, self._look_up(bitmaps), strict=True))
            return [known[mark].fit for mark in marks]

        def answer(written: Written) -> Answer:
            mark, before, is_read, _ = written
            box = Box(*(round(side * writing.scale) for side in written.box.tolist()))
            alone = self._answer(mark.ink, mark.bitmap, known[mark], box)
            is_crowded = mark.is_cut or not before.is_clear
            return replace(alone, before=before.text, is_crowded=is_crowded, is_read=is_read)

        lines = split_digits(writing.ink, writing.name, measure, may_touch)
        measure([written.mark for line in lines for written in line])  # strays are new to it
        return Reading([[*map(answer, line)] for line in lines])

    def _look_up(self, bitmaps: Array) -> Iterator[Nearby]:
        """The learned distance decides some things under any method, because raw bits cannot tell
        a scribble from a digit, or a taught shape from its lookalikes."""
        if not len(bitmaps):
            return
        points = query_features(bitmaps, *LEARNED)
        index = self.shelf.index()
        found = index.nearest(points, max(CIRCLE, self._k))
        for number, point in enumerate(points.rows):
            own = slice(number, number + 1)
            circle = Neighbors(found.distances[own], found.indices[own])
            to_taught, distances = self._to_taught(point), circle.distances[0, :DEFAULT_K].tolist()
            typical = min(fmean(distances) / TOO_FAR_ON_AVERAGE, to_taught / TOO_FAR)
            agreeing = int(np.bincount(index.labels[circle.indices[0, :CIRCLE]]).max())
            fit = Fit(typical, dissent=1 - agreeing / CIRCLE)
            yield Nearby(points[own], circle, min(distances[0], to_taught), fit)

    def _answer(self, ink: Array, bitmap: Array, near: Nearby, box: Box) -> Answer:
        point, circle, distance, _ = near
        nearby = self.shelf.digits("best")[circle.indices[0, :CIRCLE]]
        match = self.examples.deciding(bitmap, nearby) if self.examples else None

        how = self.method.preset, self.method.metric
        index = self.shelf.index(*how)
        query = point if how == LEARNED else query_features(bitmap[None], *how)
        found = circle.first(self.k) if how == LEARNED else index.nearest(query, self.k)
        votes = _votes(index, found, self.method)
        return Answer(
            votes=votes,
            neighbors=_neighbors(index, found),
            taught=self._taught_neighbor(match.number, query) if match else None,
            rival=_rival(nearby.labels, next(iter(votes))) if how == LEARNED else None,
            looks_like_digit=distance <= TOO_FAR,
            matches_taught=bool(match and match.is_close),
            ink=ink,
            bitmap=bitmap,
            box=box,
        )

    def _to_taught(self, point: Array) -> float:
        if not self.examples:
            return np.inf
        return float(knn.measure(point, self.examples.coordinates).min())

    def _taught_neighbor(self, number: int, query: Features) -> Neighbor:
        """With its distance under the method, so that it compares with the stored neighbours'."""
        assert self.taught
        example, how = self.taught[number : number + 1], (self.method.preset, self.method.metric)
        distance = self.shelf.index(*how).distance(query, query_features(example.bitmaps, *how))
        return Neighbor(str(example.labels[0]), example.names[0], distance, example.bitmaps[0])

    @cached_property
    def examples(self) -> Taught | None:
        """The taught digits, with their features."""
        return Taught(self.taught) if self.taught else None

    @property
    def _k(self) -> int:
        return check_k(self.k, len(self.shelf.digits(self.method.preset)))


def _votes(index: DigitIndex, found: Neighbors, method: Method) -> dict[str, float]:
    """By label: the winner, and then the others by their share."""
    factors = class_weights(index.classes, index.sizes, method.class_weight)
    vote = Vote(found, index.labels, method.weights, factors)
    totals = vote.shares()[0] * np.count_nonzero(vote.ballots)
    ranked = [vote.winners()[0], *sorted(vote.labels[0], key=lambda label: -totals[label])]
    return {str(index.classes[label]): float(totals[label]) for label in ranked if totals[label]}


def _neighbors(index: DigitIndex, found: Neighbors) -> list[Neighbor]:
    near = index.stored[found.indices[0]]
    return [
        Neighbor(str(label), name, float(distance), bitmap, name.startswith("synthetic #"))
        for label, name, distance, bitmap in zip(
            near.labels, near.names, found.distances[0], near.values, strict=True
        )
    ]


def _rival(labels: Array, winner: str) -> str | None:
    for label, count in Counter(labels[labels != winner].tolist()).most_common(1):
        if count >= RIVALS:
            return label
    return None
