"""Bitmaps as small HTML pictures. Their backgrounds are clear, so they suit both themes."""

import numpy as np

from knn_core.common import Array
from knn_core.digits.html import INK, png_address
from knn_ui.escaping import text

ONLY_FIRST, ONLY_SECOND = "#f97316", "#a8b0bd"


def tile(
    pixels: Array, title: str, *details: str, kind: str = "", hint: str = "", colour: str = INK
) -> str:
    """A captioned picture, of a bitmap or a `difference`."""
    address = png_address(pixels, [colour, ONLY_FIRST, ONLY_SECOND])
    lines = "".join(f"<small>{text(detail)}</small>" for detail in details)
    return (
        f'<figure class="tile {kind}" title="{text(hint)}">'
        f'<img src="{address}" alt="{text(hint or title)}">'
        f"<figcaption><b>{text(title)}</b>{lines}</figcaption></figure>"
    )


def distance_text(distance: float) -> str:
    """Three significant figures, zeros included, so that a row of them lines up."""
    return f"{distance:#.3g}".rstrip(".")


def difference(first: Array, second: Array) -> Array:
    return np.select([first & second, first, second], [1, 2, 3])


def row(tiles: list[str], kind: str = "") -> str:
    return f'<div class="tiles {kind}">{"".join(tiles)}</div>'
