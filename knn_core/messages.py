"""Words for the messages that users see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from knn_core.common import InputError

NAMED = 6
"""A message lists at most this many names."""


class Unreadable(ValueError):
    """Within `decoding`: a cause in our own words."""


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


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
