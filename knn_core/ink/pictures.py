"""A picture file to an upright grey array, whatever its format, colour mode or depth."""

import io
import math
import warnings
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from knn_core import limits
from knn_core.common import Array, InputError, decoding

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "HEIF")
WORKING_PIXELS = 3_200_000  # a larger picture is shrunk; this leaves 40×40 for each of 2,000 digits

register_heif_opener(thumbnails=False)
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # our limit is lower


class Picture(NamedTuple):
    grey: Array  # brightness from 0 to 1, as (height, width) float32
    longer_side: int  # in pixels, before any shrinking


def is_picture(data: bytes) -> bool:
    try:
        with decoding("", ""), Image.open(io.BytesIO(data), formats=FORMATS):
            return True
    except InputError:
        return False


def open_picture(data: bytes, name: str) -> Picture:
    limits.check(name, len(data), limits.FILE_BYTES, "bytes")
    with decoding(name, "a picture"):
        image = _open(data, name)
        longer_side = max(image.size)
        factor = _reduction(image)  # JPEG can skip the detail that would be lost anyway
        image.draft(None, (image.width // factor or 1, image.height // factor or 1))
        ImageOps.exif_transpose(image, in_place=True)
        return Picture(_grey(image), longer_side)


def image_picture(image: Image.Image, name: str) -> Picture:
    """The caller's image is left as it is."""
    limits.check(name, image.width * image.height, limits.PIXELS, "pixels")
    with decoding(name, "a picture"):
        return Picture(_grey(ImageOps.exif_transpose(image)), max(image.size))


def _grey(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):  # 16 or 32 bits, of which any number may be in use
        deep = np.nan_to_num(_shrink(image.convert("F")), posinf=0, neginf=0)
        deep -= min(0, deep.min())
        return deep / (deep.max() or 1)
    if image.mode == "LAB":
        image = image.getchannel("L")
    if not image.has_transparency_data:
        return _brightness(image) / np.float32(255)
    # "La" holds brightness times opacity, so hidden colours do not bleed in when shrinking.
    layers = _shrink(image.convert("LA").convert("La")) / np.float32(255)
    return _flatten(layers[:, :, 0], layers[:, :, 1])


def _open(data: bytes, name: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        kinds = "bitmap text nor a readable PNG, JPEG, WebP, BMP, GIF, TIFF or HEIC picture"
        cause = f"neither {kinds}" if data else "the file is empty"
        raise InputError(f"{name}: {cause}") from None
    except Image.DecompressionBombError:
        raise InputError(f"{name}: too large: the limit is {limits.PIXELS:,} pixels") from None
    limits.check(name, image.width * image.height, limits.PIXELS, "pixels")
    # A phone's extra images are previews and depth maps. Other frames are different pictures.
    if image.format not in ("MPO", "HEIF") and getattr(image, "is_animated", False):
        raise InputError(f"{name}: holds several frames or pages; save the one to read by itself")
    return image


def _shrink(image: Image.Image) -> Array:
    return np.array(image.reduce(_reduction(image)))


def _reduction(image: Image.Image) -> int:
    """A power of two, as JPEG offers."""
    excess = max(1, image.width * image.height / WORKING_PIXELS)
    return int(2 ** math.ceil(math.log(excess, 4)))


def _brightness(image: Image.Image) -> Array:
    """Red on green can be of one brightness. Then the most telling colour stands in."""
    grey = _shrink(image.convert("L"))
    if np.ptp(grey) > 40 or image.mode in ("1", "L"):
        return grey
    return max(grey, *_shrink(image.convert("RGB")).transpose(2, 0, 1), key=np.ptp)


def _flatten(shown: Array, opacity: Array) -> Array:
    """What is opaque is either a sheet with writing on it, or the writing itself."""
    solid = opacity > 0.9 * opacity.max()
    if not solid.any() or opacity.min() > 0.9 * opacity.max():
        return shown
    tones = shown[solid] / opacity[solid]
    box = solid.any(axis=0).sum() * solid.any(axis=1).sum()
    if solid.sum() > 0.45 * box and np.ptp(tones) > 0.15:
        return np.where(solid, shown, np.median(tones))
    return 1 - opacity
