"""From ink to lines of marks, each read as a digit or left unread. Sizes are in digit heights."""

from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.choose import SCATTERED, Choice, Measure, choose
from knn_core.ink.lines import Line, find_lines
from knn_core.ink.marks import Mark, find_marks, joined, writing_size
from knn_core.ink.signs import Before, Sign, split_signs, written_before
from knn_core.ink.strokes import rotation

MOST_CUTS = 2000  # shared among the lines; any more touching digits stay whole, and so in doubt
NO_DIGIT = 1.25  # a distance beyond which a mark among digits is left unread
USUAL_SIZE = (0.6, 1.8)  # a mark of any other height has more to prove
TALLEST_ONE = 1.2  # a taller straight mark that leaves the picture may be a margin
UNREAD_SIZE = 0.35  # a shorter mark that is no digit or sign is a speck
DWARF_SIZE = 0.06  # see _dwarfed
BROKEN_MARKS, BROKEN_SHAPE = 12, 1.3  # see _broken_digit
NEARLY_TOUCHING, CLEARLY_WHOLE = 0.07, 0.8  # a share of its height, and a distance


class Written(NamedTuple):
    mark: Mark
    before: Before = Before()
    is_read: bool = True
    turn: float = 0  # its line's

    @property
    def box(self) -> Array:
        """Left, top, right and bottom, in the ink as it was given."""
        places = self.mark.pixels @ rotation(-self.turn)
        return np.r_[places.min(axis=0)[::-1], places.max(axis=0)[::-1] + 1]


def split_digits(ink: Array, name: str, measure: Measure, may_cut: bool) -> list[list[Written]]:
    """In reading order. An unread mark that lies in no line has one of its own, at the end."""
    if not ink.any():
        return []
    marks = find_marks(ink, name)
    lines, strays = find_lines(marks)
    size = writing_size([mark for line in lines for mark in line.tall])
    strays = [mark for mark in strays if mark.length >= UNREAD_SIZE * size]
    most_cuts, chosen, signs = MOST_CUTS // len(lines) if may_cut else 0, [], []
    for line in lines:
        pieces, own_signs = split_signs(line)
        chosen.append(choose(pieces, line.size, measure, most_cuts))
        signs.append(own_signs)
    everything = [choice for choices in chosen for choice in choices]
    if (len(lines) > 1 or strays) and (whole := _broken_digit(everything, strays, measure)):
        return [[Written(whole)]]

    has_digits = any(choice.distance <= 1 for choice in everything)
    written = []
    for line, choices, own_signs in zip(lines, chosen, signs, strict=True):
        is_alone = len(choices) == 1 and len(lines) > 1
        farthest = [_farthest(c.mark, size, is_alone) if has_digits else np.inf for c in choices]
        if accounted := _accounted(choices, farthest, own_signs, size):
            written.append([one._replace(turn=line.turn) for one in accounted])
    strays += _dwarfed(marks, written, size)
    return written + [[Written(mark, is_read=False)] for mark in strays]


def one_digit(ink: Array, name: str) -> Array:
    """The cropped ink, less specks and ruling, of what is known to be a single digit."""
    lines, strays = find_lines(find_marks(ink, name))
    tall = sorted((mark for line in lines for mark in line.tall), key=lambda mark: mark.x)
    inner = [mark for mark in tall if not mark.at_frame]
    if len(lines) > 1 and inner:
        tall = inner  # the others reach into the picture
    marks, _ = split_signs(Line(tall, strays + [mark for line in lines for mark in line.small]))
    return joined(marks).ink


def _accounted(
    choices: list[Choice], farthest: list[float], signs: list[Sign], size: float
) -> list[Written]:
    """A line's digits and unread marks, each with what is written before it. Specks are dropped."""
    marks, are_read = [], []
    for choice, limit in zip(choices, farthest, strict=True):
        if choice.distance < limit or choice.mark.length >= UNREAD_SIZE * size:
            marks.append(choice.mark)
            are_read.append(choice.distance < limit)
    return [*map(Written, marks, written_before(marks, signs), are_read)] if marks else []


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
    return whole if measure([whole])[0].distance < min(apart, 1) else None


def _dwarfed(marks: list[Mark], lines: list[list[Written]], size: float) -> list[Mark]:
    """A long bare stroke may be a pen or a crease, beside which the writing seems to be specks."""
    if any(one.is_read and not one.mark.is_straight for line in lines for one in line):
        return []
    small = (mark for mark in marks if DWARF_SIZE <= mark.length / size < UNREAD_SIZE)
    return [mark for mark in small if not mark.is_straight and not mark.is_solid]


def _farthest(mark: Mark, size: float, is_alone: bool) -> float:
    """How far from the stored digits a mark may be, and be read."""
    is_odd = mark.at_frame or not USUAL_SIZE[0] <= mark.height / size <= USUAL_SIZE[1]
    is_margin = mark.at_frame and mark.is_straight and mark.height > TALLEST_ONE * size
    if is_margin or (is_odd and is_alone):
        return 0
    return 1 if is_odd else NO_DIGIT
