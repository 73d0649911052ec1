"""From ink to digits in reading order. Every mark is accounted for; sizes are in digit heights."""

from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.choose import SCATTERED, Choice, Measure, choose
from knn_core.ink.lines import Line, find_lines
from knn_core.ink.marks import Mark, find_marks, joined, writing_size
from knn_core.ink.signs import Sign, split_signs

MOST_CUTS = 2000  # shared among the lines; any more touching digits stay whole, and so in doubt
NO_DIGIT = 1.25  # a distance beyond which a mark among digits is left unread
UNREAD_SIZE = 0.35  # a shorter mark that is no digit or sign is a speck
DWARF_SIZE, DOT_FILL = 0.06, 0.55  # see _dwarfed; a dot fills more than this share of its box
USUAL_SIZE = (0.6, 1.8)
TALLEST_ONE = 1.2  # a taller straight mark that leaves the picture may be a margin
BROKEN_MARKS, BROKEN_SHAPE = 12, 1.3  # see _broken_digit
NEARLY_TOUCHING, CLEARLY_WHOLE = 0.07, 0.8  # a share of its height, and a distance
SPACE, WIDE_SPACE, STANDS_OUT = 0.55, 1.2, 2  # see _spaces


class Written(NamedTuple):
    """One digit, and the space, sign or point before it."""

    mark: Mark
    before: str = ""
    is_cut: bool = False


class Layout(NamedTuple):
    lines: list[list[Written]]
    unread: list[Mark]


def split_digits(ink: Array, name: str, measure: Measure, may_cut: bool) -> Layout:
    if not ink.any():
        return Layout([], [])
    marks = find_marks(ink, name)
    lines, strays = find_lines(marks)
    size = writing_size([mark for line in lines for mark in line.tall])
    unread = [mark for mark in strays if mark.length >= UNREAD_SIZE * size]
    read, most_cuts = [], MOST_CUTS // len(lines) if may_cut else 0
    for line in lines:
        pieces, signs = split_signs(line)
        read.append((choose(pieces, line.size, measure, most_cuts), signs))
    everything = [choice for choices, _ in read for choice in choices]
    if (len(lines) > 1 or unread) and (whole := _broken_digit(everything, unread, measure)):
        return Layout([[Written(whole)]], [])

    has_digits = any(choice.distance <= 1 for choice in everything)
    written = []
    for choices, signs in read:
        digits = []
        for choice in choices:
            farthest = _farthest(choice.mark, size, is_alone=len(choices) == 1 < len(lines))
            if choice.distance < (farthest if has_digits else np.inf):
                digits.append(choice)
            elif choice.mark.length >= UNREAD_SIZE * size:
                unread.append(choice.mark)
        if digits:
            written.append(_with_signs(digits, signs))
    return Layout(written, unread + _dwarfed(marks, written, size))


def one_digit(ink: Array, name: str) -> Array:
    """The cropped ink, less specks and ruling, of what is known to be a single digit."""
    lines, strays = find_lines(find_marks(ink, name))
    tall = sorted((mark for line in lines for mark in line.tall), key=lambda mark: mark.x)
    inner = [mark for mark in tall if not mark.at_frame]
    if len(lines) > 1 and inner:
        tall = inner  # the others reach into the picture
    marks, _ = split_signs(Line(tall, strays + [mark for line in lines for mark in line.small]))
    return joined(marks).ink


def _broken_digit(choices: list[Choice], strays: list[Mark], measure: Measure) -> Mark | None:
    """What seems to be several lines may be one digit whose strokes broke: a few marks, in a
    digit's shape with few blank rows, that are more like a digit together than apart."""
    marks = [choice.mark for choice in choices] + strays
    if len(marks) > BROKEN_MARKS:
        return None
    whole = joined(marks)
    if whole.width > BROKEN_SHAPE * whole.height or whole.blank_rows() > SCATTERED:
        return None
    apart = np.inf if strays else max(choice.distance for choice in choices)
    if whole.blank_rows() < NEARLY_TOUCHING:  # the loops of an 8 may be perfect zeros
        apart = max(apart, CLEARLY_WHOLE)
    return whole if measure([whole])[0] < min(apart, 1) else None


def _dwarfed(marks: list[Mark], lines: list[list[Written]], size: float) -> list[Mark]:
    """A long bare stroke may be a pen or a crease, beside which the writing seems to be specks."""
    if not all(digit.mark.is_straight for line in lines for digit in line):
        return []
    small = (mark for mark in marks if DWARF_SIZE <= mark.length / size < UNREAD_SIZE)
    return [mark for mark in small if not mark.is_straight and mark.ink.mean() < DOT_FILL]


def _farthest(mark: Mark, size: float, is_alone: bool) -> float:
    """How far from the stored digits a mark may be, and be read. An odd one has more to prove."""
    is_odd = mark.at_frame or not USUAL_SIZE[0] <= mark.height / size <= USUAL_SIZE[1]
    is_margin = mark.at_frame and mark.is_straight and mark.height > TALLEST_ONE * size
    if is_margin or (is_odd and is_alone):
        return 0
    return 1 if is_odd else NO_DIGIT


def _with_signs(digits: list[Choice], signs: list[Sign]) -> list[Written]:
    marks = [digit.mark for digit in digits]
    size, gaps, texts = writing_size(marks), [], []
    for last, mark in zip([None, *marks], marks, strict=False):
        start = last.x if last else -np.inf
        own = [sign for sign in signs if start < sign.mark.x <= mark.x]
        texts.append("".join(sorted({sign.text for sign in own}, key="-.,".index)))
        if last:
            left = min([mark.left, *(sign.mark.left for sign in own)])
            gaps.append((left - last.right) / size)
    return [
        Written(digit.mark, space + text, digit.is_cut)
        for digit, space, text in zip(digits, ["", *_spaces(gaps)], texts, strict=True)
    ]


def _spaces(gaps: list[float]) -> list[str]:
    """A gap parts numbers if it is wide, or fairly wide and well above the line's narrow ones."""
    narrow = np.quantile(gaps, 1 / 4) if gaps else 0
    least = min(WIDE_SPACE, max(SPACE, STANDS_OUT * narrow))
    return [" " if gap > least else "" for gap in gaps]
