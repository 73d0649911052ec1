"""Taught examples as they are stored. Both formats are promises: see docs/data.md."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, Array, InputError
from knn_core.data.bitmap_text import format_bitmap
from knn_core.data.digit_set import Digits, numbered
from knn_core.data.files import read_file, zip_files
from knn_core.data.labelled import read_labelled

ENTRY = re.compile(r"[0-9]:[0-9a-f]{256}")


def to_entry(label: str, bitmap: Array) -> str:
    return f"{label}:{to_hex(bitmap)}"


def to_hex(bitmap: Array) -> str:
    """The bits, row by row."""
    return np.packbits(bitmap).tobytes().hex()


def from_entries(entries: Iterable[str]) -> Digits:
    labels, packed = [], b""
    for entry in entries:
        labels.append(entry[0])
        packed += bytes.fromhex(entry[2:])
    bitmaps = np.unpackbits(np.frombuffer(packed, np.uint8)).view(bool).reshape(-1, SIDE, SIDE)
    return Digits(bitmaps, np.array(labels, dtype=str), numbered("taught", len(labels)))


def export_zip(digits: Digits) -> bytes:
    """In the trainingDigits layout."""
    file, seen = io.BytesIO(), Counter[str]()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for label, bitmap in zip(digits.labels, digits.bitmaps, strict=True):
            archive.writestr(f"trainingDigits/{label}_{seen[label]}.txt", format_bitmap(bitmap))
            seen[label] += 1
    return file.getvalue()


def import_zip(data: bytes, name: str) -> list[str]:
    """Entries for all of a zip's digits."""
    files = zip_files(data, name)
    if not files:
        raise InputError(f"{name}: holds no digits")
    limits.check(name, len(files), limits.TAUGHT, "examples")
    digits = read_labelled([files])
    entries = list(map(to_entry, digits.labels, digits.bitmaps))
    for entry, path in zip(entries, digits.names, strict=True):
        if not ENTRY.fullmatch(entry):
            raise InputError(f"{path}: only the labels 0 to 9 can be taught")
    return entries


def open_taught(path: str | Path) -> Digits:
    """The examples in an exported zip."""
    return from_entries(import_zip(read_file(path), str(path)))
