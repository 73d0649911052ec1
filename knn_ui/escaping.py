"""Users' text stays text."""

from html import escape


def printable(words: str) -> str:
    """With control characters spelled out, so that a file name cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in words)


def text(words: object) -> str:
    """Anything, made safe to stand in HTML."""
    return escape(printable(str(words)))
