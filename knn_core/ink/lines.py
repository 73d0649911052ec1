"""Step 3: straighten the page, and sort its marks into lines. Sizes are in digit heights."""

from dataclasses import dataclass, field

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.ink.marks import Mark, writing_size

SLOPES = np.tan(np.radians(sorted(np.arange(-22, 22.5, 0.5), key=abs)))  # the level ones first
LEVEL = 0.25  # two marks are level if their middles differ by about this
ENOUGH_TO_TILT = 3  # marks
ENOUGH_TO_TURN, LEAST_TURN = 15, np.radians(6)  # marks, and an angle
SMALLEST, LARGEST = 0.45, 3.0  # a mark that can be a digit by itself
IN_LINE = 0.55  # the farthest that a digit's middle lies from its line's
RECENT = 3  # a line may bend: its middle is that of its last few digits
CLOSEST_LINES = 0.8  # rows that lie closer are one line, which a broken digit split
REACH = 0.9  # from a line's middle to the farthest small mark that belongs to it
FRAMED = 0.35  # a frame holds a mark of this share of its height, or this share of its ink...
TABLE_DIGITS = 4  # ...in at least so many marks
ROUND, UPRIGHT = 0.85, 0.35  # width over height: at least that of a ring; at most that of its 1
RULE_SHAPE, RULE_LENGTH = 5, 1.5  # a rule is this many times as wide as high, and so long


@dataclass
class Line:
    tall: list[Mark]  # from left to right
    small: list[Mark] = field(default_factory=list)
    turn: float = 0  # the angle by which its marks were turned upright

    @property
    def size(self) -> float:
        return writing_size(self.tall)


def find_lines(marks: list[Mark]) -> tuple[list[Line], list[Mark]]:
    """The lines from top to bottom, and the marks that are in none. Ruling is left out."""
    marks = _without_frames(marks)
    size = writing_size(marks)
    marks = [mark for mark in marks if not _is_ruling(mark, size)] or marks
    size = writing_size(marks)
    tall = [mark for mark in marks if mark.height >= SMALLEST * size]
    slope = _slope(tall, size)
    levels = {mark: (mark.y - slope * mark.x) / size for mark in marks}
    lines = [Line(row) for row in _rows(tall, levels, size)]

    owners = [line for line in lines for _ in line.tall]
    places = np.array([(levels[mark], mark.x / size) for line in lines for mark in line.tall])
    strays = list[Mark]()
    for mark in marks:
        if mark.height < SMALLEST * size:
            down, across = np.abs(places - (levels[mark], mark.x / size)).T
            nearest = np.argmin(down + across / 2)
            (owners[nearest].small if down[nearest] <= REACH else strays).append(mark)
    angle = float(np.arctan(slope))
    if len(lines) > 1 and len(tall) >= ENOUGH_TO_TURN and abs(angle) > LEAST_TURN:
        lines = [_turned(line, angle) for line in lines]
    return lines, strays


def _turned(line: Line, angle: float) -> Line:
    """A whole page is tilted with its digits, where a single line may just run uphill."""
    tall, small = ([mark.turned(angle) for mark in part] for part in (line.tall, line.small))
    return Line(sorted(tall, key=lambda mark: mark.x), small, angle)


def _rows(marks: list[Mark], levels: dict[Mark, float], size: float) -> list[list[Mark]]:
    """From left to right, each mark continues the row that it is most level with."""

    def middle(row: list[Mark]) -> float:
        return sum(levels[mark] for mark in row) / len(row)

    rows: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: mark.x):
        offsets = [abs(middle(row[-RECENT:]) - levels[mark]) for row in rows]
        if rows and min(offsets) <= IN_LINE * max(1, mark.height / size):
            rows[offsets.index(min(offsets))].append(mark)
        else:
            rows.append([mark])
    merged: list[list[Mark]] = []
    for row in sorted(rows, key=middle):
        if merged and middle(row) - middle(merged[-1]) < CLOSEST_LINES:
            row = sorted(merged.pop() + row, key=lambda mark: mark.x)
        merged.append(row)
    return merged


def _slope(marks: list[Mark], size: float) -> float:
    """The one at which the most marks are level with each other."""
    if len(marks) < ENOUGH_TO_TILT:
        return 0
    y, x = np.array([(mark.y, mark.x) for mark in marks]).T

    def alignment(slope: float) -> float:
        levels = y - slope * x
        pile: Array = np.bincount((levels - levels.min()).astype(int)).astype(float)
        return float(pile @ ndimage.gaussian_filter1d(pile, LEVEL * size, mode="constant"))

    return float(max(SLOPES, key=alignment))


def _is_ruling(mark: Mark, size: float) -> bool:
    """A line or an edge that is far too long for a digit."""
    is_flat = mark.width > max(RULE_SHAPE * mark.height, RULE_LENGTH * size)
    is_low = mark.height < SMALLEST * size  # else it may be a run of touching digits
    return (is_flat and is_low) or (mark.height > LARGEST * size and mark.at_frame)


def _without_frames(marks: list[Mark]) -> list[Mark]:
    """A box or a ring around writing is ruling too. A 0 around its slash or its dot is not."""
    boxes = np.array([(-mark.top, -mark.left, mark.bottom, mark.right) for mark in marks])

    def is_frame(mark: Mark, box: Array) -> bool:
        inside = [marks[number] for number in np.flatnonzero((boxes < box).all(axis=1))]
        is_table = len(inside) >= TABLE_DIGITS and sum(map(_area, inside)) > FRAMED * _area(mark)
        if not is_table and not any(other.height > FRAMED * mark.height for other in inside):
            return False
        if len(inside) == 1 and _could_be_slash(inside[0], mark):
            return False
        y, x = max(inside, key=lambda other: other.length).pixels[0] - (mark.top, mark.left)
        return bool(ndimage.binary_fill_holes(mark.ink)[y, x])

    return [mark for mark, box in zip(marks, boxes, strict=True) if not is_frame(mark, box)]


def _area(mark: Mark) -> int:
    return len(mark.pixels)


def _could_be_slash(mark: Mark, ring: Mark) -> bool:
    is_ringed_one = ring.width > ROUND * ring.height and mark.width < UPRIGHT * mark.height
    return mark.is_straight and not is_ringed_one
