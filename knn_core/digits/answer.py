"""What reading one digit gives: the winner, the votes, and the neighbours that cast them."""

from dataclasses import dataclass

import numpy as np

from knn_core.common import Array
from knn_core.neighbors import vote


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
        return self.looks_like_digit and self.votes[self.label] > 0.75 * sum(self.votes.values())


def count_votes(
    neighbors: list[Neighbor], weights: str, factors: dict[str, float]
) -> dict[str, float]:
    """Taught examples that are nearer than every stored digit vote alone."""
    labels, codes = np.unique([[near.label for near in neighbors]], return_inverse=True)
    ballots = vote.ballots(np.array([[near.distance for near in neighbors]]), weights)
    ballots *= [factors.get(near.label, 1) for near in neighbors]
    if neighbors[0].taught:
        ballots *= np.cumprod([near.taught for near in neighbors])
    totals = vote.tally(codes, ballots * np.count_nonzero(ballots) / ballots.sum(), len(labels))
    winner = vote.winners(codes, totals)[0]
    others = sorted(dict.fromkeys(codes[0]), key=lambda code: -totals[0, code])
    return {str(labels[c]): float(totals[0, c]) for c in [winner, *others] if totals[0, c]}
