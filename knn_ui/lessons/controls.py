"""A part's controls. The browser draws them, and sends each one's setting as a word.

A place in a figure is two shares of its plane, from 0 to 1: across, and up.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from knn_core.common import Array

SHARE = r"(0|1|0\.[0-9]{1,3})"
MOST_POINTS = 100  # of the visitor's own; the address has to hold them


@dataclass(frozen=True)
class Choice:
    """Buttons side by side."""

    key: str
    label: str
    options: Sequence[Any]
    start: Any = None  # by default, the first option
    only_if: tuple[str, str] | None = None  # it shows while another control has this setting
    KIND: ClassVar = "choice"

    def value(self, word: str) -> Any:
        usual = self.options[0] if self.start is None else self.start
        return next((option for option in self.options if str(option) == word), usual)

    def described(self) -> dict[str, Any]:
        """For assets/learn/controls.js."""
        words = {"options": list(map(str, self.options)), "start": str(self.value(""))}
        named = {"kind": self.KIND, "key": self.key, "label": self.label, "onlyIf": self.only_if}
        return named | words


class Slider(Choice):
    """It acts while it is held."""

    KIND = "slider"


@dataclass(frozen=True)
class Query:
    """A place that can be dragged."""

    start: tuple[float, float] = (0.5, 0.5)
    key: str = "query"

    def value(self, word: str) -> Array:
        found = re.fullmatch(f"{SHARE}_{SHARE}", word)
        return np.array(found.groups() if found else self.start, dtype=float)

    def described(self) -> dict[str, Any]:
        return {"kind": "query", "key": self.key}


@dataclass(frozen=True)
class OwnPoints:
    """Places that the visitor adds and drags, each of one of the named classes."""

    names: Sequence[str]
    key: str = "points"

    def value(self, word: str) -> Array:
        """(points, 3): a place, and a class number."""
        found = re.findall(f"{SHARE}_{SHARE}_([0-{len(self.names) - 1}])", word)
        return np.array(found[:MOST_POINTS], dtype=float).reshape(-1, 3)

    def described(self) -> dict[str, Any]:
        return {"kind": "points", "key": self.key, "names": self.names, "most": MOST_POINTS}


Control = Choice | Query | OwnPoints
