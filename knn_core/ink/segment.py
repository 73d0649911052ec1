"""Split ink into digits, in reading order. Specks go; detached strokes rejoin their digit."""

from collections.abc import Callable
from itertools import combinations

from knn_core.common import Array
from knn_core.ink.marks import Mark, find_marks

Distance = Callable[[Array], float]
"""How far a piece of ink is from any stored digit; 1 is the edge of what looks like one."""


def split_digits(ink: Array, name: str, distance: Distance) -> list[list[Mark]]:
    """The digits of each line."""
    if not ink.any():
        return []
    marks = _join_fragments(find_marks(ink, name))
    lines = [_join_halves(line, distance) for line in _lines(marks)]
    digits = [mark for line in lines for mark in line]
    strays = [mark for mark in digits if any(_is_stray(mark, other) for other in digits)]
    lines = [[mark for mark in line if mark not in strays] for line in lines]
    return _joined_if_broken([line for line in lines if line], distance)


def one_digit(ink: Array, name: str) -> Array:
    """The cropped ink, less its specks, of what is known to be a single digit."""
    first, *others = _join_fragments(find_marks(ink, name))
    return sum(others, first).ink()


def _joined_if_broken(lines: list[list[Mark]], distance: Distance) -> list[list[Mark]]:
    """A mark above another may be one digit whose stroke broke, such as a 5 under its bar."""
    if [len(line) for line in lines] != [1, 1]:
        return lines
    (upper,), (lower,) = lines
    whole = upper + lower
    apart = max(distance(upper.ink()), distance(lower.ink()))
    return [[whole]] if distance(whole.ink()) < min(apart, 1) else lines


def _join_fragments(marks: list[Mark]) -> list[Mark]:
    """Smallest first, give each mark that cannot be a digit to the nearest that can own it."""
    marks = [
        mark for mark in marks if not any(_frames_or_underlines(mark, other) for other in marks)
    ] or marks
    waiting, whole = sorted(marks, key=lambda mark: -mark.height), list[Mark]()
    while waiting:
        mark = waiting.pop()
        owners = [other for other in waiting if _is_part_of(mark, other)]
        if owners:
            owner = min(owners, key=mark.gap)
            waiting[waiting.index(owner)] = owner + mark
            waiting.sort(key=lambda mark: -mark.height)
        else:
            whole.append(mark)
    # Many pieces in one long column, beside the writing, are a notebook's binding.
    whole = [mark for mark in whole if mark.pieces < 6 or mark.height < 4 * mark.width] or whole
    tallest = max(mark.height for mark in whole)
    return [mark for mark in whole if mark.height >= 0.3 * tallest]  # not dashes or small print


def _frames_or_underlines(mark: Mark, other: Mark) -> bool:
    """Whether `mark` is a box or ring around `other`, or a line under it."""
    if other.height > 0.35 * mark.height and mark.encloses(other):
        is_ringed_one = mark.width > 0.85 * mark.height and other.width < 0.35 * other.height
        return bool(is_ringed_one or not other.is_straight())  # else it is the slash of a 0
    is_long = mark.width > max(other.width, 0.75 * other.height, 5 * mark.height)
    is_under = mark.low[0] >= other.high[0] and mark.overlap(other)[1] > 0.5
    return bool(is_long and is_under and other.height > 4 * mark.height)


def _is_stray(mark: Mark, digit: Mark) -> bool:
    """A small mark is a digit only if it is level with the rest, or has some shape to it."""
    size, is_level = mark.height / digit.height, mark.overlap(digit)[0] > 0.7
    if size < 0.6 and mark.is_straight():
        return bool(size < 0.45 or not is_level)
    return bool(size < 0.4 and not is_level)


def _is_part_of(mark: Mark, taller: Mark) -> bool:
    size = max(taller.height, taller.width)
    down, across = mark.overlap(taller)
    short = mark.height < 0.48 * taller.height
    if short and mark.width > 2 * size:  # an underline
        return False
    stacked = across > 0.4 and down < 0.4
    return mark.is_near(taller, (0.4 if short else 0.2) * size) if short or stacked else False


def _lines(marks: list[Mark]) -> list[list[Mark]]:
    """A mark starts a new line only if it lies wholly below a mark that it shares columns with."""
    lines: list[list[Mark]] = []
    if not any(a.overlap(b)[0] <= 0 < a.overlap(b)[1] for a, b in combinations(marks, 2)):
        lines = [marks]
    else:
        for mark in sorted(marks, key=lambda mark: mark.low[0] + mark.high[0]):
            if not lines or mark.overlap(lines[-1][-1])[0] < 0.3:
                lines.append([])
            lines[-1].append(mark)
    return [sorted(line, key=lambda mark: mark.pixels[:, 1].mean()) for line in lines]


def _join_halves(line: list[Mark], distance: Distance) -> list[Mark]:
    """Two close marks may be "11" or the halves of a 4. Take the more digit-like reading."""
    digits = line[:1]
    for mark in line[1:]:
        last = digits[-1]
        both = last + mark
        if both.width < 1.4 * both.height and last.is_near(mark, 0.3 * both.height):
            left, right, joined = (distance(piece.ink()) for piece in (last, mark, both))
            # Digits in a row are about equally tall and do not share columns; halves often differ.
            uneven = min(last.height, mark.height) < 0.7 * both.height
            nested = last.overlap(mark)[1] > 0.6
            if joined < max(left, right) + (0.3 * uneven + 0.2 * nested - 0.05):
                digits[-1] = both
                continue
        digits.append(mark)
    return digits
