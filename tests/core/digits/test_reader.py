from dataclasses import replace

import numpy as np
import pytest

from benchmarks import handwriting
from benchmarks.common import pen_digits
from knn_core import InputError, KNNClassifier, limits
from knn_core.data.bitmap_text import format_bitmap
from knn_core.digits.presets import Method
from knn_core.digits.reader import Reader, Shelf
from tests.helpers import (
    FIVE,
    FOUR,
    ONE,
    SEVEN,
    SHAPES,
    STAR,
    ZERO,
    labels_of,
    moved,
    sample,
    through,
)

DOT = [np.array([[20.0, 280], [20, 280]])]


@pytest.mark.parametrize("label", SHAPES)
def test_size_place_and_a_stray_dot_do_not_matter(reader, label):
    (large,) = reader.read_strokes(SHAPES[label])
    (small,) = reader.read_strokes(moved(SHAPES[label], 0.25, 200, 8) + DOT)
    assert large.label == small.label == label and large.sure
    assert np.mean(large.bitmap == small.bitmap) > 0.97


def test_a_slash_inside_a_zero_is_not_a_ringed_one(reader):
    wide = [stroke * (1.5, 1) - (75, 0) for stroke in ZERO]
    assert labels_of(reader.read_strokes([*wide, through((190, 95), (110, 205))])) == "0"


def test_nothing_and_dots_give_no_answer(reader):
    assert reader.read_strokes([]) == reader.read_strokes(DOT + moved(DOT, 1, 99, -99)) == []


def test_digits_are_read_left_to_right_whatever_the_stroke_order(reader):
    number = moved(FIVE, 1, 380) + moved(ONE, 1, 45) + ONE + moved(FOUR, 1, 190)
    assert labels_of(reader.read_strokes(number)) == "1145"


@pytest.mark.parametrize("preset", ["best", "textbook"])
def test_a_star_is_not_a_digit(reader, preset):
    (answer,) = replace(reader, method=Method(preset)).read_strokes(STAR)
    assert not answer.looks_like_digit and not answer.sure


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_textbook_votes_are_the_plain_classifiers(reader, weights, class_weight):
    train, digits = reader.shelf.training, sample(20)
    model = KNNClassifier(8, weights=weights, class_weight=class_weight).fit(
        train.rows, train.labels
    )
    plain = replace(reader, method=Method("textbook", "euclidean", weights, class_weight), k=8)
    answers = [plain.read_file(format_bitmap(b).encode(), "x")[0] for b in digits.bitmaps]
    votes = [[answer.votes.get(label, 0) for label in model.classes_] for answer in answers]
    np.testing.assert_allclose(votes, 8 * model.predict_proba(digits.rows))
    assert [answer.label for answer in answers] == model.predict(digits.rows).tolist()
    assert any(answer.runner_up and not answer.sure for answer in answers)


@pytest.mark.parametrize("preset", ["best", "textbook"])
def test_one_bitmap_with_two_labels_gives_one_answer_in_either_order(preset):
    twins = replace(sample(1) + sample(1), labels=np.array(["x", "y"]))
    readers = [Reader(Shelf(twins[::way]), Method(preset), k=2) for way in (1, -1)]
    text = format_bitmap(twins.bitmaps[0]).encode()
    first, second = (reader.read_file(text, "x")[0].votes for reader in readers)
    assert list(first.items()) == list(second.items()) == [("x", 1), ("y", 1)]


def test_a_training_digit_that_also_ships_votes_once(reader):
    text = format_bitmap(reader.shelf.training.bitmaps[0]).encode()
    nearest, second, *_ = reader.read_file(text, "x")[0].neighbors
    assert nearest.distance == 0 < second.distance


@pytest.mark.parametrize(
    "votes, sure", [((5, 0), True), ((4, 1), True), ((3, 1), False), ((3, 2), False)]
)
def test_sure_takes_more_than_three_quarters_of_the_votes(reader, votes, sure):
    (answer,) = reader.read_strokes(SEVEN)
    assert replace(answer, votes=dict(zip("71", votes, strict=True))).sure == sure


def test_too_many_marks_are_refused(reader):
    one = np.pad(np.ones((14, 1), dtype=bool), 6)
    assert labels_of(reader.read_ink(np.tile(one, (40, 50)), "page")) == "1" * 2000
    with pytest.raises(
        InputError, match=f"10,100 separate marks, and the limit is {limits.MARKS:,}"
    ):
        reader.read_ink(np.tile(one, (100, 101)), "page")


@pytest.mark.usefixtures("public")
def test_real_pen_strokes(reader):
    rng, pens = np.random.default_rng(0), pen_digits(tuning=True)
    answers = [reader.read_strokes(handwriting.on_pad(strokes, rng)) for strokes, _ in pens]
    assert np.mean([labels_of(a) == t for a, (_, t) in zip(answers, pens, strict=True)]) > 0.985
    assert np.mean([a[0].looks_like_digit for a in answers]) > 0.97
    assert np.mean([near.synthetic for a in answers for near in a[0].neighbors]) < 0.3


@pytest.mark.parametrize(
    "doodle, most",
    [(handwriting.scribble, 0.15), (handwriting.narrow_scribble, 0.2), (handwriting.smiley, 0.15)],
)
def test_doodles_are_flagged(reader, doodle, most):
    rng = np.random.default_rng(0)
    readings = [reader.read_drawing(doodle(rng)) for _ in range(100)]
    assert np.mean([all(a.looks_like_digit for a in r.answers) for r in readings]) < most


def test_a_rival_beyond_the_voters_makes_a_unanimous_vote_unsure(reader):
    answers = [reader.read(bitmap).answers[0] for bitmap in sample(500).bitmaps]
    contested = [a for a in answers if a.rival and a.looks_like_digit and a.votes[a.label] >= 4]
    assert contested and not any(
        answer.sure or answer.rival == answer.label for answer in contested
    )


def test_a_five_far_under_its_bar_is_one_digit_but_two_lines_stay_two(reader):
    top = through((100, 110), (105, 50), (210, 45))
    assert labels_of(reader.read_strokes([FIVE[0][9:], top])) == "5"
    assert labels_of(reader.read_strokes(SEVEN + moved(ZERO, 1, 0, 240))) == "70"
