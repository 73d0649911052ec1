"""Labelled examples, and their division into a training and a test part."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from knn_core.common import Array, InputError
from knn_core.fast.ordering import sort_rows
from knn_core.messages import some

TEST_EVERY = 5  # a set with no test part gives up one example in five


@dataclass(frozen=True, eq=False)
class Examples:
    values: Array  # (examples, features), or any other shape for each example
    labels: Array
    names: Array  # text: the file that each came from, or its place in its source

    NOUN: ClassVar = "example"
    USUAL_SCALE: ClassVar = "none"

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: Array | slice | list[int]) -> Self:
        return type(self)(self.values[which], self.labels[which], self.names[which])

    def __add__(self, other: Self) -> Self:
        return type(self)(
            np.concatenate([self.values, other.values]),
            np.concatenate([self.labels, other.labels]),
            np.concatenate([self.names, other.names]),
        )

    @property
    def rows(self) -> Array:
        return self.values.reshape(len(self), np.prod(self.values.shape[1:]))

    def distinct(self) -> Self:
        """Without later copies of an example, so that none votes twice.

        The same values under another label are no copy: dropping either would take a side.
        """
        order, starts_new = self._sorted()
        starts_new[1:] |= self.labels[order][1:] != self.labels[order][:-1]
        return self[np.sort(order[starts_new])]

    def sample(self, count: int) -> Self:
        """At most so many, picked by a fixed seed."""
        return self[np.random.default_rng(0).permutation(len(self))[:count]]

    def folds(self, count: int) -> Array:
        """A fold number for each example. Each label is dealt evenly, whatever their order."""
        order = np.random.default_rng(0).permutation(self._sorted()[0])
        order = order[np.argsort(self.labels[order], kind="stable")]
        return np.argsort(order) % count

    def places_in(self, other: Self) -> Array:
        """For each example, where one with the very same values is among the others, or -1."""
        order, starts_new = (self + other)._sorted()
        kinds = np.cumsum(starts_new)[np.argsort(order)]
        places = np.full(kinds.max() + 1, -1)
        places[kinds[len(self) :]] = np.arange(len(other))
        return places[kinds[: len(self)]]

    def _sorted(self) -> tuple[Array, Array]:
        """The order by values and then labels; and whether each differs from the one before."""
        order, firsts = sort_rows(self.rows, np.unique(self.labels, return_inverse=True)[1])
        return order, np.isin(np.arange(len(self)), firsts)


class Digits(Examples):
    """Examples whose values are (32, 32) booleans, and whose labels are text."""

    NOUN = "digit"

    @property
    def bitmaps(self) -> Array:
        return self.values


Kind = TypeVar("Kind", bound=Examples)


@dataclass(frozen=True, eq=False)
class DataSet(Generic[Kind]):
    name: str  # of the test part, as a page says it: "testDigits"
    train: Kind
    test: Kind
    note: str = ""  # what a reader must know to judge a score on it


DigitSet = DataSet[Digits]
AnySet = TypeVar("AnySet", bound=DataSet[Any])


def split(name: str, examples: Kind, note: str = "") -> DataSet[Kind]:
    """For examples that come without a test part."""
    is_test = held_out(examples)
    return DataSet(name, examples[~is_test], examples[is_test], split_note(examples, note))


def held_out(examples: Examples) -> Array:
    is_test = examples.folds(TEST_EVERY) == TEST_EVERY - 1
    labels, counts = np.unique(examples.labels, return_counts=True)
    for label in labels[counts < TEST_EVERY]:  # one is tested, if another is left to learn from
        own = np.flatnonzero(examples.labels == label)
        is_test[own] = examples[own].folds(len(own)) == 1
    return is_test


def split_note(examples: Examples, about: str = "") -> str:
    about = about or f"These {examples.NOUN}s have no test part."
    share = f"one {examples.NOUN} in {TEST_EVERY}"
    return f"{about} A seeded, stratified split holds out {share} for testing."


def tested_on(data: DataSet[Kind], other: DataSet[Kind]) -> DataSet[Kind]:
    """`data`'s training part, with the other's test part if it has one, and else all of it."""
    note = f"The {len(data.train):,} training {data.train.NOUN}s of {data.name} are stored."
    test = other.test or other.train
    return checked(replace(other, train=data.train, test=test, note=f"{note} {other.note}"))


def checked(data: AnySet) -> AnySet:
    """With a note on whatever is odd about its labels."""
    known, asked, noun = set(data.train.labels), set(data.test.labels), data.train.NOUN
    if not known & asked:
        raise InputError(
            f"{data.name}: cannot be evaluated; the training labels are {some(known)}, "
            f"but the test labels are {some(asked)}"
        )
    notes = [data.note.strip()]
    if not known <= set("0123456789"):  # they may be writers' names, or numbers of files
        notes.append(f"The labels found are {some(known)}.")
    if asked - known:
        notes.append(f"Test labels with no training {noun}: {some(asked - known)}.")
    if known - asked:
        notes.append(f"Labels with no test {noun}: {some(known - asked)}.")
    return data if len(notes) == 1 else replace(data, note=" ".join(notes).strip())


def numbered(prefix: str, count: int) -> Array:
    """Names for digits that have no file of their own."""
    return np.array([f"{prefix} #{number}" for number in range(1, count + 1)], dtype=object)
