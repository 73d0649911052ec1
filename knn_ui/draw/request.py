"""What the browser sends: all that is needed to answer, so that any session can.

It sends strokes and not pixels: messages are smaller, and size and theme cannot affect the answer.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from knn_core.common import Array
from knn_core.ink.strokes import on_pad
from knn_ui.draw.pad import PEN, SIZE


@dataclass(frozen=True)
class Request:
    id: str = ""  # empty until the browser has asked
    strokes: list[list[list[float]]] = field(default_factory=list)  # x and y, in the pad's pixels
    source: str = ""  # "example" or "pictures", if it is not the visitor's own drawing
    pen: str = "resting"  # or "down", or "up" for a moment in which another stroke may follow
    pick: int | None = None  # which of several digits to explain
    newest: int = 0  # the number of the first of the pictures that were added last
    chosen: str | None = None  # a bitmap that was chosen on the map, in hexadecimal
    why: bool = False  # whether the panel that explains the answer is open
    export: list[str] = field(default_factory=list)  # entries to send back as a zip
    sheet: str = ""  # the id of the sheet that the browser has
    taught_version: str = ""
    taught: list[str] | None = None  # sent only if the session lacks that version

    @classmethod
    def from_json(cls, sent: dict[str, Any] | None) -> Self:
        names = {field.name for field in fields(cls)}
        return cls(**{name: value for name, value in (sent or {}).items() if name in names})

    def visible_strokes(self) -> list[Array]:
        """Only the ink that shows on the pad is read."""
        return on_pad(self.strokes, SIZE, PEN / 2, "the drawing")
