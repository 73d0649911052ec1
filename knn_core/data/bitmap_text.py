"""The trainingDigits text format: 32 lines of 32 characters, each 0 or 1."""

import json
import re

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, Array, InputError

_HEAD = 256  # bytes, in which the first bit is looked for
_BETWEEN_BITS = str.maketrans("", "", ' \t,;"\xa0')
_DECIMALS = re.compile(r"\.0+([eE][+-]?0+)?(?![\d.])")  # as in 1.0, or numpy.savetxt's 1.000e+00


def parse_bitmap(data: bytes, name: str) -> Array:
    """Blank lines, and spaces or commas between bits, mean nothing."""
    limits.check(name, len(data), limits.TEXT_BYTES, "bytes of text")
    # json's helper is the standard library's reader of byte-order marks.
    text = data.decode(json.detect_encoding(data), "replace")
    lines = _DECIMALS.sub("", text).translate(_BETWEEN_BITS).splitlines()
    for number, line in enumerate(lines, 1):
        if wrong := line.strip("01"):
            raise InputError(
                f"{name}, line {number}: found {wrong[0]!r}, but a digit's text is {SIDE} lines "
                "of 0 and 1"
            )
        if line and len(line) != SIDE:
            raise InputError(f"{name}, line {number}: {len(line)} bits, not {SIDE}")
    bits = np.frombuffer("".join(lines).encode(), dtype=np.uint8) == ord("1")
    if bits.size != SIDE * SIDE:
        raise InputError(f"{name}: {bits.size // SIDE} lines of bits, not {SIDE}")
    return bits.reshape(SIDE, SIDE)


def starts_like_bits(data: bytes) -> bool:
    """No picture format starts this way, so a file's name need not be trusted."""
    return re.match(rb'[\xef\xbb\xbf\xff\xfe\s\0"]*[01]', data[:_HEAD]) is not None


def format_bitmap(bitmap: Array) -> str:
    return "".join("".join(row) + "\n" for row in np.where(bitmap, "1", "0"))
