"""Writing is told from its paper: ruling, frames, margins and shadows."""

import numpy as np
import pytest
from PIL import Image, ImageOps

from knn_core.ink.clutter import has_patch
from knn_core.ink.strokes import draw
from tests.helpers import FIVE, FOUR, ONE, SEVEN, ZERO, grey, moved, through, written


@pytest.mark.parametrize("shift", [-82, 82])
def test_a_digit_that_touches_the_frame_of_a_photo_is_read(reader, shift):
    row = moved(ZERO, 1, shift - 12) + moved(SEVEN, 1, 200) + moved(ZERO, 1, 412 + shift)
    shade = np.linspace(0.45, 1, 700)
    assert reader.read(np.asarray(grey(row, 8, (700, 300))) * shade).digits == "070"


def test_a_notebooks_rings_are_no_digit(reader):
    rings = [ZERO[0] * (0.6, 0.1) + (-50, 45 * n) for n in range(15)]
    assert reader.read(grey(rings + moved(SEVEN, 1, 300, 200), 6, (800, 700))).digits == "7"


def test_a_one_as_tall_as_a_ruled_picture_is_not_taken_for_its_margin(reader):
    hundred = [through((60, 8), (40, 232)), *moved(ZERO, 0.6, 60, 50), *moved(ZERO, 0.6, 170, 50)]
    picture = np.array(grey(hundred, 7, (380, 240)))
    picture[210:212] = np.minimum(picture[210:212], 170)
    assert reader.read(picture).text == "100"


def test_a_form_of_boxes_is_ruling(reader):
    box = through((20, 20), (280, 20), (280, 280), (20, 280), (20, 20))
    form = [
        s for n, d in enumerate((FIVE, ZERO, SEVEN)) for s in moved([*d, box], 1, 260 * n + 50, 50)
    ]
    assert reader.read(grey(form, 6, (950, 400))).digits == "507"


def dim_photo(text):
    """Its light falls off towards the corners."""
    y, x = np.mgrid[-1:1:200j, -1:1:700j]
    picture = np.asarray(grey(written(text), 5, (700, 200))) * (0.75 - 0.2 * (x * x + y * y))
    return Image.fromarray(picture.astype(np.uint8))


@pytest.mark.parametrize(
    "tone, margins", [(255, (40, 40)), (255, (90, 0)), (0, (0, 80)), (25, (120, 50))]
)
def test_a_margin_or_a_table_around_the_paper_changes_nothing(reader, tone, margins):
    alone = reader.read(dim_photo("5074"))
    framed = reader.read(ImageOps.expand(dim_photo("5074"), margins, tone))
    assert framed.text == alone.text == "5074" and framed.sure
    boxes = [[answer.box for answer in reading.answers] for reading in (framed, alone)]
    np.testing.assert_allclose(boxes[0], np.add(boxes[1], margins * 2), atol=3)


def test_a_tilted_strip_of_paper_on_a_table(reader):
    strip = ImageOps.expand(grey(written("5074"), 5, (700, 200)), 60, 50)
    assert reader.read(strip.rotate(5, expand=True, fillcolor=50)).digits == "5074"


def test_writing_beside_a_shaded_box_is_not_passed_over(reader):
    picture = np.array(grey(ZERO + moved(SEVEN, 1, 400), 6, (800, 300)))
    picture[20:280, 350:760] = 0.7 * picture[20:280, 350:760]
    assert reader.read(picture).digits == "07"


def test_crisp_slanting_lines_in_a_screenshot_are_ruling(reader):
    y, x = np.mgrid[:200, :500]
    lines = np.exp(-((((y + x / 50) % 30 - 15) / 0.6) ** 2))
    picture = 1 - 0.3 * draw(written("5074"), 5, (500, 200)) - 0.25 * lines
    assert reader.read(picture).text == "5074"


@pytest.mark.parametrize("digit, label", [(SEVEN, "7"), (ONE, "1"), (FOUR, "4")])
def test_one_digit_cut_out_of_a_ruled_page(reader, digit, label):
    picture = np.array(grey(moved(digit, 1, 0, 60), 7, (300, 420)))
    picture[[40, 41, 42, 306, 307, 308]] = 60
    assert reader.read(picture).text == label


@pytest.mark.parametrize("name", ["12.jpg", "18.jpg"])
def test_the_bar_of_a_closely_cropped_seven_is_no_ruled_line(reader, public, name):
    with Image.open(public / "numbers" / name) as picture:
        (seven,) = (answer for answer in reader.read(picture).answers if answer.label == "7")
        assert reader.read(picture.crop(np.add(seven.box, (-2, -2, 2, 2)).tolist())).text == "7"


def test_a_shadow_with_a_ragged_outline_is_no_writing():
    ink = draw(SEVEN, 6, (300, 300)).copy()
    assert not has_patch(ink)
    ink[:, :3] = ink[:3] = True
    ink[::4, :25] = ink[:25, ::4] = True  # so ragged that little of its outline is on the frame
    assert has_patch(ink)
