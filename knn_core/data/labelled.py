"""Digits stored one to a file: named <label>_<n>, or in a folder for each label."""

import re

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, InputError
from knn_core.data.digit_file import file_bitmap
from knn_core.data.digit_set import Digits
from knn_core.data.files import File
from knn_core.jobs import Progress, no_progress

MOST_FAULTS = 20  # damaged files that are named at once
PART_FOLDER = re.compile(
    r"(?:.*[ _-])?(train|test|val)(?:ing|id|idation)?"
    r"(?:digits|set|data|images?|imgs?|pictures|files)?(?:[ _-].*)?",
    re.IGNORECASE,
)


def read_labelled(parts: list[list[File]], progress: Progress = no_progress) -> Digits:
    """All the parts' digits, in order. Each part may be laid out in its own way."""
    files = [file for part in parts for file in part]
    labels = [label for part in parts for label in _labels(part)]
    limits.check("the set", len(set(labels)), limits.LABELS, "different labels")
    bitmaps, faults = np.empty((len(files), SIDE, SIDE), dtype=bool), list[str]()
    for number, (file, label) in enumerate(zip(files, labels, strict=True)):
        limits.check(file.path, len(label), limits.LABEL_LETTERS, "characters in its label")
        data = file.read()
        try:
            bitmaps[number] = file_bitmap(data, file.path)
        except InputError as error:
            faults.append(str(error))
        if len(faults) == MOST_FAULTS:
            raise InputError(
                f"the first {MOST_FAULTS} files that cannot be used: " + " · ".join(faults)
            )
        progress((number + 1) / len(files))
    if faults:
        count = f"{len(faults)} files cannot be used: " if len(faults) > 1 else ""
        raise InputError(count + " · ".join(faults))
    return Digits(bitmaps, np.array(labels), np.array([file.path for file in files], dtype=object))


def _labels(files: list[File]) -> list[str]:
    prefixes = [re.match(r"([^_]+)_.", file.parts[-1]) for file in files]
    by_name = [prefix[1] if prefix else "" for prefix in prefixes]
    by_folder = _folders(files, up=1)
    above = _folders(files, up=2)  # as in 7/ann/0.png
    if not _mostly_digits(by_folder) and _mostly_digits(above) and len(set(above)) > 1:
        by_folder = above
    several_folders = len(set(by_folder) - {""}) > 1
    digit_names, digit_folders = _mostly_digits(by_name), _mostly_digits(by_folder)
    # Two of three signs: folders named as digits, several folders, files not named as digits.
    use_folders = digit_folders + several_folders + (not digit_names) >= 2
    if not use_folders and not any(by_name) and by_folder[0]:
        raise InputError(
            f"all {len(files):,} files are in one folder, {by_folder[0]}, so there is only one "
            "label; make a folder for each label, or name every file <label>_<n>"
        )
    depth = max(len(file.parts) for file in files)
    for file, name, folder in zip(files, by_name, by_folder, strict=True):
        if use_folders and digit_names and _is_digit(name) and name != folder:
            raise InputError(f"{file.path}: its name says {name} but its folder says {folder}")
        if (not folder or len(file.parts) < depth) if use_folders else not name:
            raise InputError(
                f"{file.path}: has no label; name every file <label>_<n>, "
                "or put every file in a folder named after its label. A page of many digits can "
                "be read on the Draw page, and saved there as a data set"
            )
    return by_folder if use_folders else by_name


def _folders(files: list[File], up: int) -> list[str]:
    folders = [file.parts[-1 - up] if len(file.parts) > up else "" for file in files]
    return ["" if PART_FOLDER.fullmatch(folder) else folder for folder in folders]


def _mostly_digits(labels: list[str]) -> bool:
    return 2 * sum(map(_is_digit, labels)) > len(labels)


def _is_digit(text: str) -> bool:
    return len(text) == 1 and text.isdecimal()
