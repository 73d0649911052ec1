"""Open a data set: work out what a folder or a zip holds, and read all of it."""

import re
from dataclasses import replace
from pathlib import Path

from knn_core.common import InputError, Progress, silent
from knn_core.data import idx, uci
from knn_core.data.builtin import builtin_set
from knn_core.data.digit_set import DataSet
from knn_core.data.files import File, folder_files, read_file, zip_files
from knn_core.data.labelled import PART_FOLDER, read_labelled

Splits = dict[str, DataSet]
"""Always has "test". UCI's archive also has "new-writers"."""

CLASSIC_SIZES = (1934, 946)
_DOCUMENT = re.compile(
    r"(readme|licen[cs]e|notes|credits)(\.\w+)?|.*\.(md|py|ipynb|pdf|docx?|html)", re.IGNORECASE
)


def open_source(source: str | Path, progress: Progress = silent) -> Splits:
    """`source` is a folder, a zip, or "builtin"."""
    if source == "builtin":
        return {"test": builtin_set()}
    path = Path(source).expanduser()
    if path.is_dir():
        return _read(folder_files(path), path.resolve().name, progress)
    return open_zip(read_file(path), path.name, progress)


def open_zip(data: bytes, name: str, progress: Progress = silent) -> Splits:
    return _read(zip_files(data, name), name, progress)


def _read(files: list[File], name: str, progress: Progress) -> Splits:
    if found := _matching(files, uci.FILE_NAME):
        return uci.read_uci(found)
    if found := _matching(files, idx.FILE_NAME):
        data = idx.read_mnist(found, progress)
    else:
        data = _read_one_to_a_file(files, name, progress)
    if not len(data.test) or len(set(data.train.labels)) < 2:
        raise InputError(f"{name}: too little to evaluate; it takes five digits and two labels")
    return {"test": data}


def _matching(files: list[File], pattern: re.Pattern[str]) -> dict[str, File]:
    """Files by the pattern's first group. A packed file may stand beside its unpacked self."""
    found: dict[str, File] = {}
    for file in files:
        if match := pattern.fullmatch(file.parts[-1]):
            first = found.setdefault(match[1].lower(), file)
            if first.parts[:-1] != file.parts[:-1] and first.read() != file.read():
                raise InputError(f"found both {first.path} and {file.path}; keep one")
    return found


def _read_one_to_a_file(files: list[File], name: str, progress: Progress) -> DataSet:
    usable = [file for file in files if not _DOCUMENT.fullmatch(file.parts[-1])]
    if not usable:
        raise InputError(f"{name}: holds no digits")
    train, test = _parts(usable)
    used = train + test if train and test else usable
    if train and test:
        digits = read_labelled(used, progress)
        data = DataSet(name, digits[: len(train)], digits[len(train) :])
        if (len(train), len(test)) == CLASSIC_SIZES:
            data = replace(data, name="testDigits", note=uci.SAME_WRITERS)
    else:
        data = DataSet.from_unsplit(name, read_labelled(used, progress))
    if others := sorted({file.path for file in files} - {file.path for file in used}):
        listed = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if others[5:] else "")
        data = replace(data, note=f"{data.note} Files not used: {listed}.".strip())
    return data


def _parts(files: list[File]) -> tuple[list[File], list[File]]:
    """The files under a training folder and under a test folder, however deeply wrapped."""
    parts: dict[bool, list[File]] = {True: [], False: []}
    roots: dict[bool, tuple[str, ...]] = {}
    for file in files:
        for depth in range(len(file.parts) - 1, 0, -1):
            if match := PART_FOLDER.fullmatch(file.parts[depth - 1]):
                training, root = bool(match[1]), file.parts[:depth]
                if (first := roots.setdefault(training, root)) != root:
                    raise InputError(f"found both {'/'.join(first)} and {'/'.join(root)}; keep one")
                parts[training].append(file)
                break
    return parts[True], parts[False]
