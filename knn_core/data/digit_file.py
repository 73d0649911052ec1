"""One piece of writing, however it comes: a file of bitmap text, a picture, or an array."""

from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

import numpy as np
from PIL import Image

from knn_core.common import SIDE, Array, InputError
from knn_core.data.bitmap_text import parse_bitmap, starts_like_bits
from knn_core.data.files import read_file
from knn_core.ink.arrays import array_picture
from knn_core.ink.bitmap import rim, to_bitmap
from knn_core.ink.paper import find_ink
from knn_core.ink.picture_files import formats_of
from knn_core.ink.pictures import Picture, image_picture, open_picture
from knn_core.ink.segment import one_digit

Source = Any  # a path, bytes, an open file, a PIL image, or anything that NumPy takes as an array


@dataclass(frozen=True, eq=False)
class Writing:
    name: str  # for messages
    ink: Array  # booleans
    scale: float = 1  # the picture's pixels for each of the ink's
    is_bitmap: bool = False  # then it is one digit, taken as it is
    grey: Array | None = None  # the picture, if there was one


def open_writing(source: Source, name: str | None = None) -> Writing:
    if isinstance(source, str | PathLike):
        name, source = name or fspath(source), read_file(fspath(source))
    elif hasattr(source, "read"):
        source = source.read()
    if isinstance(source, bytes | bytearray | memoryview):
        return _from_file(bytes(source), name or "the file")
    if isinstance(source, Image.Image):
        return _from_picture(image_picture(source, name or "the image"), name or "the image")
    name = name or "the array"
    picture = array_picture(source, name)
    if picture.grey.shape == (SIDE, SIDE) and len(np.unique(picture.grey)) == 2:
        high = picture.grey == picture.grey.max()
        return Writing(name, high if rim(high).mean() < 0.5 else ~high, is_bitmap=True)
    return _from_picture(picture, name)


def file_bitmap(data: bytes, name: str) -> Array:
    """For a file that is known to hold a single digit."""
    if _is_text(data, name):
        return parse_bitmap(data, name)
    return to_bitmap(one_digit(_from_file(data, name).ink, name))


def _from_file(data: bytes, name: str) -> Writing:
    if not _is_text(data, name):
        return _from_picture(open_picture(data, name), name)
    bitmap = parse_bitmap(data, name)
    if not bitmap.any():
        raise InputError(f"{name}: no writing found; every bit is 0")
    return Writing(name, bitmap, is_bitmap=True)


def _from_picture(picture: Picture, name: str) -> Writing:
    ink = find_ink(picture.grey)
    if not ink.any():
        raise InputError(f"{name}: no writing found; the picture looks empty")
    return Writing(name, ink, picture.longer_side / max(ink.shape), grey=picture.grey)


def _is_text(data: bytes, name: str) -> bool:
    """By content. The name only decides which complaint an unreadable file gets."""
    named_as_text = name.lower().endswith((".txt", ".csv", ".tsv"))
    return starts_like_bits(data) or (named_as_text and not formats_of(data))
