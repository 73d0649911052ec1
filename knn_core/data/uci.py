"""UCI's optdigits archive: four LZW-compressed files of bitmaps."""

import io
import re
from typing import Any

import ncompress
import numpy as np

from knn_core import limits
from knn_core.common import SIDE, InputError
from knn_core.data.bitmap_text import parse_bitmap
from knn_core.data.digit_set import Digits, DigitSet
from knn_core.data.files import File
from knn_core.messages import decoding

FILE_NAME = re.compile(r"optdigits-orig\.(tra|cv|wdep|windep)(\.z)?", re.IGNORECASE)
SAME_WRITERS = (
    "testDigits comes from the same pool of 30 writers as the training digits, "
    "so strangers' handwriting is harder than this."
)
NEW_WRITERS = "These digits come from 13 writers who wrote none of the training digits."
HEADER_LINES = 21
SHOWN_LETTERS = 20  # of a wrong label, in a message


def read_uci(files: dict[str, File]) -> dict[str, DigitSet]:
    """`files` is keyed by tra, cv, wdep and windep. The first two are the classic folders."""
    if missing := [part for part in ("tra", "cv", "wdep", "windep") if part not in files]:
        raise InputError(f"UCI's archive is incomplete: optdigits-orig.{missing[0]}.Z is missing")
    tra, cv = _read(files["tra"], "trainingDigits"), _read(files["cv"], "testDigits")
    wdep, windep = _read(files["wdep"], "wdep"), _read(files["windep"], "windep")
    return {
        "test": DigitSet("testDigits", tra, cv, SAME_WRITERS),
        "new-writers": DigitSet("UCI's new writers", tra + cv + wdep, windep, NEW_WRITERS),
    }


class _Capped(io.BytesIO):
    """Keeps no more than the largest of the files could need, and stops the decoder there."""

    def write(self, data: Any) -> int:
        limits.check("an optdigits file", self.tell(), limits.UCI_FILE_BYTES, "bytes or more")
        return super().write(data)


def _read(file: File, folder: str) -> Digits:
    data, text = file.read(), _Capped()
    with decoding(file.path, "UCI bitmaps"):
        if file.path.lower().endswith(".z"):
            ncompress.decompress(io.BytesIO(data), text)
            data = text.getvalue()
        lines = data.rstrip().splitlines()
    declared = re.search(rb"ntot = (\d+)", data[:1000])
    count, rest = divmod(len(lines) - HEADER_LINES, SIDE + 1)
    if rest or count < 2 or not declared or int(declared[1]) != count:
        raise InputError(f"{file.path}: cut short or damaged: it lacks the digits that it declares")
    bitmaps, labels, names = [], [], []
    seen = dict.fromkeys("0123456789", 0)
    for start in range(HEADER_LINES, len(lines), SIDE + 1):
        where = f"{file.path}, the digit from line {start + 1}"
        label = lines[start + SIDE].strip().decode("ascii", "replace")
        if label not in seen:
            raise InputError(f"{where}: its label is {label[:SHOWN_LETTERS]!r}, not a digit")
        bitmaps.append(parse_bitmap(b"\n".join(lines[start : start + SIDE]), where))
        labels.append(label)
        names.append(f"{folder}/{label}_{seen[label]}.txt")  # as digits.zip numbers them
        seen[label] += 1
    return Digits(np.array(bitmaps), np.array(labels), np.array(names, dtype=object))[
        np.argsort(names)
    ]
