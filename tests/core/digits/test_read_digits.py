import io

import numpy as np
import pytest
from PIL import Image

from knn_core import InputError, read_digits
from knn_core.data.builtin import shipped_digits
from knn_core.digits import learned
from tests.helpers import FIVE, ONE, SEVEN, ZERO, grey, labels_of, moved, sample, saved, zipped

IMAGE = grey(FIVE, pen=22)
PIXELS, SMALL = np.asarray(IMAGE), np.asarray(IMAGE.resize((28, 28)))
COLOUR = np.asarray(IMAGE.convert("RGB"))
BITMAP = read_digits(IMAGE).answers[0].bitmap

SOURCES = {
    "bytes": saved(IMAGE),
    "a byte array": bytearray(saved(IMAGE)),
    "an open file": io.BytesIO(saved(IMAGE)),
    "an image": IMAGE,
    "a palette image": IMAGE.convert("P"),
    "uint8": PIXELS,
    "light on dark": 255 - PIXELS,
    "int64": PIXELS.astype(int),
    "uint16": PIXELS * np.uint16(257),
    "0 to 1": PIXELS / 255,
    "float16": (PIXELS / 255).astype(np.float16),
    "-1 to 1": PIXELS / 127.5 - 1,
    "standardised": (PIXELS - PIXELS.mean()) / PIXELS.std(),
    "0 to 16": (255 - SMALL) // 16,
    "0 and 1": (PIXELS < 128).astype(np.uint8),
    "true for ink": PIXELS < 128,
    "true for paper": PIXELS > 128,
    "colour": COLOUR,
    "colour, 0 to 1": COLOUR / 255,
    "ink in the opacity": np.dstack([0 * COLOUR, (PIXELS < 128) * np.uint8(255)]),
    "channels first": COLOUR.transpose(2, 0, 1),
    "a batch of one": SMALL[None, :, :, None],
    "a row of 784": 255 - SMALL.ravel(),
    "lists": SMALL.tolist(),
    "as img2vector gives it": BITMAP.reshape(1, -1) * 1.0,
    "an inverted bitmap": ~BITMAP,
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_kind_of_source(source):
    assert repr(read_digits(source)) == "<Reading '5', sure>"


def test_paths_and_settings(tmp_path):
    IMAGE.save(path := tmp_path / "five.png")
    (tmp_path / "mine.zip").write_bytes(zipped({"3_0.png": saved(IMAGE)}))
    assert read_digits(path).digits == read_digits(str(path)).digits == "5"
    assert read_digits(path, taught=tmp_path / "mine.zip").digits == "3"
    (answer,) = read_digits(path, k=9, preset="textbook", data="builtin").answers
    assert len(answer.neighbors) == 9 and not any(near.synthetic for near in answer.neighbors)
    assert answer.neighbors[0].distance ** 2 == pytest.approx(
        np.sum(answer.bitmap != answer.neighbors[0].bitmap)
    )


@pytest.mark.parametrize(
    "source, words",
    [
        ("nowhere.png", "nowhere.png"),
        (None, "NaN"),
        (np.zeros((28, 28)), "looks empty"),
        (np.zeros((5, 28, 28)), r"\(5, 28, 28\) is not one picture"),
        (np.arange(10), r"\(10,\)"),
        (np.full((28, 28), np.nan), "NaN"),
    ],
)
def test_refusals(source, words):
    with pytest.raises(InputError, match=words):
        read_digits(source)


def test_read_ink_reads_a_grey_array_as_a_picture(reader):
    assert labels_of(reader.read_ink(PIXELS, "grey")) == "5"


@pytest.mark.parametrize("zoom", [0.2, 1, 6])
def test_lines_and_boxes_in_the_pictures_own_pixels(zoom):
    lines = SEVEN + moved(ONE, 1, 200) + moved(FIVE, 1, 0, 300) + moved(ZERO, 1, 200, 300)
    image = grey(lines, 14, (500, 600)).resize((int(500 * zoom), int(600 * zoom)))
    reading = read_digits(saved(image, "JPEG"))
    assert (reading.text, reading.digits) == ("71\n50", "7150") and "\n" not in repr(reading)
    assert np.divide(reading.answers[3].box, zoom) == pytest.approx((288, 353, 412, 547), abs=7)


def test_a_notebook_shows_the_digit_beside_its_neighbours():
    assert read_digits(IMAGE)._repr_html_().count("<img") == 6


def test_the_callers_image_is_not_changed():
    image = Image.open(io.BytesIO(saved(IMAGE.resize((3000, 3000)), "JPEG")))
    assert read_digits(image).digits == "5" and image.size == (3000, 3000)


def test_the_shipped_coordinates_belong_to_the_shipped_digits_and_features():
    digits = shipped_digits()[::97] + sample(10)
    expected = learned.coordinates(digits.bitmaps)
    np.testing.assert_allclose(learned.stored_coordinates(digits), expected, atol=0.01)
