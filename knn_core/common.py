"""The few names that every part of the core shares."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SIDE = 32
"""A bitmap is SIDE x SIDE booleans, True for ink."""


class InputError(ValueError):
    """A file, array or setting cannot be used. The message is meant for the user."""


class Neighbors(NamedTuple):
    """Two (queries, k) arrays, nearest first."""

    distances: Array
    indices: Array

    @staticmethod
    def empty(queries: int, k: int) -> "Neighbors":
        return Neighbors(np.empty((queries, k)), np.empty((queries, k), dtype=np.intp))

    def put(self, queries: Array | slice, theirs: "Neighbors") -> None:
        self.distances[queries], self.indices[queries] = theirs

    def first(self, k: int) -> "Neighbors":
        return Neighbors(self.distances[:, :k], self.indices[:, :k])


def blocks(count: int, size: int) -> Iterator[slice]:
    """Cut range(count) into slices of `size` (at least 1), so that memory stays bounded."""
    size = max(1, size)
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))
