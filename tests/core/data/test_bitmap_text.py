import pytest

from knn_core import InputError
from knn_core.data.bitmap_text import format_bitmap, parse_bitmap, starts_like_bits
from tests.helpers import sample

BITMAP = sample(1).bitmaps[0]
TEXT = format_bitmap(BITMAP)
LINES = TEXT.split()
SAVED = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "padded": ("\n" + TEXT.replace("\n", "  \n") + "\n\n").encode(),
    "savetxt": TEXT.replace("0", "0.00e+00 ").replace("1", "1.00e+00 ").encode(),
    "no final newline": TEXT.strip().encode(),
    **{repr(gap): "\n".join(map(gap.join, LINES)).encode() for gap in (" ", ",", ", ", ";", "\t")},
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_text_as_people_save_it(data):
    assert starts_like_bits(data)
    assert (parse_bitmap(data, "a.txt") == BITMAP).all()


@pytest.mark.parametrize(
    "lines, words",
    [
        ([*LINES[:4], "0" * 31, *LINES[5:]], "a.txt, line 5: 31 bits"),
        (["", *LINES[:2], "0" * 20 + "2" + "0" * 11], "a.txt, line 4: found '2'"),
        (LINES[:-1], "a.txt: 31 lines"),
        (LINES * 2, "a.txt: 64 lines"),
        ([], "a.txt: 0 lines"),
    ],
)
def test_damage_is_named(lines, words):
    with pytest.raises(InputError, match=words):
        parse_bitmap("\n".join(lines).encode(), "a.txt")
