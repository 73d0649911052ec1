"""Prompted handwriting as a browser stores it. The format is a promise: see docs/data.md."""

import json
from collections.abc import Sequence

import numpy as np

from knn_core import limits
from knn_core.common import Array, InputError
from knn_core.data.digit_set import Digits, numbered
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.segment import one_digit
from knn_core.ink.strokes import on_pad, pad_ink
from knn_core.messages import decoding


def read_handwriting(entries: Sequence[str], pad_size: int) -> Digits:
    """Each entry is a label, a colon, and strokes as JSON."""
    limits.check("the handwriting", len(entries), limits.HANDWRITTEN, "digits")
    names = numbered("your digit", len(entries))
    bitmaps = [_bitmap(entry, name, pad_size) for entry, name in zip(entries, names, strict=True)]
    return Digits(np.array(bitmaps), np.array([entry[0] for entry in entries]), names)


def _bitmap(entry: str, name: str, pad_size: int) -> Array:
    with decoding(name, "strokes"):
        ink = pad_ink(on_pad(json.loads(entry[2:]), pad_size, 0, name))
    if not ink.any():
        raise InputError(f"{name}, a {entry[0]}, is only a dot; choose it and write it again")
    return to_bitmap(one_digit(ink, name))
