"""Work out what some files hold, and read all of it."""

import re
from dataclasses import replace

from knn_core import limits
from knn_core.common import SIDE, InputError
from knn_core.data import grey_sets, idx, pixel_table, uci
from knn_core.data.bitmap_text import starts_like_bits
from knn_core.data.cells import Cells, read_cells
from knn_core.data.digit_set import DataSet, DigitSet
from knn_core.data.files import File, training_and_test, unpacked, zip_files
from knn_core.data.labelled import PART_FOLDER, read_labelled
from knn_core.data.table import Table
from knn_core.data.writers import read_writers
from knn_core.jobs import Progress, no_progress
from knn_core.messages import counted, some

Splits = dict[str, DigitSet]
"""Always has "test". UCI's archive also has "new-writers"."""

CLASSIC_SIZES = (1934, 946)
TABLE_ENDINGS = (".csv", ".tsv", ".data", ".tra", ".tes")
MOST_TABLES = 20  # among more files than this, none is looked into for a table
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
    zips = _ending(files, ".zip")
    are_all_zips = len(zips) > 1 and len(zips) == len(_without_documents(files))
    if are_all_zips and all(PART_FOLDER.fullmatch(_stem(file)) for file in zips):
        return read_contents(
            [f for file in zips for f in unpacked(file, _stem(file))], name, progress
        )
    if are_all_zips:
        used = _without_copies(zips)
        digits = read_writers(used, progress)
        data = DataSet(f"the digits of {counted(len(used), 'writer')}", digits, digits[:0])
    elif found := _matching(files, idx.FILE_NAME):
        data = idx.read_mnist(found, progress)
        used = [file for file in files if idx.FILE_NAME.fullmatch(file.parts[-1])]
    elif found := _matching(files, grey_sets.ARRAY_NAME):
        data, used = grey_sets.read_arrays(found, name, progress), list(found.values())
    elif len(files) <= MOST_TABLES and (used := pixel_table.find(files)):
        data = pixel_table.read(used, name, progress)
    else:
        data, used = _read_one_to_a_file(files, name, progress)
    return {"test": replace(data, note=f"{data.note} {_not_used(files, used)}".strip())}


def read_table(files: list[File], even_pictures: bool = False) -> Table | None:
    """None unless they hold tables of measurements and nothing else. A second is the test part."""
    usable = _without_documents(files) if len(files) > 1 else files
    may_be_tables = len(usable) == 1 or len(usable) == len(_ending(usable, *TABLE_ENDINGS, ".txt"))
    if not may_be_tables or not 0 < len(usable) <= MOST_TABLES:
        return None
    samples = {file: read_cells(file, pixel_table.SAMPLED_ROWS) for file in usable}
    tables = {file: cells for file, cells in samples.items() if cells is not None}
    if not tables or any(map(_is_bitmap, tables.values())):
        return None
    if not even_pictures and any(map(pixel_table.holds_pictures, tables.values())):
        return None
    widest = max(cells.shape[1] for cells in tables.values())  # a narrower one lacks the label
    used = training_and_test([file for file, cells in tables.items() if cells.shape[1] == widest])
    limits.check(used[0].path, widest, limits.TABLE_FEATURES, "columns")
    train, *test = (Table.without_totals(file.parts[-1], read_cells(file)) for file in used)
    if train.cells.empty or widest < 2:
        raise InputError(f"{train.name}: needs rows, each with a label and a feature")
    narrow = [file for file in tables if file not in used]
    notes = [f"{file.path} lacks some columns, so it cannot be scored." for file in narrow]
    note = " ".join([*notes, _not_used(files, used + narrow)]).strip()
    return replace(train, test=test[0] if test else None, note=note)


def _without_copies(files: list[File]) -> list[File]:
    """A zip that was handed in twice is one writer."""
    firsts: dict[int, File] = {}
    for file in files:
        firsts.setdefault(hash(file.read()), file)
    return list(firsts.values())


def _is_bitmap(cells: Cells) -> bool:
    return bool(cells.shape == (SIDE, SIDE) and cells.isin([0, 1]).all(axis=None))


def _not_used(files: list[File], used: list[File]) -> str:
    others = {file.path for file in files} - {file.path for file in used}
    return f"Files not used: {some(others)}." if others else ""


def _without_documents(files: list[File]) -> list[File]:
    return [file for file in files if not _DOCUMENT.fullmatch(file.parts[-1])]


def _stem(file: File) -> str:
    return file.parts[-1].rpartition(".")[0]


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
    usable = [file for file in _without_documents(files) if file.path not in tables]
    if not usable:
        raise InputError(
            f"{name}: holds no digits. A table must be text, with the same cells in each row; "
            "for digits, those are a label and a square of pixels"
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
