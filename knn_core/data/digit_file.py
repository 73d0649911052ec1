"""One file of writing: bitmap text, or a picture."""

from knn_core.common import Array, InputError
from knn_core.data.bitmap_text import parse_bitmap, starts_like_bits
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.paper import find_ink
from knn_core.ink.pictures import is_picture, open_picture
from knn_core.ink.segment import one_digit


def is_text(data: bytes, name: str) -> bool:
    """By content. The name only decides which complaint an unreadable file gets."""
    named_as_text = name.lower().endswith((".txt", ".csv", ".tsv"))
    return starts_like_bits(data) or (named_as_text and not is_picture(data))


def picture_ink(data: bytes, name: str) -> Array:
    ink = find_ink(open_picture(data, name))
    if not ink.any():
        raise InputError(f"{name}: no writing found; the picture looks empty")
    return ink


def file_bitmap(data: bytes, name: str) -> Array:
    """For a file that is known to hold a single digit."""
    if is_text(data, name):
        return parse_bitmap(data, name)
    return to_bitmap(one_digit(picture_ink(data, name), name))
