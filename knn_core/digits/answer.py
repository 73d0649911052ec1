"""What reading gives: for each digit, the winner, the votes, and the neighbours that cast them."""

from dataclasses import dataclass
from typing import NamedTuple

from knn_core.common import Array
from knn_core.digits.html import bitmap_figure

SURE_SHARE = 0.75  # of the votes; a sure answer has more


class Box(NamedTuple):
    """In the picture's pixels, from its top left corner, as Pillow's `crop` takes it."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True, eq=False, repr=False)
class Neighbor:
    label: str
    name: str  # its file, or its origin and number
    distance: float
    bitmap: Array
    synthetic: bool = False

    def __repr__(self) -> str:
        return f"<Neighbor {self.label!r} at {self.distance:.3g}: {self.name!r}>"


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    votes: dict[str, float]  # of the stored digits, the winner first; they add up to the voters
    neighbors: list[Neighbor]
    taught: Neighbor | None  # the taught example that decides, if one does; see teaching.py
    rival: str | None  # a label that is common just beyond the voters
    looks_like_digit: bool
    matches_taught: bool  # the taught example is far nearer than any stored digit
    ink: Array
    bitmap: Array
    box: Box
    before: str = ""  # the space, minus sign, point or comma that is written before it
    is_crowded: bool = False  # it was cut from another digit, or the sign before it is in doubt
    is_read: bool = True  # or else it is a mark of a digit's size that seems to be no digit

    @property
    def label(self) -> str:
        return self.taught.label if self.taught else self.winner

    @property
    def winner(self) -> str:
        """Of the stored digits' vote."""
        return next(iter(self.votes))

    @property
    def runner_up(self) -> str | None:
        return next((label for label in self.votes if label != self.winner), None)

    @property
    def sure(self) -> bool:
        if not self.is_read:
            return False
        if self.matches_taught:
            return True
        is_clear = self.votes.get(self.label, 0) > SURE_SHARE * sum(self.votes.values())
        return self.looks_like_digit and is_clear and not self.rival and not self.is_crowded

    def __repr__(self) -> str:
        return f"<Answer {self.label!r}, {_certainty(self.sure)}, votes {self.votes}>"

    def _repr_html_(self) -> str:
        figures = [bitmap_figure(self.bitmap, f"Read as {self.label}", _certainty(self.sure))]
        for near in filter(None, [self.taught, *self.neighbors]):
            origin = "taught" if near is self.taught else "synthetic" * near.synthetic
            figures.append(bitmap_figure(near.bitmap, near.label, f"{near.distance:.3g} {origin}"))
        return f'<div style="display:flex;flex-wrap:wrap;gap:12px">{"".join(figures)}</div>'


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """All the digits in a picture. In a notebook, it shows each beside its neighbours."""

    marks: list[list[Answer]]  # line by line, whether they were read or not

    @property
    def lines(self) -> list[list[Answer]]:
        read = ([answer for answer in line if answer.is_read] for line in self.marks)
        return [line for line in read if line]

    @property
    def unread(self) -> list[Answer]:
        return [answer for line in self.marks for answer in line if not answer.is_read]

    @property
    def answers(self) -> list[Answer]:
        return [answer for line in self.lines for answer in line]

    @property
    def digits(self) -> str:
        return "".join(answer.label for answer in self.answers)

    @property
    def text(self) -> str:
        """An unread mark leaves a gap."""
        lines = []
        for line in self.marks:
            written = "".join(one.before + one.label if one.is_read else " " for one in line)
            lines.append(" ".join(written.split()))
        return "\n".join(filter(None, lines))

    @property
    def sure(self) -> bool:
        is_whole = bool(self.answers) and not self.unread
        return is_whole and all(answer.sure for answer in self.answers)

    def __repr__(self) -> str:
        return f"<Reading {self.text!r}, {_certainty(self.sure)}>"

    def _repr_html_(self) -> str:
        return "".join(answer._repr_html_() for answer in self.answers)


def _certainty(sure: bool) -> str:
    return "sure" if sure else "not sure"
