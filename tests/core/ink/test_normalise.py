import numpy as np
import pytest
from scipy import ndimage

from knn_core.ink.bitmap import stroke_width, to_bitmap
from knn_core.ink.normalise import normalise
from knn_core.ink.strokes import draw
from tests.helpers import SEVEN, ZERO, moved


def bitmap(strokes, pen=18):
    return to_bitmap(draw(strokes, pen, (600, 600)))


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


def test_a_bitmap_is_cropped_and_centred():
    result = bitmap(moved(ZERO, 1, 300, 20))
    assert result.shape == (32, 32) and result[0].any() and result[-1].any()
    assert ndimage.center_of_mass(result) == pytest.approx((15.5, 15.5), abs=0.5)


def test_a_hairline_survives_in_one_piece():
    result = bitmap(moved(ZERO, 2), pen=1)
    assert ndimage.label(result)[1] == 1 and 2 < stroke_width(result) < 4


@pytest.mark.parametrize(
    "change",
    [[[1, 0], [-0.25, 1]], [[1, 0], [0.25, 1]], [[0.75, 0], [0, 1]]],
    ids=["slant", "back slant", "narrow"],
)
def test_normalising_brings_two_hands_closer(change):
    pair = np.array([bitmap(ZERO), bitmap([stroke @ change + 100 for stroke in ZERO])])
    assert overlap(*normalise(pair)) > overlap(*pair) + 0.15


def test_stroke_widths_converge():
    pair = np.array([bitmap(SEVEN, 5), bitmap(SEVEN, 50)])
    before, after = (stroke_width(b) / stroke_width(a) for a, b in (pair, normalise(pair)))
    assert before > 2 and after < 0.7 * before


def test_specks_and_blanks():
    clean = bitmap(SEVEN)
    speckled = clean.copy()
    speckled[30, 30] = True
    first, second, blank = normalise(np.array([clean, speckled, np.zeros_like(clean)]))
    assert (first == second).all() and not blank.any()
