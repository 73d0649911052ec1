"""The few names that every part of the core shares."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Is told, now and then, what share of a long job is done (0 to 1)."""

SIDE = 32
"""A bitmap is SIDE x SIDE booleans, True for ink."""

NAMED = 6
"""A message lists at most this many names."""


class InputError(ValueError):
    """A file, array or setting cannot be used. The message is meant for the user."""


class Unreadable(ValueError):
    """Within `decoding`: a cause in our own words."""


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


def no_progress(_done: float) -> None:
    """The `Progress` for callers who show none."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one step, which takes the whole job from `start` to `end`."""
    return lambda done: progress(start + (end - start) * done)


class Cache:
    """Results by key, for one thread. The app passes in a kind that its visitors can share."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def get(
        self, key: Hashable, compute: Callable[[Progress], Result], progress: Progress = no_progress
    ) -> Result:
        if key not in self._results:
            self._results[key] = compute(progress)
        return self._results[key]


@contextmanager
def decoding(name: str, what: str) -> Iterator[None]:
    """Turn a decoder's failure into an `InputError`. Damaged bytes raise every kind there is,
    in words that mean nothing to the user; the system's own words are passed on."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name}: cannot be read as {what}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, MemoryError):
        return "there is too little memory"
    return getattr(error, "strerror", None) or "it is damaged or cut short"


def some(names: Iterable[str]) -> str:
    """The first few, for a message."""
    listed = sorted(names) if isinstance(names, set) else list(names)
    more = f" and {len(listed) - NAMED:,} more" if len(listed) > NAMED else ""
    return ", ".join(listed[:NAMED]) + more or "none"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def blocks(count: int, size: int) -> Iterator[slice]:
    """Cut range(count) into slices of `size` (at least 1), so that memory stays bounded."""
    size = max(1, size)
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))
