"""Open a picture file, whatever its name, if it can be decoded within the limit on memory."""

import io
from contextlib import suppress
from itertools import islice
from threading import Lock

from PIL import Image, ImageSequence
from pillow_heif import register_heif_opener

from knn_core import limits
from knn_core.common import InputError

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF")
SIGNATURE_BYTES = 16
MOST_FRAMES = 16  # are looked at; a picture has fewer thumbnails
THUMBNAIL = 1 / 3  # of its picture's width, at most
SUBFILE_TYPE, REDUCED = 254, 1  # TIFF's tag, and its flag for a smaller copy

_lifting = Lock()

register_heif_opener(thumbnails=False)


def formats_of(data: bytes) -> list[str]:
    """Those whose signature it starts with. AVIF and HEIF share one."""
    Image.init()
    accepts = {name: Image.OPEN[name][1] for name in FORMATS}
    start = data[:SIGNATURE_BYTES]
    return [name for name, accept in accepts.items() if accept and accept(start) is True]


def open_image(data: bytes, name: str) -> Image.Image:
    """Not yet decoded."""
    if not (formats := formats_of(data)):
        kinds = "bitmap text nor a PNG, JPEG, WebP, BMP, GIF, TIFF, AVIF or HEIC picture"
        raise InputError(f"{name}: neither {kinds}" if data else f"{name}: the file is empty")
    for kind in formats:
        with suppress(SyntaxError):  # Pillow's word for "not of this format"
            try:
                image = _only_picture(_opened(data, kind), name)
            except Image.DecompressionBombError:
                raise InputError(f"{name}: too large: it has far too many pixels") from None
            limits.check(name, max(image.size), limits.PICTURE_SIDE, "pixels on a side")
            limits.check(name, image.width * image.height, _most_pixels(image), "pixels")
            return image
    raise InputError(f"{name}: cannot be read as a picture: it is damaged or cut short")


def _opened(data: bytes, kind: str) -> Image.Image:
    """Pillow's own limit would refuse a phone's largest JPEG, and only a global setting lifts it.

    So it is lifted just while a JPEG's header is read, and ours is checked in its place.
    """
    with _lifting:
        usual = Image.MAX_IMAGE_PIXELS
        Image.MAX_IMAGE_PIXELS = None if kind == "JPEG" else usual
        try:
            return Image.OPEN[kind][0](io.BytesIO(data), "")
        finally:
            Image.MAX_IMAGE_PIXELS = usual


def _only_picture(image: Image.Image, name: str) -> Image.Image:
    """A phone's extra images are previews and depth maps. Other frames are different pictures."""
    if image.format in ("MPO", "HEIF") or not getattr(image, "is_animated", False):
        return image
    if image.format == "TIFF":
        frames = islice(ImageSequence.Iterator(image), MOST_FRAMES)
        found = [(frame.width, frame.getexif().get(SUBFILE_TYPE, 0) & REDUCED) for frame in frames]
        least = THUMBNAIL * max(width for width, _ in found)
        pages = [n for n, (width, is_copy) in enumerate(found) if width > least and not is_copy]
        if len(pages) == 1:
            image.seek(pages[0])
            return image
    raise InputError(f"{name}: holds several frames or pages; save the one to read by itself")


def _most_pixels(image: Image.Image) -> int:
    """Decoders differ in the memory that they take for each pixel."""
    if image.format in ("JPEG", "MPO") and not image.info.get("progressive"):
        return limits.JPEG_PIXELS
    return limits.PIXELS_BY_FORMAT.get(image.format or "", limits.PIXELS)
