"""Bitmaps as HTML. Their backgrounds are clear, so they suit light and dark pages."""

import base64
import io
from html import escape

import numpy as np
from PIL import Image

from knn_core.common import Array

INK = "#3b82f6"


def png_address(indices: Array, colours: list[str]) -> str:
    """A data: address for an array of colour numbers. Number 0 is clear; colours[0] is 1."""
    image = Image.fromarray(indices.astype(np.uint8))
    image.putpalette(bytes.fromhex("".join(colour[1:] for colour in ["#000000", *colours])))
    file = io.BytesIO()
    image.save(file, "PNG", transparency=0, compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def bitmap_figure(bitmap: Array, title: str, detail: str) -> str:
    """For a notebook, which has no style sheet of ours."""
    return (
        '<figure style="margin:0 0 8px;min-width:84px;text-align:center">'
        f'<img src="{png_address(bitmap, [INK])}" width="64" alt="{escape(title)}" '
        'style="image-rendering:pixelated">'
        f"<figcaption><b>{escape(title)}</b><br><small>{escape(detail)}</small></figcaption></figure>"
    )
