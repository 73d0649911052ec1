"""Prompted handwriting, as a browser stores it."""

import json

import pytest

from knn_core import InputError, limits
from knn_core.digits.handwriting import read_handwriting
from tests.helpers import SEVEN


def test_stored_handwriting_format_1(reader):
    digits = read_handwriting(["7:[[[80,60],[220,60],[130,250]]]", "1:[[[9,9],[9,200]]]"], 300)
    assert digits.labels.tolist() == ["7", "1"]
    assert [reader.read_bitmap(bitmap).label for bitmap in digits.bitmaps] == ["7", "1"]


@pytest.mark.parametrize(
    "entries, words",
    [
        (["7:[[[5,5]]]"], "#1, a 7, is only a dot"),
        (["7:[oops"], "cannot be read as strokes"),
        ([f"7:{json.dumps([SEVEN[0].tolist()])}"] * (limits.HANDWRITTEN + 1), "too large"),
    ],
    ids=["a dot", "damaged", "too many"],
)
def test_faulty_handwriting(entries, words):
    with pytest.raises(InputError, match=words):
        read_handwriting(entries, 300)
