"""Step 6: let the stored digits choose among the ways to join a line's pieces.

A digit may begin or end at a gap between marks or at a cut through one. Whatever lies between two
such boundaries is a candidate, and costs more the farther it is from any stored digit. Dynamic
programming finds the cheapest way through the line. Sizes are in digit heights.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.bitmap import stroke_width
from knn_core.ink.cuts import cuts
from knn_core.ink.marks import Mark, joined

Measure = Callable[[list[Mark]], Array]
"""How far each mark is from any stored digit; 1 is the edge of what looks like one."""

WIDEST, WIDEST_GAP, MOST_PIECES = 1.6, 0.4, 8  # of a candidate
NARROWEST = (0, 0.15, 0.45)  # with a cut on neither side, on one, and on both
SMALLEST, SMALL = 0.25, 0.45  # a lower one is no digit; nor is a small one without a clear shape
SCATTERED = 0.22  # no digit has more than this share of its height blank
SLIVER = 0.4  # width over height; a narrower mark has no clear shape
CUT_SHAPE, CUT_HEIGHT = (0.55, 6), 0.6  # a mark to cut is this wide for its height, and so high
BLOT = 0.3  # a mark whose stroke is so wide for its height is not cut
FARTHEST_CUT = 1.0  # a piece that is less like a digit is no reason to cut a doodle

# Costs, chosen on the tuning data.
GOOD = 0.6  # any distance up to this is free, so a bare stroke gains nothing by being a perfect 1
CUT = 0.35
GAP = 1.0  # for each digit height of paper between joined marks
JOIN, JOIN_HEIGHT = 0.15, 0.75  # for joining marks that each have this share of the height
SHARED = 0.5  # for parting two marks of which one lies wholly in the other's columns
STAGGERED = 2.0  # for parting two marks of which one begins higher and the other ends lower
WIDE, USUAL_SHAPE = 0.6, 0.85  # for each height by which a digit is wider than this
FULL_HEIGHT = 0.95
SHORT, SHORT_CUT = 0.3, 2.0  # for each height less than that, of a whole digit and of a cut one
SHORT_ONE, LEAST_ONE = 3.0, 0.72  # a low, straight stroke is more often part of a 4 than a 1
LEFT_OUT = 0.7  # for each height of a small mark that is made no part of a digit


class Boundary(NamedTuple):
    number: int  # of the mark that it lies before or goes through
    is_left: Array | None = None  # for that mark's pixels, if it goes through


class Choice(NamedTuple):
    mark: Mark
    distance: float  # infinite if it is too small to be a digit
    is_cut: bool


class Path(NamedTuple):
    """The cheapest way to a boundary."""

    cost: float
    start: int  # the boundary before
    last: Choice | None


def choose(marks: list[Mark], size: float, measure: Measure, most_cuts: int) -> list[Choice]:
    """The cheapest reading of a line's marks, which come from left to right."""
    boundaries = _boundaries(marks, size, measure, most_cuts)
    candidates = list(_candidates(marks, boundaries, size))
    wholes = [joined(pieces) for _, _, pieces in candidates]
    best: dict[int, Path] = {0: Path(0, 0, None)}
    for (start, end, pieces), whole, distance in zip(
        candidates, wholes, measure(wholes), strict=True
    ):
        if start not in best:
            continue
        is_cut = any(boundaries[at].is_left is not None for at in (start, end))
        if (is_cut and distance > FARTHEST_CUT) or (
            len(pieces) > 1 and whole.blank_rows() > SCATTERED
        ):
            continue
        is_shapeless = whole.is_straight or whole.width < SLIVER * whole.height or distance > 1
        is_poor = whole.height < SMALL * size and is_shapeless
        if is_poor or whole.height < SMALLEST * size:
            choice, cost = Choice(whole, np.inf, is_cut), LEFT_OUT * whole.length / size
        else:
            choice = Choice(whole, distance, is_cut)
            cost = _digit_cost(choice, size) + _joining_cost(pieces, whole, size)
        cost += best[start].cost + _boundary_cost(marks, boundaries[end])
        if end not in best or cost < best[end].cost:
            best[end] = Path(cost, start, choice)

    chosen, path = [], best[len(boundaries) - 1]
    while path.last:
        chosen.append(path.last)
        path = best[path.start]
    return chosen[::-1]


def _boundaries(marks: list[Mark], size: float, measure: Measure, most_cuts: int) -> list[Boundary]:
    """From left to right. A mark is cut only if it costs more whole than a cut would."""
    boundaries = []
    for number, (mark, distance) in enumerate(zip(marks, measure(marks), strict=True)):
        boundaries.append(Boundary(number))
        is_wide = CUT_SHAPE[0] < mark.width / mark.height < CUT_SHAPE[1]
        is_high = mark.height > CUT_HEIGHT * size
        could_gain = _digit_cost(Choice(mark, distance, is_cut=False), size) > CUT
        if not (is_wide and is_high and could_gain) or len(boundaries) - number > most_cuts:
            continue
        if mark.is_one_piece() and stroke_width(mark.ink) < BLOT * mark.height:
            boundaries += [Boundary(number, is_left) for is_left in cuts(mark)]
    return [*boundaries, Boundary(len(marks))]


def _candidates(
    marks: list[Mark], boundaries: list[Boundary], size: float
) -> Iterator[tuple[int, int, list[Mark]]]:
    """The pieces between two boundaries, wherever they could make one digit."""
    for start, first in enumerate(boundaries):
        for end, last in enumerate(boundaries[start + 1 :], start + 1):
            cut_ends = (first.is_left is not None) + (last.is_left is not None)
            if cut_ends == 2 and marks[first.number].width < WIDEST * marks[first.number].height:
                continue  # there is no room for a digit between two others
            if not (pieces := _between(marks, first, last)):
                continue
            if len(pieces) > MOST_PIECES or _widest_gap(pieces) > WIDEST_GAP * size:
                break
            width = max(piece.right for piece in pieces) - min(piece.left for piece in pieces)
            height = max(piece.bottom for piece in pieces) - min(piece.top for piece in pieces)
            fits = NARROWEST[cut_ends] * size <= width <= WIDEST * max(size, height)
            if fits or (len(pieces) == 1 and not cut_ends):
                yield start, end, pieces


def _between(marks: list[Mark], first: Boundary, last: Boundary) -> list[Mark]:
    pieces = []
    for number in range(first.number, last.number + (last.is_left is not None)):
        mark = marks[number]
        is_kept = np.ones(len(mark.pixels), dtype=bool)
        if number == first.number and first.is_left is not None:
            is_kept &= ~first.is_left
        if number == last.number:
            is_kept &= last.is_left
        if is_kept.any():
            pieces.append(mark if is_kept.all() else Mark(mark.pixels[is_kept]))
    return pieces


def _widest_gap(pieces: list[Mark]) -> float:
    rights = np.maximum.accumulate([piece.right for piece in pieces] or [0])
    return max([0, *(piece.left - right for piece, right in zip(pieces[1:], rights, strict=False))])


def _digit_cost(choice: Choice, size: float) -> float:
    mark = choice.mark
    cost = max(choice.distance, GOOD) ** 2 - GOOD**2
    cost += WIDE * max(0, mark.width / mark.height - USUAL_SHAPE)
    lacking = max(0, FULL_HEIGHT - mark.height / size)
    cost += lacking * (SHORT_CUT if choice.is_cut else SHORT)
    if mark.is_straight:
        cost += SHORT_ONE * max(0, LEAST_ONE - mark.height / size)
    return cost


def _joining_cost(pieces: list[Mark], whole: Mark, size: float) -> float:
    tall = sum(piece.height > JOIN_HEIGHT * whole.height for piece in pieces)
    return GAP * _widest_gap(pieces) / size + JOIN * max(0, tall - 1)


def _boundary_cost(marks: list[Mark], boundary: Boundary) -> float:
    if boundary.is_left is not None:
        return CUT
    if boundary.number == len(marks):
        return 0
    left, right = marks[boundary.number - 1], marks[boundary.number]
    shared = min(left.right, right.right) - max(left.left, right.left)
    height = max(left.bottom, right.bottom) - min(left.top, right.top)
    cost = STAGGERED * (1 - max(left.height, right.height) / height)
    return cost + SHARED * max(0, shared) / min(left.width, right.width)
