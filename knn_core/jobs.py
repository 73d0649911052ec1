"""Long jobs: telling how far they have got, and keeping their results."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Is told, now and then, what share of a long job is done (0 to 1)."""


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
