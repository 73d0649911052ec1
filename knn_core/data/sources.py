"""Open a data set: work out what a folder or a zip holds, and read all of it."""

import re
from dataclasses import replace
from pathlib import Path

from knn_core.common import InputError, Progress, no_progress, stage
from knn_core.data import idx, uci
from knn_core.data.builtin import builtin_set
from knn_core.data.digit_set import DataSet, DigitSet, split
from knn_core.data.files import File, folder_files, read_file, zip_files
from knn_core.data.labelled import PART_FOLDER, read_labelled

Splits = dict[str, DigitSet]
"""Always has "test". UCI's archive also has "new-writers"."""

CLASSIC_SIZES = (1934, 946)
_DOCUMENT = re.compile(
    r"(readme|licen[cs]e|notes|credits)(\.\w+)?|.*\.(md|py|ipynb|pdf|docx?|html)", re.IGNORECASE
)


def open_source(source: str | Path, progress: Progress = no_progress) -> Splits:
    """`source` is a folder, a zip, or "builtin"."""
    if source == "builtin":
        return {"test": builtin_set()}
    path = Path(source).expanduser()
    if path.is_dir():
        return _read(folder_files(path), path.resolve().name, progress)
    return open_zip(read_file(path), path.name, progress)


def open_zip(data: bytes, name: str, progress: Progress = no_progress) -> Splits:
    return _read(zip_files(data, name), name, progress)


def _read(files: list[File], name: str, progress: Progress) -> Splits:
    if found := _matching(files, uci.FILE_NAME):
        return uci.read_uci(found)
    if found := _matching(files, idx.FILE_NAME):
        data = idx.read_mnist(found, progress)
        used = [file for file in files if idx.FILE_NAME.fullmatch(file.parts[-1])]
    else:
        data, used = _read_one_to_a_file(files, name, progress)
    known, asked = set(data.train.labels), set(data.test.labels)
    if len(known) < 2 or not known & asked:
        raise InputError(
            f"{name}: cannot be evaluated; it takes two labels or more, with several digits each, "
            f"but the training labels are {_some(known)} and the test labels are {_some(asked)}"
        )
    notes = [data.note]
    if not known <= set("0123456789"):  # they may be writers' names, or numbers of files
        notes.append(f"The labels found are {_some(known)}.")
    if asked - known:
        notes.append(f"Test labels with no training digit: {_some(asked - known)}.")
    if others := {file.path for file in files} - {file.path for file in used}:
        notes.append(f"Files not used: {_some(others)}.")
    return {"test": replace(data, note=" ".join(notes).strip())}


def _some(names: set[str]) -> str:
    more = f" and {len(names) - 6:,} more" if len(names) > 6 else ""
    return ", ".join(sorted(names)[:6]) + more or "none"


def _matching(files: list[File], pattern: re.Pattern[str]) -> dict[str, File]:
    """Files by the pattern's first group. A packed file may stand beside its unpacked self."""
    found: dict[str, File] = {}
    for file in files:
        if match := pattern.fullmatch(file.parts[-1]):
            first = found.setdefault(match[1].lower(), file)
            if first.parts[:-1] != file.parts[:-1] and first.read() != file.read():
                raise InputError(f"found both {first.path} and {file.path}; keep one")
    return found


def _read_one_to_a_file(
    files: list[File], name: str, progress: Progress
) -> tuple[DigitSet, list[File]]:
    """The data, and the files that it came from."""
    usable = [file for file in files if not _DOCUMENT.fullmatch(file.parts[-1])]
    if not usable:
        raise InputError(f"{name}: holds no digits")
    parts = _parts(usable)
    train, test = parts["train"], parts["test"] or parts["val"]
    if not (train and test):
        return split(name, read_labelled(usable, progress)), usable
    share = len(train) / len(train + test)
    data = DataSet(
        name,
        read_labelled(train, stage(progress, 0, share)),
        read_labelled(test, stage(progress, share, 1)),
    )
    if (len(train), len(test)) == CLASSIC_SIZES:
        data = replace(data, name="testDigits", note=uci.SAME_WRITERS)
    return data, train + test


def _parts(files: list[File]) -> dict[str, list[File]]:
    """The files under a train, a test and a val folder, however deeply wrapped."""
    parts: dict[str, list[File]] = {"train": [], "test": [], "val": []}
    roots: dict[str, tuple[str, ...]] = {}
    for file in files:
        for depth in range(len(file.parts) - 1, 0, -1):
            if match := PART_FOLDER.fullmatch(file.parts[depth - 1]):
                part, root = match[1].lower(), file.parts[:depth]
                if (first := roots.setdefault(part, root)) != root:
                    raise InputError(f"found both {'/'.join(first)} and {'/'.join(root)}; keep one")
                parts[part].append(file)
                break
    return parts
