"""A picture to an upright grey array, whatever its colour mode or depth."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps

from knn_core import limits
from knn_core.common import Array, blocks
from knn_core.ink.picture_files import open_image
from knn_core.messages import decoding

WORKING_PIXELS = 3_200_000  # a larger picture is shrunk; this leaves 40×40 for each of 2,000 digits
TELLING = 40  # of 255: a range of brightness in which writing shows
OPAQUE = 0.9  # of the greatest opacity
SHEET_FILL, SHEET_TONES = 0.45, 0.15  # a sheet fills so much of its box, and has so wide a range


class Picture(NamedTuple):
    grey: Array  # brightness from 0 to 1, as (height, width) float32
    longer_side: int  # in pixels, before any shrinking


def open_picture(data: bytes, name: str) -> Picture:
    limits.check(name, len(data), limits.FILE_BYTES, "bytes")
    with decoding(name, "a picture"):
        image = open_image(data, name)
        longer_side = max(image.size)
        factor = _reduction(image)  # JPEG can skip the detail that would be lost anyway
        image.draft(None, (image.width // factor or 1, image.height // factor or 1))
        return Picture(_upright_grey(image), longer_side)


def image_picture(image: Image.Image, name: str) -> Picture:
    """The caller's image is left as it is."""
    limits.check(name, max(image.size), limits.PICTURE_SIDE, "pixels on a side")
    limits.check(name, image.width * image.height, limits.PIXELS, "pixels")
    with decoding(name, "a picture"):
        return Picture(_upright_grey(image), max(image.size))


def _upright_grey(image: Image.Image) -> Array:
    """The rotation tag alone is carried over: Pillow would fail on any other that is mistyped."""
    image.load()
    small, tag = Image.fromarray(_grey(image)), ExifTags.Base.Orientation
    with suppress(KeyError, SyntaxError, TypeError, ValueError):  # it has none, or a damaged one
        small.getexif()[tag] = int(image.getexif()[tag])
    ImageOps.exif_transpose(small, in_place=True)
    return np.asarray(small)


def _grey(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):  # 16 or 32 bits, of which any number may be in use
        deep = np.nan_to_num(_shrunk(image, "F"), posinf=0, neginf=0)
        deep -= min(0, deep.min())
        return deep / (deep.max() or 1)
    if image.mode == "LAB":
        image = image.getchannel("L")
    if not image.has_transparency_data:
        return _brightness(image) / np.float32(255)
    # "La" holds brightness times opacity, so hidden colours do not bleed in when shrinking.
    layers = _shrunk(image, "LA", "La") / np.float32(255)
    return _flatten(layers[:, :, 0], layers[:, :, 1])


def _shrunk(image: Image.Image, *modes: str) -> Array:
    """Converted to each mode in turn. It goes by strips, so no second copy is made at full size."""
    factor, strips = _reduction(image), []
    height = factor * max(1, WORKING_PIXELS // (factor * image.width))
    for rows in blocks(image.height, height):
        strip = image.crop((0, rows.start, image.width, rows.stop))
        for mode in modes:
            strip = strip.convert(mode)
        strips.append(np.asarray(strip.reduce(factor)))
    return np.concatenate(strips)


def _reduction(image: Image.Image) -> int:
    """A power of two, as JPEG offers."""
    excess = max(1, image.width * image.height / WORKING_PIXELS)
    return int(2 ** math.ceil(math.log(excess, 4)))


def _brightness(image: Image.Image) -> Array:
    """Red on green can be of one brightness. Then the most telling colour stands in."""
    grey = _shrunk(image, "L")
    if np.ptp(grey) > TELLING or image.mode in ("1", "L"):
        return grey
    return max(grey, *_shrunk(image, "RGB").transpose(2, 0, 1), key=np.ptp)


def _flatten(shown: Array, opacity: Array) -> Array:
    """What is opaque is either a sheet with writing on it, or the writing itself."""
    solid = opacity > OPAQUE * opacity.max()
    if not solid.any() or opacity.min() > OPAQUE * opacity.max():
        return shown
    tones = shown[solid] / opacity[solid]
    box = solid.any(axis=0).sum() * solid.any(axis=1).sum()
    if solid.sum() > SHEET_FILL * box and np.ptp(tones) > SHEET_TONES:
        return np.where(solid, shown, np.median(tones))
    return 1 - opacity
