"""Labelled bitmaps, and their division into a training and a test part."""

from dataclasses import dataclass

import numpy as np

from knn_core.common import SIDE, Array
from knn_core.neighbors.search import content_order

TEST_EVERY = 5  # a set with no test part gives up one digit in five


@dataclass(frozen=True, eq=False)
class Digits:
    bitmaps: Array  # (digits, 32, 32) booleans
    labels: Array  # text
    names: Array  # text: the file that each came from, or its place in its source

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: Array | slice) -> "Digits":
        return Digits(self.bitmaps[which], self.labels[which], self.names[which])

    def __add__(self, other: "Digits") -> "Digits":
        return Digits(
            np.concatenate([self.bitmaps, other.bitmaps]),
            np.concatenate([self.labels, other.labels]),
            np.concatenate([self.names, other.names]),
        )

    @property
    def rows(self) -> Array:
        return self.bitmaps.reshape(-1, SIDE * SIDE)

    def distinct(self) -> "Digits":
        """Without later copies of a bitmap, so that no digit votes twice."""
        packed = np.packbits(self.rows, axis=1).view(f"S{SIDE * SIDE // 8}").ravel()
        return self[np.sort(np.unique(packed, return_index=True)[1])]

    def folds(self, count: int) -> Array:
        """A fold number for each digit. Each label is dealt evenly, whatever the digits' order."""
        order = np.random.default_rng(0).permutation(content_order(self.rows, self.labels))
        order = order[np.argsort(self.labels[order], kind="stable")]
        return np.argsort(order) % count


@dataclass(frozen=True, eq=False)
class DataSet:
    name: str  # of the test part, as a page says it: "testDigits"
    train: Digits
    test: Digits
    note: str = ""  # what a reader must know to judge a score on it

    @classmethod
    def from_unsplit(cls, name: str, digits: Digits, note: str = "") -> "DataSet":
        held_out = digits.folds(TEST_EVERY) == TEST_EVERY - 1
        note = note or "These digits have no test part."
        note += f" A seeded, stratified split holds out one digit in {TEST_EVERY} for testing."
        return cls(name, digits[~held_out], digits[held_out], note)

    def repeats(self) -> int:
        """How many test digits also occur, bit for bit, in the training part."""
        seen = set(map(bytes, np.packbits(self.train.rows, axis=1)))
        return sum(bytes(row) in seen for row in np.packbits(self.test.rows, axis=1))


def numbered(prefix: str, count: int) -> Array:
    """Names for digits that have no file of their own."""
    return np.array([f"{prefix} #{number}" for number in range(1, count + 1)], dtype=object)
