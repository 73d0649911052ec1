"""From ink to digits in reading order, with every mark accounted for. Sizes are in digit heights."""

from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.choose import Choice, Measure, choose
from knn_core.ink.lines import Line, find_lines
from knn_core.ink.marks import Mark, find_marks, joined, writing_size
from knn_core.ink.signs import Sign, split_signs

NO_DIGIT = 1.25  # a distance beyond which a mark among digits is left unread
UNREAD_SIZE = 0.35  # a shorter mark that is no digit or sign is a speck
USUAL_SIZE = (0.6, 1.8)
TALLEST_ONE = 1.2  # a taller straight mark that leaves the picture may be a margin
ONE_DIGIT_SHAPE, ONE_DIGIT_MARKS = 1.3, 12  # width over height
ONE_DIGIT_GAPS = 0.22  # the share of its height that may be blank
SPACE, WIDE_SPACE, STANDS_OUT = 0.55, 1.2, 2  # a gap between numbers; see _spaces
MOST_CUTS = 2000  # shared among the lines; any more touching digits stay whole, and so in doubt


class Written(NamedTuple):
    """One digit, and the space, sign or point before it."""

    mark: Mark
    before: str
    is_cut: bool


class Layout(NamedTuple):
    lines: list[list[Written]]
    unread: list[Mark]


def split_digits(ink: Array, name: str, measure: Measure) -> Layout:
    if not ink.any():
        return Layout([], [])
    marks = find_marks(ink, name)
    lines, strays = find_lines(marks)
    size = writing_size([mark for line in lines for mark in line.tall])
    read = []
    for line in lines:
        pieces, signs = split_signs(line)
        read.append((choose(pieces, line.size, measure, MOST_CUTS // len(lines)), signs))
    everything = [choice for choices, _ in read for choice in choices]
    if whole := _as_one_digit(everything, strays, len(lines), size, measure):
        return Layout([[Written(whole, "", False)]], [])

    has_digits = any(choice.distance <= 1 for choice in everything)
    unread, written = strays, []
    for choices, signs in read:
        is_alone = len(choices) == 1 < len(read)
        digits = [c for c in choices if _is_digit(c, size, is_alone, has_digits)]
        unread += [choice.mark for choice in choices if choice not in digits]
        if digits:
            written.append(_with_signs(digits, signs))
    return Layout(written, [mark for mark in unread if mark.length >= UNREAD_SIZE * size])


def one_digit(ink: Array, name: str) -> Array:
    """The cropped ink, less specks and ruling, of what is known to be a single digit."""
    lines, strays = find_lines(find_marks(ink, name))
    whole = Line(sorted((m for line in lines for m in line.tall), key=lambda mark: mark.x))
    whole.small = strays + [mark for line in lines for mark in line.small]
    marks, signs = split_signs(whole)
    return joined([mark for mark in marks if not mark.at_frame] or marks).ink


def _as_one_digit(
    choices: list[Choice], strays: list[Mark], lines: int, size: float, measure: Measure
) -> Mark | None:
    """What seems to be several lines may be one digit whose strokes broke."""
    marks = [choice.mark for choice in choices] + [
        m for m in strays if m.length > UNREAD_SIZE * size
    ]
    if len(marks) > ONE_DIGIT_MARKS or (lines == 1 and len(marks) == len(choices)):
        return None
    whole = joined(marks)
    blank_rows = np.mean(~whole.ink.any(axis=1))
    if whole.width > ONE_DIGIT_SHAPE * whole.height or blank_rows > ONE_DIGIT_GAPS:
        return None
    apart = max(choice.distance for choice in choices) if len(marks) == len(choices) else np.inf
    return whole if measure([whole])[0] < min(apart, 1) else None


def _is_digit(choice: Choice, size: float, is_alone: bool, has_digits: bool) -> bool:
    """A mark at the frame, or of an odd size on a line of its own, has more to prove."""
    if not has_digits:
        return bool(np.isfinite(choice.distance))
    is_odd = not USUAL_SIZE[0] <= choice.mark.height / size <= USUAL_SIZE[1]
    if is_alone and (is_odd or choice.mark.at_frame):
        return False
    if choice.mark.at_frame and choice.mark.is_straight and choice.mark.height > TALLEST_ONE * size:
        return False
    return bool(choice.distance <= (1 if choice.mark.at_frame or is_odd else NO_DIGIT))


def _with_signs(digits: list[Choice], signs: list[Sign]) -> list[Written]:
    marks = [digit.mark for digit in digits]
    size = writing_size(marks)
    starts = [-np.inf, *(mark.x for mark in marks)]
    own = [
        sorted((s for s in signs if start < s.mark.x <= mark.x), key=lambda s: s.mark.x)
        for start, mark in zip(starts, marks, strict=False)
    ]
    gaps = [
        (min([mark.left, *(s.mark.left for s in before)]) - last.right) / size
        for last, mark, before in zip(marks, marks[1:], own[1:], strict=False)
    ]
    return [
        Written(digit.mark, space + "".join(sign.text for sign in before), digit.is_cut)
        for digit, before, space in zip(digits, own, ["", *_spaces(gaps)], strict=True)
    ]


def _spaces(gaps: list[float]) -> list[str]:
    """A gap parts two numbers if it is wide, or fairly wide and well above the line's narrow ones."""
    narrow = np.quantile(gaps, 1 / 4) if gaps else 0
    least = min(WIDE_SPACE, max(SPACE, STANDS_OUT * narrow))
    return [" " if gap > least else "" for gap in gaps]
