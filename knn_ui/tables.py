"""Rows of results as CSV, aligned text or HTML. Users' text stays text in all three."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from knn_ui.escaping import printable, text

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


def to_html(lines: Sequence[Sequence[object]], kind: str = "", kinds: Sequence[str] = ()) -> str:
    """The first line is the heading. `kind` is a style for the table, and `kinds` for its lines."""
    rows = []
    for number, (line, own) in enumerate(zip_longest(lines, kinds, fillvalue="")):
        tag = "td" if number else "th"
        cells = "".join(f"<{tag}>{text(cell)}</{tag}>" for cell in line)
        rows.append(f'<tr class="{own}">{cells}</tr>')
    return f'<div class="scroll"><table class="grid {kind}">{"".join(rows)}</table></div>'


def _grid(rows: Rows) -> list[list[object]]:
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe precedes it."""
    if not isinstance(cell, str):
        return cell
    safe = "\n".join(map(printable, cell.split("\n")))
    is_formula = safe.lstrip().startswith(("=", "+", "-", "@")) and not NEGATIVE.fullmatch(safe)
    return "'" + safe if is_formula else safe
