"""Step 4: tell a line's small marks apart: points, commas, minus signs, pieces of digits, specks.

Sizes are shares of the height of the digits beside the mark. Depth is 0 at their top and 1 at
their foot.
"""

from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.bitmap import stroke_width
from knn_core.ink.lines import RULE_SHAPE, Line
from knn_core.ink.marks import Mark, joined, writing_size

SIGN_HEIGHT = 0.6  # at most
BESIDE = 1.0  # a sign lies within this of the digit after it
TUCKED = 0.12  # and reaches no farther than this into a digit
CLEAR = 0.07  # nearer to a digit than this, a point is in doubt, and a longer mark is no sign
STACKED = 0.15  # a small mark whose middle is no farther to the side lies over or under it
LEVEL = 0.2  # ink is level with a mark if it is no farther above or below
THIN_PEN, APART = 5, 3.5  # pixels: a thinner pen skips, and a closer mark has broken off its digit
THINNEST = 0.35  # of the pen's width; a thinner mark is what is left of a ruled line
MINUS_SHAPE, MINUS_SIZE = 1.7, 0.2  # width over height; least width
MINUS_DEPTH = (0.25, 0.9)  # its middle lies between these
FAINTEST_DOT = 0.4  # a point or comma has at least the area of this many pen widths squared
LOWEST_HEAD = 1.15  # and begins above this depth
COMMA_SHAPE, COMMA_SIZE = 1.5, 0.18  # height over width; least height
COMMA_HEAD, COMMA_FOOT = 0.6, 1.03  # its ends lie deeper than these
POINT_SIZE, POINT_DEPTH = 0.28, 0.45  # between digits, a point may be raised
LEADING_GAP, LEADING_DEPTH = 0.4, 0.8  # with no digit before it, it must be near and low
SINGLE_SHAPE = 1.15  # width over height; a wider mark may be two digits
PIECE = 0.25  # a mark of this length is weighed as a piece of a digit
CRUMB_GAP = 0.08  # a shorter one joins a mark within this, and is otherwise a speck
SPACE, WIDE_SPACE, STANDS_OUT = 0.55, 1.0, 2  # see _spaces


class Sign(NamedTuple):
    text: str
    mark: Mark
    is_clear: bool


class Before(NamedTuple):
    """The space and the signs that lead up to a digit."""

    text: str = ""
    is_clear: bool = True


def split_signs(line: Line) -> tuple[list[Mark], list[Sign]]:
    """The marks that digits are made of, from left to right; and the signs."""
    size = line.size
    marks, signs, crumbs = list[Mark](), list[Sign](), list[Mark]()
    for mark in line.tall + line.small:
        if text := _sign(mark, line.tall):
            signs.append(Sign(text, mark, _stands_clear(mark, line, size)))
        elif mark.length < PIECE * size:
            crumbs.append(mark)
        elif mark in line.small and (owner := _around(mark, marks)):
            marks[marks.index(owner)] = joined([owner, mark])
        elif not _is_underline(mark, line.tall):
            marks.append(mark)
    for crumb in sorted(crumbs, key=lambda crumb: -crumb.length):
        near = [mark for mark in marks if mark.left - size < crumb.x < mark.right + size]
        owner = min(near, key=crumb.gap, default=None)
        if owner and crumb.gap(owner) <= CRUMB_GAP * size:
            marks[marks.index(owner)] = joined([owner, crumb])
    return sorted(marks, key=lambda mark: mark.x), signs


def written_before(digits: list[Mark], signs: list[Sign]) -> list[Before]:
    own_signs, gaps, size = [], [], writing_size(digits)
    for last, digit in zip([None, *digits], digits, strict=False):
        later = [sign for sign in signs if not last or _follows(sign.mark, last)]
        own_signs.append([sign for sign in later if not _follows(sign.mark, digit)])
        if last:
            left = min([digit.left, *(sign.mark.left for sign in own_signs[-1])])
            gaps.append((left - last.right) / size)
    before = []
    for is_space, own in zip([False, *_spaces(np.array(gaps))], own_signs, strict=True):
        text = "".join(sorted({sign.text for sign in own}, key="-.,".index))
        before.append(Before(" " * is_space + text, all(sign.is_clear for sign in own)))
    return before


def _spaces(gaps: Array) -> list[bool]:
    """A gap parts numbers if it is fairly wide, and well above the line's narrow ones.

    The others are alike, and judged together: evenly spread digits all stand alone, or none.
    """
    if not gaps.size:
        return []
    narrow = np.quantile(gaps, 1 / 4, method="lower")
    stands_out = gaps > max(SPACE, STANDS_OUT * narrow)
    return (stands_out | (np.median(gaps[~stands_out]) > WIDE_SPACE)).tolist()


def _stands_clear(sign: Mark, line: Line, size: float) -> bool:
    """Else it may have broken off a digit, or be half of a colon or an equals sign."""
    near = (mark for mark in line.tall + line.small if abs(mark.x - sign.x) < size)
    for mark in near:
        is_stacked = mark in line.small and abs(mark.x - sign.x) < STACKED * size
        if mark is not sign and (is_stacked or sign.gap(mark) < CLEAR * size):
            return False
    return True


def _sign(mark: Mark, tall: list[Mark]) -> str:
    """Nothing unless it stands free, just before a digit."""
    higher = [other for other in tall if mark.height < SIGN_HEIGHT * other.height]
    before = [other for other in higher if _follows(mark, other)][-1:]
    after = [other for other in higher if not _follows(mark, other)][:1]
    if not after:
        return ""
    size = max(other.height for other in before + after)
    if after[0].left - mark.right > BESIDE * size:
        return ""
    beside = after + [other for other in before if mark.left - other.right <= BESIDE * size]
    is_tucked = any(_reaches_over(other, mark, TUCKED * size) for other in beside)
    pen = stroke_width(after[0].ink)
    gap = min(map(mark.gap, beside))
    is_broken_off = pen < THIN_PEN and gap < APART
    is_stroke = mark.length > POINT_SIZE * size and gap < CLEAR * size
    if is_tucked or is_broken_off or is_stroke or stroke_width(mark.ink) < THINNEST * pen:
        return ""
    foot = np.mean([other.bottom for other in beside])
    head, depth, tail = (1 + (y - foot) / size for y in (mark.top, mark.y, mark.bottom))

    is_flat = mark.width > max(MINUS_SHAPE * mark.height, MINUS_SIZE * size)
    if is_flat and depth < MINUS_DEPTH[1]:
        return "-" if _is_minus(mark, beside) else ""
    if len(mark.pixels) < FAINTEST_DOT * pen**2 or head > LOWEST_HEAD:
        return ""
    is_between = len(beside) == 2
    is_long = mark.height > max(COMMA_SHAPE * mark.width, COMMA_SIZE * size)
    if is_between and is_long and head > COMMA_HEAD and tail > COMMA_FOOT:
        return ","
    if mark.length > POINT_SIZE * size:
        return ""
    is_leading = depth > LEADING_DEPTH and 0 < after[0].left - mark.right < LEADING_GAP * size
    return "." if is_leading or (is_between and depth > POINT_DEPTH) else ""


def _follows(mark: Mark, digit: Mark) -> bool:
    """Judged at the mark's own height, as a point may stand under the top of a 7."""
    if not digit.left < mark.x < digit.right:
        return mark.x > digit.x
    level = digit.pixels[np.abs(digit.pixels[:, 0] - mark.y) <= LEVEL * digit.height, 1]
    return bool(mark.x > (level.mean() if len(level) else digit.x))


def _is_minus(mark: Mark, beside: list[Mark]) -> bool:
    """And not a low, wide 2; nor the bar of a 5 or a 7, which is at its top or in its columns."""
    is_bar = any(
        digit.left < mark.x < digit.right or mark.y < digit.top + MINUS_DEPTH[0] * digit.height
        for digit in beside
    )
    return not is_bar and (mark.is_straight or mark.is_solid)


def _around(mark: Mark, others: list[Mark]) -> Mark | None:
    """The single digit, if any, whose box holds the mark: a 0 around its slash, say."""
    single = (other for other in others if other.width < SINGLE_SHAPE * other.height)
    return next(filter(mark.lies_within, single), None)


def _is_underline(mark: Mark, tall: list[Mark]) -> bool:
    above = min(tall, key=lambda other: abs(other.x - mark.x))
    return mark.width > RULE_SHAPE * mark.height and mark.top >= above.bottom


def _reaches_over(digit: Mark, mark: Mark, margin: float) -> bool:
    """Whether the digit has ink on both sides of the mark's middle, at about the mark's height."""
    x = digit.pixels[np.abs(digit.pixels[:, 0] - mark.y) <= mark.height + 2 * margin, 1]
    return bool(len(x) and x.min() + margin < mark.x < x.max() - margin)
