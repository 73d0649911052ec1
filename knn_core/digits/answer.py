"""What reading one digit gives: the winner, the votes, and the neighbours that cast them."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from knn_core.common import Array, Neighbors
from knn_core.vote import Vote

SURE_SHARE = 0.75  # of the votes; a sure answer has more


@dataclass(frozen=True, eq=False)
class Neighbor:
    label: str
    name: str
    distance: float
    bitmap: Array
    compared: Array  # the bitmap as the preset sees it
    taught: bool


@dataclass(frozen=True, eq=False)
class Answer:
    votes: dict[str, float]  # by label, the winner first; they add up to the number of voters
    neighbors: list[Neighbor]
    looks_like_digit: bool
    ink: Array
    bitmap: Array
    compared: Array

    @property
    def label(self) -> str:
        return next(iter(self.votes))

    @property
    def runner_up(self) -> str | None:
        return next(iter(list(self.votes)[1:]), None)

    @property
    def sure(self) -> bool:
        """It looks like a digit, and over three quarters of the votes agree."""
        return self.looks_like_digit and self.votes[self.label] > SURE_SHARE * sum(
            self.votes.values()
        )


def count_votes(
    neighbors: list[Neighbor], weights: str, factors: dict[str, float]
) -> dict[str, float]:
    """Taught examples that are nearer than every stored digit vote alone."""
    voters = list(takewhile(lambda near: near.taught, neighbors)) or neighbors
    classes, labels = np.unique([near.label for near in voters], return_inverse=True)
    found = Neighbors(np.array([[near.distance for near in voters]]), np.arange(len(voters))[None])
    vote = Vote(found, labels, weights, np.array([factors.get(label, 1) for label in classes]))
    totals = vote.shares()[0] * np.count_nonzero(vote.ballots)
    ranked = [vote.winners()[0], *sorted(labels, key=lambda label: -totals[label])]
    return {str(classes[label]): float(totals[label]) for label in ranked if totals[label]}
