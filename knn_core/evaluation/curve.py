"""Errors against k for one method, and the choice of k."""

from dataclasses import dataclass

import numpy as np

from knn_core.common import Array, InputError
from knn_core.data.digit_set import Kind
from knn_core.digits.presets import Method
from knn_core.evaluation.experiment import LEAVE_ONE_OUT, Experiment
from knn_core.evaluation.statistics import differ, wilson_interval
from knn_core.jobs import Progress, no_progress, stage


@dataclass(frozen=True, eq=False)
class Curve:
    ks: Array
    test_wrong: Array  # (test examples, ks) booleans
    validation_wrong: Array  # (training examples, ks) booleans
    spread: Array  # of the validation error rate: deviation over folds, or its standard error

    @property
    def chosen(self) -> int:
        """The column with fewest validation errors; of equals, the smallest k."""
        return int(self.validation_wrong.sum(axis=0).argmin())

    @property
    def chosen_k(self) -> int:
        return int(self.ks[self.chosen])

    @property
    def test_errors(self) -> int:
        return int(self.test_wrong[:, self.chosen].sum())

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.test_errors, len(self.test_wrong))

    def rows(self) -> list[dict[str, float]]:
        test, validation = self.test_wrong.sum(axis=0), self.validation_wrong.sum(axis=0)
        return [
            {
                "k": int(k),
                "test_errors": int(test[column]),
                "validation_errors": int(validation[column]),
                "validation_spread": round(float(self.spread[column]), 6),
            }
            for column, k in enumerate(self.ks)
        ]

    def verdict(self) -> str:
        """One sentence: do the values of k beside the chosen one really differ from it?"""
        wrong = self.validation_wrong
        start = f"k = {self.chosen_k} has the fewest validation errors"
        start += f" ({wrong[:, self.chosen].sum():,} of {len(wrong):,})"
        clauses = []
        beside = [c for c in (self.chosen - 1, self.chosen + 1) if 0 <= c < len(self.ks)]

        def compare(ours: Array, theirs: Array) -> str:
            if np.array_equal(ours, theirs):  # as k = 1 and 2 are: a tie goes to the nearer
                return "no different, with the very same mistakes"
            return "really worse" if differ(ours, theirs) else "within chance of it"

        findings = {self.ks[c]: compare(wrong[:, self.chosen], wrong[:, c]) for c in beside}
        for words in dict.fromkeys(findings.values()):
            ks = [k for k, found in findings.items() if found == words]
            names = " and ".join(map(str, ks))
            clauses.append(f"k = {names} {'is' if len(ks) == 1 else 'are'} {words}")
        return (
            f"{start}; {', and '.join(clauses)} (sign test, 5% level)." if beside else f"{start}."
        )


def error_curve(
    experiment: Experiment[Kind],
    method: Method,
    folds: int = LEAVE_ONE_OUT,
    k_range: tuple[int, int] | None = None,
    progress: Progress = no_progress,
) -> Curve:
    """The range ends early if the data set is too small for it."""
    fold = experiment.fold_numbers(folds) if folds else None
    low, high = k_range or (1, experiment.max_k)
    ks = np.arange(low, min(high, experiment.largest_k(folds)) + 1)
    if low < 1 or not ks.size:
        most = experiment.largest_k(folds)
        raise InputError(f"k can be from 1 to {most} for this data, got {low} to {high}")
    share = len(experiment.data.test) / (len(experiment.data.test) + len(experiment.data.train))

    test = experiment.wrong(method, "test", progress=stage(progress, 0, share))[:, ks - 1]
    validation = experiment.wrong(method, "validation", folds, stage(progress, share, 1))[:, ks - 1]
    if fold is None:
        spread = validation.std(axis=0) / np.sqrt(len(validation))
    else:
        spread = np.std([validation[fold == n].mean(axis=0) for n in range(folds)], axis=0, ddof=1)
    return Curve(ks, test, validation, spread)
