import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.accuracy import outcomes, strokes_case
from benchmarks.common import pen_digits
from benchmarks.handwriting import by_mouse, resized
from benchmarks.teaching import taught_reader
from knn_core import InputError, limits
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.reader import Reader, Shelf
from knn_core.digits.taught import export_zip, from_entries, import_zip, to_entry
from knn_core.methods.metrics import METRICS
from tests.helpers import FIVE, ZERO, labels_of, sample, text_files, zipped

AGAIN = [stroke * (0.6, 0.6) + 0.5 * np.sin(stroke[:, ::-1] / 40) for stroke in ZERO]


def teach(reader, *lessons):
    entries = [to_entry(label, reader.read_strokes(s)[0].bitmap) for label, s in lessons]
    return replace(reader, taught=from_entries(entries))


@pytest.mark.parametrize("method", [Method("best", "nca"), Method("best"), Method("textbook")])
def test_an_example_overrules_the_vote_and_both_are_kept(reader, method):
    taught = teach(replace(reader, method=method), ("7", ZERO))
    (answer,) = taught.read_strokes(AGAIN)
    assert (answer.label, answer.taught.label, answer.winner) == ("7", "7", "0")
    assert len(answer.neighbors) == 5 and taught.read_strokes(FIVE)[0].taught is None
    assert labels_of(reader.read_strokes(AGAIN)) == "0"  # the shared shelf has learned nothing


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_distance_shown_is_the_one_that_a_stored_digit_would_have(reader, preset, metric):
    example = teach(reader, ("0", ZERO)).taught
    both = Reader(Shelf(sample(50) + example), Method(preset, metric), taught=example)
    (answer,) = both.read_strokes(AGAIN)
    (stored,) = [near for near in answer.neighbors if near.name == "taught #1"]
    assert answer.taught.distance == pytest.approx(stored.distance, rel=1e-4) and stored.distance


def test_the_drawing_just_taught_beats_two_like_it(reader):
    wider = [stroke * (1.03, 1) for stroke in ZERO]
    (answer,) = teach(reader, ("3", AGAIN), ("3", wider), ("8", ZERO)).read_strokes(ZERO)
    assert (answer.label, answer.sure, answer.taught.distance) == ("8", True, 0)


def shaky_zeros(reader, label):
    """Their answers, after a plain one was taught as `label`."""
    taught, rng = teach(reader, (label, ZERO)), np.random.default_rng(0)
    return [taught.read_strokes(by_mouse(ZERO, rng))[0] for _ in range(40)]


def test_an_example_reaches_farther_where_stored_digits_back_it(reader):
    backed, alone = (
        sum(answer.taught is not None for answer in shaky_zeros(reader, label)) for label in "07"
    )
    assert 0 < alone < backed


def test_an_example_that_overrules_from_afar_is_not_sure(reader):
    overruled = [answer for answer in shaky_zeros(reader, "7") if answer.taught]
    assert overruled and not all(answer.sure for answer in overruled)


def test_even_a_stored_digit_can_be_taught_otherwise(reader):
    bitmap = reader.shelf.training.bitmaps[0]
    assert replace(reader, taught=from_entries([to_entry("9", bitmap)])).read(bitmap).digits == "9"


@pytest.mark.usefixtures("public")
def test_teaching_misread_digits_helps_them_and_spares_the_others(reader):
    rng, pens = np.random.default_rng(1), pen_digits(tuning=True)
    after, taught = taught_reader(reader, pens[:1500], by_mouse)
    others = [strokes_case(by_mouse(strokes, rng), truth) for strokes, truth in pens[1500:]]
    copies = [strokes_case(by_mouse(strokes, rng), truth) for strokes, truth in taught * 5]
    assert len(taught) > 5 and outcomes(copies, after).right.mean() > 0.8
    assert outcomes(others, after).right.sum() >= outcomes(others, reader).right.sum() - 2


@pytest.mark.usefixtures("public")
def test_a_taught_one_does_not_capture_a_plain_nine(reader):
    pens = pen_digits(tuning=True) + pen_digits()
    one, nine = (resized(pens[number][0], 200) for number in (3186, 5127))
    taught = teach(reader, ("1", one))
    assert labels_of(taught.read_strokes(one)) == "1"
    assert labels_of(taught.read_strokes(nine)) == "9"


def test_stored_format_1_still_opens():
    digits = from_entries(["7:80" + "00" * 126 + "01"])
    assert digits.labels.tolist() == ["7"]
    assert np.argwhere(digits.bitmaps[0]).tolist() == [[0, 0], [31, 31]]


@pytest.mark.parametrize("bits", ["00" * 128, "80" + "00" * 127, "ff" * 128])
def test_a_stored_example_that_is_blank_or_solid_does_no_harm(reader, bits):
    assert labels_of(replace(reader, taught=from_entries([f"7:{bits}"])).read_strokes(FIVE)) == "5"


def test_taught_examples_survive_export_and_import():
    entries = list(map(to_entry, sample(20).labels, sample(20).bitmaps))
    exported = export_zip(from_entries(entries))
    assert "trainingDigits/7_1.txt" in zipfile.ZipFile(io.BytesIO(exported)).namelist()
    assert sorted(import_zip(exported, "x")) == sorted(entries)
    with pytest.raises(InputError, match="cat_0.txt: only the labels 0 to 9"):
        import_zip(zipped(text_files(sample(1), "cat_{n}.txt")), "x")


def test_too_many_taught_examples_are_refused():
    with pytest.raises(InputError, match="501 examples"):
        import_zip(zipped(text_files(sample(limits.TAUGHT + 1))), "x")
