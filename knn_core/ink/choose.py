"""Step 6: let the stored digits choose among the ways to join a line's pieces.

A digit may begin or end at a gap between marks or at a cut through one. Whatever lies between two
such boundaries is a candidate, and costs more the less it is like the stored digits. Dynamic
programming finds the cheapest way through the line. Sizes are in digit heights.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_core.ink.cuts import cuts
from knn_core.ink.marks import Mark, joined

WIDEST, WIDEST_GAP, MOST_PIECES = 1.6, 0.4, 8  # of a candidate
NARROWEST = 0.15  # of a piece that is cut off
SMALLEST, SMALL = 0.25, 0.45  # a lower one is no digit; nor is a small one without a clear shape
SLIVER = 0.4  # width over height; a narrower mark has no clear shape
SCATTERED = 0.22  # no digit has more than this share of its height blank
FARTHEST_CUT = 1.1  # a piece that is less like a digit is no reason to cut a doodle

# Costs, chosen on the tuning data.
GOOD = 0.6  # any distance up to this is free, so a bare stroke gains nothing by being a perfect 1
DISSENT = 0.5  # if none of a candidate's neighbours agreed with each other
WIDE = 1.0  # for each height by which it is wider than high
FULL_HEIGHT = 0.9  # a digit of this height is not short
SHORT, SHORT_CUT = 0.4, 1.5  # for each height less than that, of a whole digit and of a cut one
SHORT_ONE, LEAST_ONE = 3.0, 0.72  # a low, straight stroke is more often part of a 4 than a 1
LEFT_OUT = 0.7  # for each height of a small mark that is made no part of a digit
CUT, BARE_PIECE = 0.2, 0.2  # for a cut; and for a straight piece, which most digits could yield
SHARED = 0.5  # for parting two marks of which one lies wholly in the other's columns
STAGGERED = 2.0  # and two of which one begins higher and the other ends lower
DOUBTFUL = 0.4  # a mark that costs less is not tried in pieces
SETTLED = 0.1  # two marks that cost less than this apart are not tried together


class Fit(NamedTuple):
    """What the nearest stored digits say of a mark."""

    distance: float  # 1 is the edge of what looks like a digit
    dissent: float  # the share of them that lack their most common label


Measure = Callable[[list[Mark]], list[Fit]]


class Choice(NamedTuple):
    mark: Mark
    distance: float  # infinite if it is too small to be a digit
    cost: float


class Boundary(NamedTuple):
    number: int  # of the mark that it lies before or goes through
    is_left: Array | None = None  # for that mark's pixels, if it goes through


class Path(NamedTuple):
    cost: float
    choices: list[Choice]

    def then(self, choice: Choice, parting_cost: float) -> "Path":
        return Path(self.cost + choice.cost + parting_cost, [*self.choices, choice])


def choose(marks: list[Mark], size: float, measure: Measure, most_cuts: int) -> list[Choice]:
    """The cheapest reading of a line's marks, which come from left to right."""
    chosen = []
    for run in _runs(_judged(marks, size, measure), size):
        boundaries = []
        for number, alone in enumerate(run):
            boundaries.append(Boundary(number))
            if alone.cost > DOUBTFUL and most_cuts > 0:
                found = cuts(alone.mark, size)
                boundaries += [Boundary(number, is_left) for is_left in found]
                most_cuts -= len(found)
        boundaries.append(Boundary(len(run)))
        chosen += _cheapest(run, boundaries, size, measure)
    return chosen


def _runs(alone: list[Choice], size: float) -> list[list[Choice]]:
    """Part the line wherever there is no doubt that one digit ends and the next begins."""
    runs, right = [alone[:1]], 0
    for last, choice in zip(alone, alone[1:], strict=False):
        right = max(right, last.mark.right)
        cost_apart = last.cost + choice.cost + _gap_cost(last.mark, choice.mark)
        if cost_apart < SETTLED or choice.mark.left - right > WIDEST_GAP * size:
            runs.append([])
        runs[-1].append(choice)
    return runs


def _cheapest(
    run: list[Choice], boundaries: list[Boundary], size: float, measure: Measure
) -> list[Choice]:
    """From left to right, extend the cheapest path to each boundary by one more candidate."""
    marks = [alone.mark for alone in run]
    gaps = [at for at, boundary in enumerate(boundaries) if boundary.is_left is None]
    next_gaps = [gaps[number + (is_left is not None)] for number, is_left in boundaries]
    parting = [_parting_cost(marks, boundary) for boundary in boundaries]
    best = [Path(0, [])] + [Path(np.inf, [])] * (len(boundaries) - 1)
    for alone, (start, end) in zip(run, pairwise(gaps), strict=True):  # the paths to beat
        best[end] = best[start].then(alone, parting[end])
    for start, first in enumerate(boundaries):
        candidates = {}
        for end in range(start + 1, len(boundaries)):
            if boundaries[end].number - first.number > MOST_PIECES:
                break
            # Asking the stored digits is slow, so a candidate that cannot win is not shown to them.
            room = best[next_gaps[end]].cost - best[start].cost - parting[end]
            mark = _candidate(marks, first, boundaries[end], size) if room > 0 else None
            if mark and _least_cost(mark, size) < room:
                candidates[end] = mark
        judged = _judged([*candidates.values()], size, measure)
        for end, choice in zip(candidates, judged, strict=True):
            path = best[start].then(choice, parting[end])
            is_junk = choice.mark.is_cut and choice.distance > FARTHEST_CUT
            if path.cost < best[end].cost and not is_junk:
                best[end] = path
    return best[-1].choices


def _candidate(marks: list[Mark], first: Boundary, last: Boundary, size: float) -> Mark | None:
    """The ink between two boundaries, if it is one whole mark or could be one digit."""
    pieces = []
    for number in range(first.number, last.number + (last.is_left is not None)):
        mark = marks[number]
        is_kept = np.ones(len(mark.pixels), dtype=bool)
        if number == first.number and first.is_left is not None:
            is_kept &= ~first.is_left
        if number == last.number:
            is_kept &= last.is_left
        if is_kept.any():
            pieces.append(mark if is_kept.all() else Mark(mark.pixels[is_kept], is_cut=True))
    if not pieces:
        return None
    whole = joined(pieces)
    fits = NARROWEST * size <= whole.width <= WIDEST * max(size, whole.height)
    return whole if whole in marks or (fits and whole.blank_rows() <= SCATTERED) else None


def _judged(marks: list[Mark], size: float, measure: Measure) -> list[Choice]:
    choices = []
    for mark, (distance, dissent) in zip(marks, measure(marks), strict=True):
        height = mark.height / size
        if height < SMALLEST or (height < SMALL and _is_shapeless(mark, distance)):
            choices.append(Choice(mark, np.inf, LEFT_OUT * mark.length / size))
        else:
            unlikeness = max(0, distance**2 - GOOD**2) + DISSENT * dissent
            choices.append(Choice(mark, distance, unlikeness + _shape_cost(mark, size)))
    return choices


def _shape_cost(mark: Mark, size: float) -> float:
    height = mark.height / size
    cost = WIDE * max(0, mark.width / mark.height - 1)
    cost += (SHORT_CUT if mark.is_cut else SHORT) * max(0, FULL_HEIGHT - height)
    if (mark.is_cut or height < LEAST_ONE) and mark.is_straight:
        cost += SHORT_ONE * max(0, LEAST_ONE - height) + BARE_PIECE * mark.is_cut
    return cost


def _least_cost(mark: Mark, size: float) -> float:
    """Whatever the stored digits say. A small mark may be left out, for next to nothing."""
    return 0 if mark.height < SMALL * size else _shape_cost(mark, size)


def _is_shapeless(mark: Mark, distance: float) -> bool:
    return distance > 1 or mark.width < SLIVER * mark.height or mark.is_straight


def _parting_cost(marks: list[Mark], boundary: Boundary) -> float:
    if boundary.is_left is not None:
        return CUT
    if boundary.number == len(marks):
        return 0
    return _gap_cost(marks[boundary.number - 1], marks[boundary.number])


def _gap_cost(left: Mark, right: Mark) -> float:
    shared = max(0, min(left.right, right.right) - max(left.left, right.left))
    together = max(left.bottom, right.bottom) - min(left.top, right.top)
    staggered = 1 - max(left.height, right.height) / together
    return SHARED * shared / min(left.width, right.width) + STAGGERED * staggered
