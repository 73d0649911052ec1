"""A picture of several digits, as the browser needs it to show boxes: see assets/draw/sheet.js."""

import base64
import io
from dataclasses import dataclass
from typing import Any, Self
from uuid import uuid4

import numpy as np
from PIL import Image

from knn_core.common import Array
from knn_core.data.digit_file import Writing
from knn_core.digits.answer import Answer, Reading
from knn_core.digits.taught import to_hex

PREVIEW_PIXELS, PREVIEW_QUALITY = 2000, 60  # along the longer side; of the JPEG


@dataclass(frozen=True)
class Sheet:
    id: str  # new for each reading, so that the browser is sent each once
    content: dict[str, Any]

    @classmethod
    def of(cls, writing: Writing, reading: Reading) -> Self | None:
        """None if there is only one mark to show."""
        numbers = {answer: number for number, answer in enumerate(pickable(reading))}
        if writing.grey is None or len(numbers) < 2:
            return None
        digits = [
            {
                "number": numbers[answer],
                "box": answer.box,
                "is_read": answer.is_read,
                "label": answer.label,
                "before": answer.before,
                "line": number,
                "sure": answer.sure,
                "bits": to_hex(answer.bitmap),
            }
            for number, line in enumerate(reading.marks)
            for answer in line
        ]
        height, width = (side * writing.scale for side in writing.ink.shape)
        picture = {"name": writing.name, "address": _preview(writing.grey), "size": [width, height]}
        return cls(uuid4().hex, {"picture": picture, "digits": digits})


def pickable(reading: Reading) -> list[Answer]:
    """What a request's `pick` counts."""
    return reading.answers + reading.unread


def _preview(grey: Array) -> str:
    image = Image.fromarray((grey * 255).astype(np.uint8))
    image.thumbnail((PREVIEW_PIXELS, PREVIEW_PIXELS))
    file = io.BytesIO()
    image.save(file, "JPEG", quality=PREVIEW_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
