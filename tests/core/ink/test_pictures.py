import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks.photos import SCENES, photograph
from knn_core import InputError
from knn_core.ink.pictures import image_picture
from tests.helpers import FIVE, FOUR, ONE, SEVEN, ZERO, grey, labels_of, moved, saved, through

PLAIN, FAT = grey(SEVEN), grey(SEVEN, pen=36)
INK = np.asarray(PLAIN) < 128


def on_clear(colour):
    image = Image.new("RGBA", PLAIN.size, colour)  # the hidden pixels have the ink's colour too
    image.putalpha(Image.fromarray(INK))
    return image


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PLAIN.rotate(90).convert("RGB"), kind, exif=exif.tobytes())


def mistyped():
    """A rotated JPEG whose XResolution is text."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a maker"
    tags = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert tags != exif.tobytes()
    return saved(PLAIN.rotate(90), "JPEG", exif=tags)


def pages(*images):
    return saved(images[0], "TIFF", save_all=True, append_images=images[1:])


def framed(image, colour):
    return ImageOps.expand(image.convert("RGBA"), 60, colour)


FILES = {
    **{kind: saved(PLAIN, kind) for kind in ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "HEIF")},
    **{mode: saved(PLAIN.convert(mode), "TIFF") for mode in ("P", "LA", "RGBA", "CMYK", "I", "F")},
    **{f"rotated {kind}": turned(kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF", "HEIF")},
    "AVIF": saved(PLAIN, "AVIF"),
    "rotated AVIF": turned("AVIF"),
    "a mistyped tag": mistyped(),
    "a thumbnail after": pages(PLAIN, grey(ONE).resize((60, 60))),
    "a thumbnail before": pages(grey(ONE).resize((60, 60)), PLAIN),
    "LAB": saved(PLAIN.convert("RGB").convert("LAB"), "TIFF"),
    "1 bit": saved(Image.fromarray(~INK)),
    "16 bits": saved(Image.fromarray(np.asarray(PLAIN) * np.uint16(257))),
    "12 of 16 bits": saved(Image.fromarray(np.asarray(PLAIN) * np.uint16(16)), "TIFF"),
    "big-endian": saved(
        Image.fromarray((np.asarray(PLAIN) * np.uint16(257)).astype(">u2")), "TIFF"
    ),
    "large 16 bits": saved(
        Image.fromarray(np.asarray(PLAIN.resize((1500, 1500))) * np.uint16(257))
    ),
    "light on dark": saved(ImageOps.invert(PLAIN)),
    "yellow": saved(ImageOps.colorize(PLAIN, "yellow", "white")),
    "black on clear": saved(on_clear("black")),
    "white on clear": saved(on_clear("white")),
    "clear palette": saved(Image.fromarray(INK).convert("P"), "GIF", transparency=0),
    "sheet on clear": saved(framed(PLAIN, (0, 0, 0, 0))),
    "dark pad in a page": saved(framed(ImageOps.invert(PLAIN), "white")),
    "canvas in a window": saved(framed(PLAIN, "gray")),
    "red on green": saved(ImageOps.colorize(PLAIN, "red", "green", whitepoint=245)),
    "boxed": saved(grey([*SEVEN, through((25, 25), (275, 25), (275, 275), (25, 275), (25, 25))])),
    "underlined": saved(grey([*SEVEN, through((60, 280), (240, 282))])),
    "sprayed": saved(Image.fromarray(INK & (np.random.default_rng(0).random(INK.shape) < 0.2))),
    "cut close": saved(PLAIN.crop(Image.fromarray(INK).getbbox())),
    "hairline, far off": saved(grey(moved(SEVEN, 1, 2500, 100), 1, (3000, 2000))),
    "16 pixels, cut close": saved(
        FAT.crop(ImageOps.invert(FAT).point(lambda v: v > 128).getbbox()).resize((16, 16))
    ),
    "28 pixels": saved(PLAIN.resize((28, 28))),
}


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_every_way_to_save_a_picture_under_any_name(reader, data):
    assert labels_of(reader.read_file(data, "picture.txt")) == "7"


@pytest.mark.parametrize("scene", SCENES)
def test_synthetic_photos(reader, scene):
    photo = photograph(FIVE, scene, np.random.default_rng(0))
    assert labels_of(reader.read_file(photo, "photo")) == "5"


def test_a_blot_cut_from_a_data_set_is_still_read(reader):
    blot = grey([np.array([(14.0, 13), (14, 15)])], 18, (28, 28))
    assert len(reader.read_file(saved(blot), "x")) == 1


def test_a_small_loop_in_a_small_picture_stays_open(reader):
    ring = grey(ZERO, pen=85).resize((9, 9))
    (answer,) = reader.read_file(saved(ImageOps.expand(ring, 9, 245)), "x")
    assert not answer.bitmap[16, 16]


def test_real_photos_are_mostly_right_and_never_sure_and_wrong(reader, public):
    readings = {file.name: reader.read(file) for file in (public / "photos").iterdir()}
    wrong = [reading for name, reading in readings.items() if reading.digits != name[0]]
    assert len(wrong) < len(readings) / 4 and not any(reading.sure for reading in wrong)


def test_a_photographed_number(reader):
    number = FOUR + moved(ZERO, 1, 170) + moved(SEVEN, 1, 350)
    photo = photograph(number, "ruled", np.random.default_rng(1))
    assert labels_of(reader.read_file(photo, "photo")) == "407"


def test_a_row_in_a_low_strip_is_not_taken_for_ruling(reader):
    row = [
        s
        for n, shape in enumerate([ONE, FOUR, ONE, ZERO, ONE])
        for s in moved(shape, 1, 220 * n, -35)
    ]
    assert labels_of(reader.read_file(saved(grey(row, size=(1200, 235))), "x")) == "14101"


def test_a_paler_or_smaller_digit_is_not_dropped(reader):
    bold, pale = (
        grey(s, size=(700, 300)) for s in (SEVEN + moved(FIVE, 0.4, 520, 90), moved(ZERO, 1, 220))
    )
    picture = Image.fromarray(np.minimum(bold, np.maximum(pale, 180)))
    assert labels_of(reader.read_file(saved(picture), "x")) == "705"


def test_two_lines_are_read_in_order(reader):
    lines = SEVEN + moved(ONE, 1, 200) + moved(FIVE, 1, 0, 300) + moved(ZERO, 1, 200, 300)
    assert labels_of(reader.read_file(saved(grey(lines, size=(500, 600))), "x")) == "7150"


REFUSED = {
    "white": (saved(Image.new("L", (90, 90), 255)), "looks empty"),
    "clear": (saved(Image.new("RGBA", (90, 90))), "looks empty"),
    "a dot": (saved(grey([np.full((2, 2), 150)])), "looks empty"),
    "bare paper": (photograph([], "shadow", np.random.default_rng(0)), "looks empty"),
    "ruled paper": (photograph([], "ruled", np.random.default_rng(0)), "looks empty"),
    "no bytes": (b"", "is empty"),
    "cut short": (saved(PLAIN, "JPEG")[:1500], "picture: it is damaged or cut short$"),
    "two pages": (pages(PLAIN, grey(ONE)), "several frames"),
    "a thread": (saved(Image.new("1", (1, 70_000))), "70,000 pixels on a side"),
    "a pdf": (b"%PDF-1.4", "neither"),
    "frames": (saved(PLAIN, "GIF", save_all=True, append_images=[grey(ONE)]), "several frames"),
}


@pytest.mark.parametrize("data, words", REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_file_and_the_cause(reader, data, words):
    with pytest.raises(InputError, match=f"a.png: .*{words}"):
        reader.read_file(data, "a.png")


@pytest.mark.filterwarnings("error::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(12_000, 9_000), (16_320, 12_240)])
def test_a_phones_108_or_200_megapixels(reader, size):
    data = saved(PLAIN.resize(size, Image.Resampling.NEAREST), "JPEG", quality=50)
    usual = Image.MAX_IMAGE_PIXELS
    assert reader.read(data).digits == "7" and usual == Image.MAX_IMAGE_PIXELS


def test_shrinking_by_strips_is_shrinking_the_whole():
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (2501, 1999), np.uint8))
    assert (image_picture(image, "").grey == np.asarray(image.reduce(2)) / np.float32(255)).all()


def test_importing_changes_no_warning_filter_of_pillows():
    code = "import warnings, knn_core.ink.pictures; assert 'Bomb' not in str(warnings.filters)"
    subprocess.run([sys.executable, "-c", code], check=True)
