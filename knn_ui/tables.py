"""Rows of results as CSV or as aligned text. Users' text stays text in both."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

Rows = Sequence[Mapping[str, object]]
NEGATIVE = re.compile(r"-[0-9]+([.,][0-9]+)?")  # a spreadsheet takes it as the number that it is


def to_csv(rows: Rows) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows([map(_inert, line) for line in _grid(rows)])
    return file.getvalue()


def to_text(rows: Rows) -> str:
    cells = [[printable(str(cell)) for cell in line] for line in _grid(rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)


def printable(text: str) -> str:
    """With control characters spelled out, so that a file name cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _grid(rows: Rows) -> list[list[object]]:
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe precedes it."""
    if not isinstance(cell, str):
        return cell
    text = "\n".join(map(printable, cell.split("\n")))
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not NEGATIVE.fullmatch(text)
    return "'" + text if is_formula else text
