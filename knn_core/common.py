"""The few names that every part of the core shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

Progress = Callable[[float], None]
"""Is told, now and then, what share of a long job is done (0 to 1)."""

SIDE = 32
"""A bitmap is SIDE x SIDE booleans, True for ink."""


class InputError(ValueError):
    """A file, array or setting cannot be used. The message is meant for the user."""


@contextmanager
def blame(name: str, what: str) -> Iterator[None]:
    """Around a decoder. They fail on damaged bytes with every kind of exception there is."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise InputError(f"{name}: cannot be read as {what} ({cause.strip()})") from error


def silent(_done: float) -> None:
    """The `Progress` for callers who show none."""


def blocks(count: int, size: int) -> Iterator[slice]:
    """Cut range(count) into slices of `size` (at least 1), so that memory stays bounded."""
    size = max(1, size)
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))
