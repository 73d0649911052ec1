"""What the Draw page's server side says to the browser's requests."""

import gzip

import numpy as np
import pytest

from knn_core import InputError, limits
from knn_core.digits import layout
from knn_core.digits.presets import Method
from knn_core.digits.reader import Reader, Shelf
from knn_core.digits.taught import to_hex
from knn_core.messages import ordinal
from knn_ui import caches
from knn_ui.colours import DIGIT_COLOURS
from knn_ui.draw import digit_map
from knn_ui.draw.answers import Result, results_html
from knn_ui.draw.request import Request
from tests.helpers import SEVEN, STAR, sample


def html(reader, strokes, is_finished=True):
    reading = reader.read_drawing(strokes)
    answers = reading.answers
    return results_html([Result("<b>", reading)], answers[0], reader, is_finished), answers


def test_only_a_finished_drawing_is_doubted(reader):
    assert "does not look like a digit" in html(reader, STAR)[0]
    assert "does not look" not in html(reader, STAR, is_finished=False)[0]


def test_every_vote_is_shown_and_the_source_stays_text(reader):
    shown, (answer,) = html(Reader(reader.shelf, Method("textbook"), k=50), STAR)
    assert len(answer.votes) > 3 and "<small>&lt;b&gt;" in shown
    assert all(f"{label}: {votes:.0f} of 50" in shown for label, votes in answer.votes.items())


def test_digits_are_counted_in_english():
    assert [*map(ordinal, (1, 2, 3, 4, 12, 21, 113))] == "1st 2nd 3rd 4th 12th 21st 113th".split()


def test_a_stroke_that_leaves_the_pad_and_returns_is_two_strokes():
    first, second = Request(
        strokes=[[[100, 100], [100, 500], [200, 500], [200, 100]]]
    ).visible_strokes()
    assert first[[0, -1]].tolist() == [[100, 100], [100, 306]]
    assert second[[0, -1]].tolist() == [[200, 306], [200, 100]]


def test_an_endless_drawing_is_refused():
    with pytest.raises(InputError, match="20,001 points"):
        Request(strokes=[[[0, 0]] * (limits.PEN_POINTS + 1)]).visible_strokes()


def test_digits_of_a_label_lie_together_on_the_map_even_new_ones():
    shelf = Shelf(sample(200))
    places, labels = layout.lay_out(shelf.index()), shelf.digits("best").labels
    gaps = np.linalg.norm(places[-200:, None] - places[:-200], axis=2)
    assert np.mean(labels[gaps.argmin(axis=1)] == labels[-200:]) > 0.9


def test_the_maps_download_is_capped_but_every_voter_has_a_place(monkeypatch):
    monkeypatch.setattr(digit_map, "MOST_SENT", 100)
    reader = Reader(Shelf(sample(50)), Method("textbook"))
    shown = digit_map.DigitMap(reader.shelf)
    assert len(np.frombuffer(gzip.decompress(shown.download), digit_map.RECORD)) == 100
    assert len(shown.marker(*reader.read_strokes(SEVEN))["voters"]) == 5
    assert "sample #1" in shown.chosen(to_hex(sample(50).bitmaps[0]), reader)["card"]
    assert shown.chosen("ff", reader) is None


def test_each_busy_visitor_is_counted_once():
    before = caches.busy_visitors("a")
    assert [caches.busy_visitors(visitor) for visitor in "bab"] == [before + 1] * 3


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    return linear @ (0.2126, 0.7152, 0.0722) + 0.05


@pytest.mark.parametrize("colour", DIGIT_COLOURS.values())
def test_digit_colours_meet_the_contrast_rule_for_graphics_in_both_themes(colour):
    assert 3 * luminance("#1c1c1c") <= luminance(colour) <= luminance("#ffffff") / 3
