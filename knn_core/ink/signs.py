"""Step 4: tell a line's small marks apart: points, commas, minus signs, pieces of digits, specks.

Sizes are shares of the height of the digits beside the mark. Depth is 0 at their top and 1 at
their foot.
"""

from typing import NamedTuple

import numpy as np

from knn_core.ink.bitmap import stroke_width
from knn_core.ink.lines import RULE_SHAPE, Line
from knn_core.ink.marks import Mark, joined

BESIDE = 1.0  # a sign lies within this of the digit after it
TUCKED = 0.12  # and reaches no more than this into a digit's columns
APART = 0.045  # a mark that is closer to a digit has broken off it
FAINTEST_DOT = 0.5  # a point has at least this share of the area of the pen's tip
POINT_SIZE, POINT_DEPTH = 0.28, (0.45, 1.25)
COMMA_SHAPE, COMMA_FOOT, COMMA_HEAD = 1.5, 1.03, 0.6  # height over width; the depths of its ends
MINUS_SHAPE, MINUS_SIZE, MINUS_DEPTH = 1.7, 0.2, (0.25, 0.8)  # width over height; least width
PIECE = 0.25  # a mark of this length is weighed as a piece of a digit
CRUMB_GAP = 0.15  # a shorter one joins a mark within this, and is otherwise a speck


class Sign(NamedTuple):
    text: str
    mark: Mark


def split_signs(line: Line) -> tuple[list[Mark], list[Sign]]:
    """The marks that digits are made of, from left to right; and the signs."""
    size = line.size
    marks, signs, crumbs = [], [], []
    for mark in line.tall + line.small:
        if text := _sign(mark, line.tall):
            signs.append(Sign(text, mark))
        elif not _is_underline(mark, line.tall):
            (marks if mark.length >= PIECE * size else crumbs).append(mark)
    for crumb in sorted(crumbs, key=lambda crumb: -crumb.length):
        near = [mark for mark in marks if mark.left - size < crumb.x < mark.right + size]
        owner = min(near, key=crumb.gap, default=None)
        if owner and crumb.gap(owner) <= CRUMB_GAP * size:
            marks[marks.index(owner)] = joined([owner, crumb])
    return sorted(marks, key=lambda mark: mark.x), signs


def _sign(mark: Mark, tall: list[Mark]) -> str:
    higher = [other for other in tall if other.height > mark.height / COMMA_HEAD]
    before = [other for other in higher if other.x < mark.x][-1:]
    after = [other for other in higher if other.x >= mark.x][:1]
    if not after:
        return ""
    size = max(other.height for other in before + after)
    if after[0].left - mark.right > BESIDE * size:
        return ""
    beside = after + [other for other in before if mark.left - other.right <= BESIDE * size]
    if any(_reaches_over(other, mark, TUCKED * size) for other in beside):
        return ""
    pen = stroke_width(after[0].ink)
    if min(map(mark.gap, beside)) < APART * size:
        return ""
    foot = np.mean([other.bottom for other in beside])
    head, depth, tail = (1 + (y - foot) / size for y in (mark.top, mark.y, mark.bottom))
    if mark.width > max(MINUS_SHAPE * mark.height, MINUS_SIZE * size):
        if MINUS_DEPTH[0] < depth < MINUS_DEPTH[1]:
            return "-"
    if len(mark.pixels) < FAINTEST_DOT * pen**2:
        return ""
    is_between = len(beside) == 2
    if (
        is_between
        and mark.height > COMMA_SHAPE * mark.width
        and head > COMMA_HEAD
        and tail > COMMA_FOOT
    ):
        return ","
    is_low = (POINT_DEPTH[0] if is_between else MINUS_DEPTH[1]) < depth < POINT_DEPTH[1]
    return "." if is_low and mark.length <= POINT_SIZE * size else ""


def _is_underline(mark: Mark, tall: list[Mark]) -> bool:
    above = min(tall, key=lambda other: abs(other.x - mark.x))
    return mark.width > RULE_SHAPE * mark.height and mark.top >= above.bottom


def _reaches_over(digit: Mark, mark: Mark, margin: float) -> bool:
    """Whether the digit has ink on both sides of the mark's middle, at about the mark's height."""
    x = digit.pixels[np.abs(digit.pixels[:, 0] - mark.y) <= mark.height + 2 * margin, 1]
    return bool(len(x) and x.min() + margin < mark.x < x.max() - margin)
