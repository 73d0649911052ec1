"""The cells of a CSV file, or of its tab, semicolon and decimal-comma kin. pandas parses them.

This file works out what pandas must be told: the separator, the header and the decimal mark.
"""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice
from statistics import median_high, mode
from typing import Any, TextIO

from knn_core import limits
from knn_core.common import InputError
from knn_core.data.files import File
from knn_core.messages import Unreadable, decoding

Cells = Any
"""A pandas DataFrame of numbers, text and NaN, indexed by the row numbers of a spreadsheet."""

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # those that spreadsheets save
SEPARATORS = "\t;|, "  # of two that fit equally well, the earlier is taken
HEAD_LINES, HEAD_LETTERS = 20, 20_000  # the layout is judged by at least so much
MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?", "-", "."}
LABEL_NAMES = (
    *("label", "labels", "class", "target", "species", "digit", "outcome", "diagnosis"),
    *("survived", "quality", "variety", "category", "type", "y"),
)
FEWEST_INDEXED = 11  # different numbers; fewer may be the digits of an untitled label
TOO_LONG = "line {} has more cells than the others"
NUMBER = re.compile(r"[-+]?[\d.,]*\d[.,]?(e[-+]?\d+)?%?", re.IGNORECASE)
YEAR = re.compile("(19|20)[0-9][0-9]")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?%?")
ORNAMENTS = str.maketrans("−", "-", " '’$€£¥")


def read_cells(file: File, most_rows: int | None = None) -> Cells | None:
    """None if it is no table. Columns without a name are "column 1" and so on."""
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    data = file.read()
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if not (charset := from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()):
        return None
    with decoding(file.path, "a table"):
        text = io.TextIOWrapper(io.BytesIO(data), charset.encoding, errors="replace")
        head = [*islice(text, HEAD_LINES)]
        head = [line.lstrip("\ufeff") for line in head + text.readlines(HEAD_LETTERS)]
        if not (separator := _separator(head)):
            return None
        rows = _split(head, separator)
        limits.check(file.path, lines, limits.TABLE_ROWS, "lines")
        limits.check(file.path, max(map(len, rows)), limits.TABLE_COLUMNS, "columns")
        header, start = _header(rows)
        decimal = _decimal_mark(rows[start:], separator, file.path)
        text.seek(0)
        cells = _parsed(text, separator, decimal, max(map(len, rows)), start, most_rows)
    cells.index += start + 1
    for column in cells.select_dtypes(exclude="number"):
        texts = cells[column].dropna().unique()
        values = {text: _value(str(text), decimal) for text in texts}
        cells[column] = cells[column].map(values).infer_objects()
    widths = [len(row) for row in rows[start:] if any(row)]
    width = max(len(header), mode(widths or [0]))
    return _named(cells.dropna(how="all"), header, width, file.path)


def as_numbers(column: Any) -> Any:
    """NaN for whatever is no finite number."""
    import pandas as pd

    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    return numbers.where(numbers.abs() < float("inf"))


def _parsed(
    text: TextIO, separator: str, decimal: str, width: int, start: int, most_rows: int | None
) -> Cells:
    import pandas as pd  # slow to import, and seldom needed

    try:
        return pd.read_csv(
            text,
            sep=separator,
            names=range(width),
            skiprows=start,
            nrows=most_rows,
            decimal=decimal,
            na_values=MISSING,
            keep_default_na=False,  # "None" may be a label
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        line = re.search(r"fields in line (\d+)", str(error))
        cause = TOO_LONG.format(line[1]) if line else "a quotation mark is never closed"
        raise Unreadable(cause) from error


def _split(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [list(map(_tidy, row)) for row in rows]


def _tidy(cell: str) -> str:
    """Text that looks the same is the same."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _separator(lines: list[str]) -> str | None:
    """The one that gives the most lines the same number of cells, if that is most of them."""
    lines = [line for line in lines if line.strip()]
    if any("\0" in line for line in lines):
        return None

    def agreeing(separator: str) -> int:
        widths = Counter(len(row) for row in _split(lines, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    separator = max(SEPARATORS, key=agreeing)
    return separator if 2 * agreeing(separator) > len(lines) else None


def _header(rows: list[list[str]]) -> tuple[list[str], int]:
    """The names, if there are any, and the first row of values. A title may stand above both."""
    filled = [sum(cell not in MISSING for cell in row) for row in rows]
    numbers = [sum(map(_is_number, row)) for row in rows]
    full = [n for n in range(len(rows)) if 2 * filled[n] > median_high(filter(None, filled))]
    usual_numbers = median_high(numbers[n] for n in full)
    first_values = next((n for n in full if 2 * numbers[n] > usual_numbers), len(rows))
    above = [n for n in full if n < first_values]
    if not above and _is_numbered_header(rows[first_values]):
        above = [first_values]
    if not above:
        return [], first_values
    fullest = max(above, key=filled.__getitem__)
    return rows[fullest], fullest + 1


def _is_numbered_header(row: list[str]) -> bool:
    """Columns may be named 0, 1, 2 as pandas does it, or by years; or one is named as a label."""
    numbers = list(filter(_is_number, row))
    start = int(numbers[0]) if numbers and YEAR.fullmatch(numbers[0]) else 0
    counting = [str(start + step) for step in range(len(numbers))]
    is_counting = numbers == counting and len(numbers) > (1 if start else 2)
    return is_counting or any(cell.lower() in LABEL_NAMES for cell in row if len(cell) > 1)


def _bare(cell: str) -> str:
    """Without a spreadsheet's ornaments around a number, and with full-width digits made plain."""
    return unicodedata.normalize("NFKC", cell).strip().translate(ORNAMENTS)


def _is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(_bare(cell)))


def _decimal_mark(rows: list[list[str]], separator: str, path: str) -> str:
    """By the numbers that can be read in one way alone; 1,234 can be read in two."""
    marks, doubtful = Counter[str](), ""
    for cell in {_bare(cell) for row in rows for cell in row if _is_number(cell)}:
        own = re.findall("[.,]", cell)
        if len(own) == 1 and THOUSANDS.fullmatch(cell):
            doubtful = cell
        elif own and own.count(own[-1]) == 1:
            marks[own[-1]] += 1
    if marks:
        return marks.most_common(1)[0][0]
    is_ambiguous = separator == ";" if "." in doubtful else separator not in ";,"
    if doubtful and is_ambiguous:
        raise InputError(
            f"{path}: {doubtful} may have a decimal mark or a thousands mark; "
            "save the numbers without thousands marks, or with four decimals"
        )
    return "," if separator == ";" else "."


def _value(cell: str, decimal: str) -> float | str | None:
    """A cell that pandas took for text may be a number in a spreadsheet's dress: $1,200 or 5%."""
    if cell.strip() in MISSING:
        return None
    number = _bare(cell)
    if (grouped := THOUSANDS.fullmatch(number)) and (grouped[1] != decimal or grouped[3]):
        number = number.replace(grouped[1], "")
    if not NUMBER.fullmatch(number) or len(re.findall("[.,]", number)) > 1:
        return _tidy(cell)
    return float(number.rstrip("%").replace(",", ".")) / (100 if number.endswith("%") else 1)


def _is_index(column: Any) -> bool:
    """pandas saves its index without a title. Once rows are filtered or joined, it has gaps."""
    numbers = as_numbers(column).dropna()
    return bool(numbers.nunique() >= FEWEST_INDEXED and not (numbers % 1).any())


def _named(cells: Cells, header: list[str], width: int, path: str) -> Cells:
    """Without the columns that have neither a name nor a value."""
    is_too_long = cells.iloc[:, width:].notna().any(axis=1)
    if is_too_long.any():
        raise InputError(f"{path}: {TOO_LONG.format(is_too_long.idxmax())}")
    has_values = cells.notna().any()
    if len(header) == width - 1 and has_values[width - 1]:  # R leaves its row names untitled
        header = ["", *header]
    given = dict(enumerate(header))
    if given.get(0) == "" and _is_index(cells[0]):
        given[0] = "row number"
    cells = cells[[n for n in cells if has_values[n] or given.get(n)]]
    names = [given.get(n) or f"column {place}" for place, n in enumerate(cells, 1)]
    counts = Counter(names)
    names = [f"{name} ({n})" if counts[name] > 1 else name for n, name in enumerate(names, 1)]
    return cells.set_axis(names, axis=1)
