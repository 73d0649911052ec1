"""Open a data set: a folder, a zip or one file; and make sure that it can be evaluated."""

from dataclasses import replace
from pathlib import Path

from knn_core.common import InputError, Progress, no_progress, some
from knn_core.data.builtin import builtin_set
from knn_core.data.contents import Splits, read_contents
from knn_core.data.digit_set import DigitSet, split
from knn_core.data.files import files_in, folder_files, read_file

__all__ = ["Splits", "evaluable", "open_contents", "open_source", "open_zip", "tested_on"]


def open_source(source: str | Path, progress: Progress = no_progress) -> Splits:
    """`source` is a folder, a zip, one file of many digits, or "builtin"."""
    return evaluable(open_contents(source, progress))


def open_zip(data: bytes, name: str, progress: Progress = no_progress) -> Splits:
    return evaluable(read_contents(files_in(data, name), name, progress))


def open_contents(source: str | Path, progress: Progress = no_progress) -> Splits:
    """As `read_contents` gives them."""
    if source == "builtin":
        return {"test": builtin_set()}
    path = Path(source).expanduser()
    if path.is_dir():
        return read_contents(folder_files(path), path.resolve().name, progress)
    return read_contents(files_in(read_file(path), path.name), path.name, progress)


def evaluable(contents: Splits) -> Splits:
    """With a test part, split off if there was none."""
    data = contents["test"]
    if len(labels := set(data.train.labels)) < 2:
        raise InputError(
            f"{data.name}: holds only the label {some(labels)} to train on; it takes two or more"
        )
    if not data.test:
        parts = split(data.name, data.train)
        if not parts.test:
            raise InputError(
                f"{data.name}: holds only one digit of each label, which is too few to train and "
                "test on. It can be the test set alone"
            )
        data = replace(parts, note=f"{parts.note} {data.note}".strip())
    return contents | {"test": _checked(data)}


def tested_on(data: DigitSet, other: DigitSet) -> DigitSet:
    """`data`'s training part, with the other's test part if it has one, and else all of it."""
    note = f"The stored digits are the {len(data.train):,} training digits of {data.name}."
    test = other.test or other.train
    return _checked(replace(other, train=data.train, test=test, note=f"{note} {other.note}"))


def _checked(data: DigitSet) -> DigitSet:
    """With a note on whatever is odd about its labels."""
    known, asked = set(data.train.labels), set(data.test.labels)
    if not known & asked:
        raise InputError(
            f"{data.name}: cannot be evaluated; the training labels are {some(known)}, "
            f"but the test labels are {some(asked)}"
        )
    notes = [data.note.strip()]
    if not known <= set("0123456789"):  # they may be writers' names, or numbers of files
        notes.append(f"The labels found are {some(known)}.")
    if asked - known:
        notes.append(f"Test labels with no training digit: {some(asked - known)}.")
    if known - asked:
        notes.append(f"Labels with no test digit: {some(known - asked)}.")
    return data if len(notes) == 1 else replace(data, note=" ".join(notes).strip())
