"""Tables with a row for each digit: a label, and a square of pixels. Kaggle's train.csv is one."""

import csv
import io
import re
from typing import Any, NamedTuple

import numpy as np

from knn_core.common import Array, InputError, Progress, decoding
from knn_core.data.digit_set import DigitSet
from knn_core.data.files import File
from knn_core.data.grey_sets import SMALLEST_SIDE, grey_set, side_of

SEPARATORS = ";\t|, "  # beside one of the first three, a comma is the decimal mark
FEWEST_PIXELS = SMALLEST_SIDE**2
HEAD_BYTES, HEAD_LINES = 1_000_000, 10  # a title may stand above the table
LABEL_NAMES = {"label", "labels", "class", "digit", "target", "y"}
ROW_NUMBER_NAMES = {"", "id", "index", "imageid"}
TEST_NAME = re.compile(r".*(test[^/]*|\.tes)", re.IGNORECASE)
NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)


class Table(NamedTuple):
    file: File
    separator: str
    skipped: int  # lines above the first digit
    columns: list[int]  # of the label and the pixels
    label: int | None  # the column that the header names as the label


def find(files: list[File]) -> list[Table]:
    """The labelled tables. One without labels, such as Kaggle's test.csv, cannot be scored."""
    return [table for file in files if (table := _table(file))]


def read(tables: list[Table], name: str, progress: Progress) -> DigitSet:
    parts: dict[str, Table] = {}
    for table in sorted(tables, key=_is_test):
        first = parts.setdefault("test" if _is_test(table) else "train", table)
        if first is not table:
            raise InputError(f"found both {first.file.path} and {table.file.path}; keep one")
    return grey_set(name, {t.file.parts[-1]: _pictures(t) for t in parts.values()}, progress)


def _is_test(table: Table) -> bool:
    return bool(TEST_NAME.fullmatch(table.file.parts[-1]))


def _table(file: File) -> Table | None:
    """Judged by its first line of many cells."""
    head = file.read()[:HEAD_BYTES].decode("utf-8-sig", errors="replace")
    for number, line in enumerate(head.splitlines()[:HEAD_LINES]):
        separator = next((s for s in SEPARATORS if line.count(s) >= FEWEST_PIXELS), None)
        if not separator or "\0" in line:
            continue
        with decoding(file.path, "a table"):
            lines = [line.rstrip(separator + " ")]
            cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        names = [cell.strip().lower() for cell in cells]
        if sum(map(bool, names)) < FEWEST_PIXELS:
            continue
        label = next((n for n, name in enumerate(names) if name in LABEL_NAMES), None)
        inner = filter(None, names[1:-1])
        has_header = label is not None or not all(map(NUMBER.fullmatch, inner))
        columns = _named_columns(names) if has_header else list(range(len(names)))
        if side_of(len(columns) - 1):
            return Table(file, separator, number + has_header, columns, label)
        return None
    return None


def _named_columns(names: list[str]) -> list[int]:
    """Without a column of row numbers, and with pixel2 before pixel10 wherever they stand."""
    columns = [n for n, name in enumerate(names) if name not in ROW_NUMBER_NAMES]
    numbers = {n: [int(run) for run in re.findall(r"[0-9]{1,9}", names[n])] for n in columns}
    if sum(not found for found in numbers.values()) == 1:  # that one is the label
        columns.sort(key=numbers.__getitem__)
    return columns


def _pictures(table: Table) -> tuple[Array, Array]:
    import pandas as pd  # slow to import, and seldom needed

    path = table.file.path
    with decoding(path, "a table"):
        cells = pd.read_csv(
            io.BytesIO(table.file.read()),
            sep=table.separator,
            header=None,
            skiprows=table.skipped,
            skip_blank_lines=False,
            skipinitialspace=True,
            encoding_errors="replace",
            low_memory=False,
        )
        cells = cells.dropna(how="all")[table.columns]
    label = _label_column(cells, path) if table.label is None else table.label
    pixels = cells.drop(columns=label).apply(_numbers).to_numpy(np.float32)
    is_faulty = cells[label].isna().to_numpy() | ~np.isfinite(pixels).all(axis=1)
    if is_faulty.any():
        line = cells.index[is_faulty.argmax()] + table.skipped + 1
        raise InputError(f"{path}: line {line} lacks its label, or has a pixel that is no number")
    side = side_of(pixels.shape[1])
    return pixels.reshape(len(pixels), side, side), np.array(cells[label].tolist())


def _numbers(column: Any) -> Any:
    """NaN for whatever is no number."""
    import pandas as pd

    if pd.api.types.is_numeric_dtype(column):
        return column
    return pd.to_numeric(column.str.replace(",", "."), errors="coerce")


def _label_column(cells: Any, path: str) -> int:
    """The first column or the last. A corner pixel is mostly the same, and a label is not."""
    ends = cells.columns[[0, -1]]
    sameness = [cells[end].value_counts(normalize=True).max() for end in ends]
    if sameness[0] == sameness[1]:
        raise InputError(f"{path}: its label could be first or last; head that column 'label'")
    return int(ends[np.argmin(sameness)])
