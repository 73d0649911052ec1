"""Digits stored one to a file: named <label>_<n>, or in a folder for each label."""

import re

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, Array, InputError, Progress, silent
from knn_core.data.bitmap_text import parse_bitmap, starts_like_bits
from knn_core.data.digit_set import Digits
from knn_core.data.files import File
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.paper import find_ink
from knn_core.ink.pictures import is_picture, open_picture
from knn_core.ink.segment import one_digit

LONGEST_LABEL = 60
PART_FOLDER = re.compile(r"(?:(train)|test)(?:ing)?[ _-]?(?:digits|set|data)?", re.IGNORECASE)


def is_text(data: bytes, name: str) -> bool:
    """By content. The name only decides which complaint an unreadable file gets."""
    named_as_text = name.lower().endswith((".txt", ".csv", ".tsv"))
    return starts_like_bits(data) or (named_as_text and not is_picture(data))


def picture_ink(data: bytes, name: str) -> Array:
    ink = find_ink(open_picture(data, name))
    if not ink.any():
        raise InputError(f"{name}: no writing found; the picture looks empty")
    return ink


def read_labelled(files: list[File], progress: Progress = silent) -> Digits:
    labels = _labels(files)
    limits.check("the set", len(set(labels)), limits.LABELS, "different labels")
    bitmaps = np.empty((len(files), SIDE, SIDE), dtype=bool)
    for number, (file, label) in enumerate(zip(files, labels, strict=True)):
        limits.check(file.path, len(label), LONGEST_LABEL, "characters in its label")
        data = file.read()
        if is_text(data, file.path):
            bitmaps[number] = parse_bitmap(data, file.path)
        else:
            bitmaps[number] = to_bitmap(one_digit(picture_ink(data, file.path), file.path))
        progress((number + 1) / len(files))
    return Digits(bitmaps, np.array(labels), np.array([file.path for file in files], dtype=object))


def _labels(files: list[File]) -> list[str]:
    prefixes = [re.match(r"([^_]+)_.", file.parts[-1]) for file in files]
    by_name = [prefix[1] if prefix else "" for prefix in prefixes]
    folders = [file.parts[-2] if len(file.parts) > 1 else "" for file in files]
    by_folder = ["" if PART_FOLDER.fullmatch(folder) else folder for folder in folders]
    several_folders = len(set(by_folder) - {""}) > 1
    digit_names, digit_folders = _mostly_digits(by_name), _mostly_digits(by_folder)
    # Two of three signs: folders named as digits, several folders, files not named as digits.
    use_folders = digit_folders + several_folders + (not digit_names) >= 2
    depth = max(len(file.parts) for file in files)
    for file, name, folder in zip(files, by_name, by_folder, strict=True):
        if use_folders and digit_names and _is_digit(name) and name != folder:
            raise InputError(f"{file.path}: its name says {name} but its folder says {folder}")
        if (not folder or len(file.parts) < depth) if use_folders else not name:
            raise InputError(
                f"{file.path}: has no label; name every file <label>_<n>, "
                "or put every file in a folder named after its label"
            )
    return by_folder if use_folders else by_name


def _mostly_digits(labels: list[str]) -> bool:
    return 2 * sum(map(_is_digit, labels)) > len(labels)


def _is_digit(text: str) -> bool:
    return len(text) == 1 and text.isdecimal()
