"""Work out what some files hold, and read all of it."""

import re
from dataclasses import replace

from knn_core.common import InputError, Progress, no_progress, some
from knn_core.data import grey_sets, idx, pixel_table, uci
from knn_core.data.bitmap_text import starts_like_bits
from knn_core.data.digit_set import DataSet, DigitSet
from knn_core.data.files import File, zip_files
from knn_core.data.labelled import PART_FOLDER, read_labelled

Splits = dict[str, DigitSet]
"""Always has "test". UCI's archive also has "new-writers"."""

CLASSIC_SIZES = (1934, 946)
TABLE_ENDINGS = (".csv", ".tsv", ".data", ".tra", ".tes")
MOST_TABLES = 20  # among more files than this, none is looked into for a table of pixels
_DOCUMENT = re.compile(
    r"(readme|licen[cs]e|notes|credits|labels)(\.\w+)?"
    r"|.*\.(md|py|ipynb|pdf|docx?|xlsx?|html|json|xml|names|aae|xmp|mov)",
    re.IGNORECASE,
)


def read_contents(files: list[File], name: str, progress: Progress = no_progress) -> Splits:
    """Digits that come in no parts are all in `train`, and `test` is empty."""
    if found := _matching(files, uci.FILE_NAME):
        return uci.read_uci(found)
    if len(packed := _ending(files, ".npz")) == 1:
        files = [file for file in files if file not in packed] + zip_files(packed[0].read(), name)
    if found := _matching(files, idx.FILE_NAME):
        data = idx.read_mnist(found, progress)
        used = [file for file in files if idx.FILE_NAME.fullmatch(file.parts[-1])]
    elif found := _matching(files, grey_sets.ARRAY_NAME):
        data, used = grey_sets.read_arrays(found, name, progress), list(found.values())
    elif len(files) <= MOST_TABLES and (tables := pixel_table.find(files)):
        data, used = pixel_table.read(tables, name, progress), [table.file for table in tables]
    else:
        data, used = _read_one_to_a_file(files, name, progress)
    if others := {file.path for file in files} - {file.path for file in used}:
        data = replace(data, note=f"{data.note} Files not used: {some(others)}.".strip())
    return {"test": data}


def _ending(files: list[File], *endings: str) -> list[File]:
    return [file for file in files if file.parts[-1].lower().endswith(endings)]


def _matching(files: list[File], pattern: re.Pattern[str]) -> dict[str, File]:
    """Files by the pattern's first group. A packed file may stand beside its unpacked self."""
    found: dict[str, File] = {}
    for file in files:
        if match := pattern.fullmatch(file.parts[-1]):
            first = found.setdefault(match[1].lower(), file)
            prefix = file.parts[-1][: match.start(1)]
            is_twin = first.parts[:-1] == file.parts[:-1] and first.parts[-1].startswith(prefix)
            if not is_twin and first.read() != file.read():
                raise InputError(f"found both {first.path} and {file.path}; keep one")
    return found


def _read_one_to_a_file(
    files: list[File], name: str, progress: Progress
) -> tuple[DigitSet, list[File]]:
    """The data, and the files that it came from."""
    tables = {f.path for f in _ending(files, *TABLE_ENDINGS) if not starts_like_bits(f.read())}
    usable = [f for f in files if not (_DOCUMENT.fullmatch(f.parts[-1]) or f.path in tables)]
    if not usable:
        raise InputError(
            f"{name}: holds no digits. Each row of a table must be a label and a square of pixels"
        )
    parts = _parts(usable)
    train, test = parts["train"], parts["test"] or parts["val"]
    wanted = train + test if train and test else usable
    if inner := _ending(wanted, ".zip", ".tar", ".gz", ".7z", ".rar", ".npz"):
        paths = some({file.path for file in inner})
        raise InputError(f"{name}: holds other archives ({paths}); unpack them, or give one alone")
    if not (train and test):
        digits = read_labelled([usable], progress)
        return DataSet(name, digits, digits[:0]), usable
    digits = read_labelled([train, test], progress)
    data = DataSet(name, digits[: len(train)], digits[len(train) :])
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
