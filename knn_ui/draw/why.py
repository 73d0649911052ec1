"""The steps from ink to answer, for one digit."""

from urllib.parse import quote

import numpy as np

from knn_core.data.bitmap_text import format_bitmap
from knn_core.digits.answer import Answer
from knn_core.digits.html import INK
from knn_core.ink.normalise import normalise
from knn_ui.escaping import text
from knn_ui.tiles import ONLY_FIRST, ONLY_SECOND, difference, row, tile

INK_PIXELS = 400  # at most, along a side of the picture that is sent


def why_html(answer: Answer | None, preset: str) -> str:
    if not answer:
        return '<p class="note">Draw a digit to see each step from ink to answer.</p>'
    name = f"{answer.label}_0.txt" if answer.label.isalnum() else "bitmap.txt"
    address = "data:text/plain," + quote(format_bitmap(answer.bitmap))
    link = f'<a class="plain" href="{address}" download="{text(name)}">Download the bitmap</a>'
    return _steps_html(answer, preset) + link


def _steps_html(answer: Answer, preset: str) -> str:
    """From ink to what is compared, and where the nearest neighbour differs."""
    nearest = answer.neighbors[0]
    step = 1 + max(answer.ink.shape) // INK_PIXELS
    steps = [
        tile(answer.ink[::step, ::step], "Ink", "cropped", kind="smooth"),
        tile(answer.bitmap, "32×32 bitmap", "thresholded"),
    ]
    pair = np.array([answer.bitmap, nearest.bitmap])
    ours, theirs = normalise(pair) if preset == "best" else pair
    if preset == "best":
        steps.append(tile(ours, "Normalised", "upright, even"))
    both = difference(ours, theirs)
    steps += [
        tile(theirs, f"Nearest: {nearest.label}", nearest.name),
        tile(both, "Difference", f"{np.count_nonzero(both > 1)} of 1,024 pixels"),
    ]
    key = {"both": INK, "only yours": ONLY_FIRST, "only the neighbour": ONLY_SECOND}
    swatches = "".join(f'<span><i style="background:{c}"></i>{n}</span>' for n, c in key.items())
    return row(steps, "large") + f'<p class="key">{swatches}</p>'
