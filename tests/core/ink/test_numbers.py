"""Several digits in one picture: signs, lines, touching digits, and what is left unread."""

import csv

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from benchmarks import handwriting
from benchmarks.common import pen_digits
from benchmarks.photos import photograph, photograph_page
from benchmarks.whole_numbers import SIGNED, groups, lines_of
from knn_core.data.digit_file import file_bitmap
from knn_core.ink.choose import Fit, choose
from knn_core.ink.marks import Mark
from knn_core.ink.strokes import draw
from tests.helpers import (
    FIVE,
    ONE,
    SEVEN,
    SHAPES,
    STAR,
    ZERO,
    grey,
    moved,
    saved,
    through,
    written,
)


@pytest.mark.parametrize("text", ["3.14", "7.5", "-7", "-0.5", "10,5", "3.14 15", "40 -7"])
@pytest.mark.parametrize("seed", range(3))
def test_signs_points_and_gaps_on_the_pad_and_in_a_picture(reader, text, seed):
    strokes = written(text, seed)
    for reading in (reader.read_drawing(strokes), reader.read(grey(strokes, 7, (900, 200)))):
        assert (reading.text, reading.unread) == (text, [])
        assert reading.digits == "".join(filter(str.isdigit, text))


@pytest.mark.parametrize(
    "piece, digit, expected",
    [
        (through((105, 165), (150, 160)), SEVEN, "07"),  # a crossbar that stops short
        (through((152, 185), (148, 275)), [through((130, 55), (95, 215), (138, 222))], "04"),
    ],
)
def test_a_stroke_of_a_digit_is_no_minus_or_comma(reader, piece, digit, expected):
    strokes = moved(ZERO, 1, -170) + digit + [piece] + moved(ZERO, 1, 170)
    assert reader.read_drawing(strokes).text == expected + "0"


def test_a_low_wide_two_is_no_minus_and_nor_is_the_flag_of_a_five(reader):
    two = through((100, 135), (135, 120), (150, 145), (110, 195), (260, 195))
    reading = reader.read_drawing([*moved(SEVEN, 1, -170), two, *moved(ZERO, 1, 210)])
    assert "-" not in reading.text and len(reading.answers + reading.unread) == 3
    five = [FIVE[0] * (1, 0.75) + (0, 60), through((130, 108), (240, 112))]
    assert reader.read_drawing(five + moved(ZERO, 1, 190)).text == "50"


@pytest.mark.parametrize("dots", [[(235, 130), (235, 230)], [(282, 240)]], ids=["colon", "crumb"])
def test_a_point_that_may_be_something_else_is_never_sure(reader, dots):
    digits = ZERO + moved(SEVEN, 1, 165)
    assert reader.read_drawing([*digits, through((235, 235), (237, 237))]).sure
    reading = reader.read_drawing(digits + [through(dot, np.add(dot, 2)) for dot in dots])
    assert reading.text == "0.7" and not reading.sure


def test_on_the_pad_a_point_that_touches_its_digit_is_read_but_never_sure(reader):
    point = through((155, 249), (156, 250))
    reading = reader.read_drawing([*ONE, point, *moved(ZERO, 1, 150)])
    assert reading.text == "1.0" and not reading.sure


def test_a_point_under_the_top_of_a_seven(reader):
    strokes = [*SEVEN, through((155, 249), (156, 250)), *moved(ZERO, 1, 150)]
    assert reader.read(grey(strokes, 6, (450, 300))).text == "7.0"


@pytest.mark.parametrize(
    "gaps, text",
    [((1.3, 0.9, 1.25), "0 0 0 0"), ((0.7, 1.25, 0.8), "0000"), ((0.3, 3, 0.3), "00 00")],
)
def test_evenly_spread_digits_all_stand_alone_or_none(reader, gaps, text):
    lefts = np.cumsum([0, *(110 + 190 * np.array(gaps))])
    assert reader.read_drawing([ZERO[0] + (left, 0) for left in lefts]).text == text


def test_dust_and_an_underline_are_no_signs(reader):
    ink = draw([*written("407"), through((25, 165), (330, 167))], 7, (400, 200)).copy()
    ink[130:132, 10:400:25] = True
    assert reader.read(ink).text == "407"


def test_a_tall_one_beside_small_zeros(reader):
    hundred = moved(ONE, 1, -100) + moved(ZERO, 0.45, 50, 130) + moved(ZERO, 0.45, 125, 130)
    assert reader.read_drawing(hundred).text == "100"


def test_a_mark_that_is_no_digit_is_shown_as_unread_and_makes_the_reading_unsure(reader):
    scrawl = np.random.default_rng(0).uniform((320, 50), (500, 250), (25, 2))
    reading = reader.read(grey([*SEVEN, scrawl, *moved(ZERO, 1, 520)], 6, (800, 300)))
    (mark,) = reading.unread
    assert (reading.digits, reading.text) == ("70", "7 0")
    assert 310 < mark.box.left < mark.box.right < 510 and not mark.sure
    assert all(answer.sure for answer in reading.answers) and not reading.sure


def test_small_writing_beside_a_pen_is_not_passed_over_for_a_sure_one(reader):
    pen = [through((80, 40), (110, 860))]
    reading = reader.read(grey(pen + moved(ZERO, 0.8, 300, 300), 8, (700, 900)))
    assert "0" in reading.digits or (reading.unread and not reading.sure)


def test_a_long_run_of_touching_digits_is_not_taken_for_an_underline(reader):
    run = [stroke for n in range(12) for stroke in moved(ZERO, 1, 250 + 108 * n)]
    reading = reader.read(grey(SEVEN + run, size=(1750, 300)))
    assert reading.text.startswith("7") and not reading.sure


def test_an_eight_in_two_loops_and_a_digit_beside_a_sliver_are_one_digit_each(reader):
    loop = [ZERO[0] * (0.9, 0.5)]
    assert reader.read_drawing(loop + moved(loop, 1, 0, 102)).text == "8"
    assert reader.read(grey([*SEVEN, through((40, 70), (41, 125))], 22)).digits == "7"


def test_a_doodle_alone_is_still_shown_its_neighbours(reader):
    reading = reader.read_drawing(STAR)
    assert len(reading.answers) == 1 and not reading.sure


@pytest.mark.parametrize("text", ["50", "07", "45", "500", "070"])
def test_touching_digits_are_cut_apart_but_never_sure(reader, text):
    ink = handwriting.touching([SHAPES[label] for label in text], np.random.default_rng(1))
    reading = reader.read(ink)
    assert reading.text == text and not any(answer.sure for answer in reading.answers)


def test_on_the_pad_two_strokes_may_be_touching_digits_but_one_is_never_cut(reader):
    left, right = ZERO[0] - (55, 0), ZERO[0] + (55, 0)
    assert reader.read_drawing([left, right]).text == "00"
    unbroken = np.vstack([np.roll(left[1:], -7, axis=0), np.roll(right[1:], 7, axis=0)])
    assert len(reader.read_strokes([unbroken])) == 1


def test_the_staggered_halves_of_a_four_are_one_digit(reader):
    halves = [
        through((100, 40), (88, 150), (110, 190), (165, 195)),
        through((200, 110), (180, 235)),
    ]
    assert reader.read_drawing(halves).text == "4"


@pytest.mark.parametrize("seed", range(5))
def test_the_cheapest_path_loses_no_ink(seed):
    rng = np.random.default_rng(seed)
    ink = handwriting.touching([ZERO, SEVEN, ZERO], rng)
    mark = Mark(np.argwhere(ink))

    def measure(marks):
        return [Fit(9 if other is mark else rng.uniform(0.5, 1), 0) for other in marks]

    chosen = choose([mark], mark.height, measure, most_cuts=100)
    used = sorted(map(tuple, np.concatenate([choice.mark.pixels for choice in chosen])))
    assert len(chosen) > 1 and set(used) == set(map(tuple, mark.pixels))
    assert len(used) < 1.1 * len(mark.pixels)  # two cuts may cross


@pytest.mark.parametrize("rows, columns, degrees", [(10, 12, 4), (6, 20, -10), (1, 60, 0)])
def test_sheets_and_long_rows_keep_their_order(reader, rows, columns, degrees):
    rng = np.random.default_rng(0)
    truth = ["".join(rng.choice([*"0157"], columns)) for _ in range(rows)]
    strokes = handwriting.on_a_sheet([[SHAPES[n] for n in line] for line in truth], degrees, rng)
    reading = reader.read(photograph_page(strokes, 4000, 3, rng))
    assert lines_of(reading).split() == truth


@pytest.mark.parametrize("degrees", [-14, 14])
def test_a_tilted_pages_digits_are_turned_upright_and_its_boxes_stay_in_place(reader, degrees):
    page = [s for n in range(20) for s in moved(SEVEN, 0.3, 70 * (n % 5) + 90, 90 * (n // 5) + 90)]
    tilted = grey(page, 5, (550, 550)).rotate(degrees, Image.Resampling.BICUBIC, fillcolor=245)
    level, turned = reader.read(grey(page, 5, (550, 550))).answers, reader.read(tilted).answers
    for ours, theirs in zip(level, turned, strict=True):
        assert np.mean(ours.bitmap == theirs.bitmap) > 0.94
    marks = ndimage.find_objects(ndimage.label(np.asarray(tilted) < 170, np.ones((3, 3)))[0])
    boxes = np.array([(x.start, y.start, x.stop, y.stop) for y, x in marks])
    assert all(np.abs(boxes - answer.box).max(axis=1).min() <= 2 for answer in turned)


@pytest.mark.parametrize("degrees", [-18, 18])
def test_a_short_number_written_uphill_is_one_line(reader, degrees):
    rise, uphill = 300 * np.tan(np.radians(degrees)), []
    for place, digit in enumerate((FIVE, ZERO, SEVEN, ONE)):
        uphill += moved(digit, 1, 300 * place, rise * place)
    assert lines_of(reader.read_drawing(uphill)) == "5071"


def test_a_data_sets_picture_takes_the_same_path(reader):
    photo = photograph(FIVE, "squared", np.random.default_rng(0))
    assert (file_bitmap(photo, "5.jpg") == reader.read(photo).answers[0].bitmap).all()


def test_boxes_are_in_the_pixels_of_a_picture_that_was_shrunk(reader):
    picture = grey(moved(SEVEN, 4, 2000, 1000), 30, (4000, 3000))
    (answer,) = reader.read(saved(picture, "JPEG")).answers
    expected = Image.eval(picture, lambda value: value < 128).getbbox()
    np.testing.assert_allclose(answer.box, expected, atol=4)


def test_no_real_picture_of_numbers_is_sure_and_wrong(reader, public):
    with (public / "numbers/labels.csv").open() as labels:
        truths = {row["file"]: row["digits"] for row in csv.DictReader(labels)}
    readings = {name: reader.read(public / "numbers" / name) for name in truths}
    wrong = {name for name in truths if lines_of(readings[name]) != truths[name]}
    assert not any(readings[name].sure for name in wrong) and len(wrong) < len(truths) / 4
    assert not wrong & {"01.jpg", "16.jpg", "30.png", "31.png"}  # each once lost a digit


@pytest.mark.usefixtures("public")
def test_real_strokes_as_touching_pairs_and_with_signs(reader):
    rng, pens = np.random.default_rng(0), pen_digits(tuning=True)
    pairs = [reader.read(handwriting.touching(s, rng)).digits == t for s, t in groups(pens, 2, 60)]
    signed = []
    for pattern, (digits, truth) in zip(SIGNED * 20, groups(pens, 3, 120), strict=True):
        text = pattern.format(*truth)
        signed.append(reader.read_drawing(handwriting.with_signs(digits, text, rng)).text == text)
    assert np.mean(pairs) > 0.83 and np.mean(signed) > 0.93
