"""Every cache and lock that visitors share. Each visitor's page runs in a thread of its own.

Streamlit's own caches could neither report progress nor be filled before the first visitor.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec
from weakref import WeakValueDictionary

import numpy as np
import streamlit as st
from cachetools import LRUCache, TTLCache

from knn_core.jobs import Cache, Progress, Result, no_progress

BUSY_SECONDS = 2
POLL = 0.1  # seconds between reports to a visitor who waits for another's job

LESSON_BYTES, LEAST_BYTES = 100_000_000, 200_000  # so the lessons keep 500 results at most

Arguments = ParamSpec("Arguments")


@dataclass
class _Job:
    lock: Lock = field(default_factory=Lock)
    done: float = 0


class Locks:
    """A lock for each key, so that nobody waits for work that is not theirs."""

    def __init__(self) -> None:
        self._jobs = WeakValueDictionary[Hashable, _Job]()
        self._guard = Lock()

    @contextmanager
    def hold(self, key: Hashable, progress: Progress = no_progress) -> Iterator[Progress]:
        """Gives the holder a `Progress` that those who wait for the key are shown too."""
        with self._guard:
            job = self._jobs.setdefault(key, _Job())
        while not job.lock.acquire(timeout=POLL):
            progress(job.done)

        def report(done: float) -> None:
            job.done = done
            progress(done)

        try:
            yield report
        finally:
            job.lock.release()


class SharedCache(Cache):
    """Computes each result once. Past `budget` bytes of arrays, the least recently used go.

    Each result counts as `least` bytes or more, which bounds the number of those without arrays.
    """

    def __init__(self, budget: float = math.inf, least: int = 0) -> None:
        self._recent = LRUCache[Hashable, Any](budget, lambda result: max(least, _bytes(result)))
        self._guard, self._locks = Lock(), Locks()

    def get(
        self, key: Hashable, compute: Callable[[Progress], Result], progress: Progress = no_progress
    ) -> Result:
        with self._locks.hold(key, progress) as report:
            with self._guard, suppress(KeyError):
                return self._recent[key]
            result = compute(report)
            with self._guard:
                self._recent[key] = result
            return result


def _bytes(result: object) -> int:
    parts = result if isinstance(result, tuple) else [result]
    return sum(getattr(part, "nbytes", 0) for part in parts)


libraries = SharedCache()  # by data source
tables = SharedCache()  # those that ship, by name
maps = SharedCache()  # by shelf
_lessons = SharedCache(LESSON_BYTES, LEAST_BYTES)
locks = Locks()  # for work that one visitor at a time may do
_lately_busy: TTLCache[str, None] = TTLCache(maxsize=math.inf, ttl=BUSY_SECONDS)


def remember(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For the lessons' functions. Arrays count as the same if their contents are."""

    @wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = function, *map(_as_key, args), *sorted(kwargs.items())
        return _lessons.get(key, lambda _: function(*args, **kwargs))

    return remembering


def _as_key(value: object) -> object:
    return (value.shape, hash(value.tobytes())) if isinstance(value, np.ndarray) else value


def busy_visitors(visitor: str) -> int:
    """How many visitors have asked for an answer lately, this one included."""
    with locks.hold("count the visitors"):
        _lately_busy[visitor] = None
        return len(_lately_busy)


def latest(name: str, key: Hashable, compute: Callable[[], Result]) -> Result:
    """One visitor's last result of that name. Their session holds it, so nobody else can see it."""
    results = st.session_state.setdefault("latest", {})
    if name not in results or results[name][0] != key:
        results[name] = key, compute()
    return results[name][1]


def forget_latest() -> None:
    st.session_state.pop("latest", None)
