"""Rare classes, wrong labels and outliers, with their remedies."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from knn_core import KNNClassifier, edit, thin, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.lessons.chart import Axis, Chart, rates
from knn_ui.lessons.controls import Choice, Slider
from knn_ui.lessons.data import DIGITS, FOR_POINTS, POINTS_OR_DIGITS, Problem, real_digits, regions
from knn_ui.lessons.figure import pen
from knn_ui.lessons.part import Part, View
from knn_ui.lessons.plane import RING, Corners, Plane
from knn_ui.tables import to_html

REMEDIES: dict[str, dict[str, Any]] = {
    "None": {},
    "Distance weights": {"weights": "distance"},
    "Class weights": {"class_weight": "balanced"},
    "Thinning": {},
}
KS = range(1, 16)
K_AXIS = Axis("k", [1, 5, 10, 15])
COMMON, FRESH = 200, 2000  # points
EDITORS = 5  # the neighbours that vote on whether a point stays
WIDE: Corners = ((-5.6, -4.2), (5.6, 4.2))
RARE_DIGIT = "8"


class Remedied(NamedTuple):
    kept: Array
    rare: Array  # the recall at each k that the kept rows allow
    rest: Array


@remember
def with_rare_class(digits: Problem | None, percent: int) -> tuple[Problem, object]:
    """The problem, and the label of its rare class."""
    share = percent / 100
    if not digits:
        X, y = toys.gaussians(round(COMMON * (1 + share)), 2, share / (1 + share))
        return Problem("fresh points", X, y, *toys.gaussians(FRESH, 2, seed=1)), 1
    rare = RARE_DIGIT if RARE_DIGIT in digits.y else digits.y[0]
    is_rare = digits.y == rare
    keep = ~is_rare | (np.cumsum(is_rare) <= max(1, round(share * is_rare.sum())))
    return replace(digits, X=digits.X[keep], y=digits.y[keep]), rare


@remember
def remedied(problem: Problem, rare: object) -> dict[str, Remedied]:
    is_rare, results = problem.test_y == rare, {}
    for remedy, how in REMEDIES.items():
        kept = thin(problem.X, problem.y) if remedy == "Thinning" else np.arange(len(problem.X))
        right = _is_right(problem, kept, **how)
        recalls = (right[part].sum(axis=0) / max(1, part.sum()) for part in (is_rare, ~is_rare))
        results[remedy] = Remedied(kept, *recalls)
    return results


def _is_right(problem: Problem, rows: Array, **how: Any) -> Array:
    """(test rows, ks), for as many of the ks as there are rows."""
    model = KNNClassifier(min(KS[-1], len(rows)), **how).fit(problem.X[rows], problem.y[rows])
    return model.predict_by_k(problem.test_X) == problem.test_y[:, None]


def rare_class(size: int, k: int, data: str, remedy: str) -> View:
    problem, rare = with_rare_class(real_digits() if data == DIGITS else None, size)
    results, X, y = remedied(problem, rare), problem.X, problem.y
    if data == DIGITS:
        figure: Plane = _chart(
            "Recall of the rare class", 100, k, {n: r.rare for n, r in results.items()}
        )
    else:
        figure, kept = Plane(WIDE), results[remedy].kept
        how = {"n_neighbors": min(k, len(kept)), **REMEDIES[remedy]}
        figure.shade(regions(X[kept], y[kept], WIDE, **how))
        figure.faded_points(np.delete(X, kept, axis=0), np.delete(y, kept), "thinned out")
        figure.points(X[kept], y[kept], ["common", "rare"], size=0.8)
    lines = [["Recall", "k", "Rare class", "The rest"]]
    for name, result in results.items():
        own_k = min(k, len(result.kept))
        voters = str(k) if own_k == k else f"{own_k}: all that are left"
        lines.append(
            [name, voters, f"{result.rare[own_k - 1]:.0%}", f"{result.rest[own_k - 1]:.0%}"]
        )
    name = f"The rare class is {rare}, with" if data == DIGITS else "The rare class has"
    words = f"{name} {np.sum(y == rare)} examples. Recall is measured on {problem.name}."
    return View(figure, words, to_html(lines))


def _chart(title: str, most: int, k: int, series: dict[str, Array]) -> Chart:
    chart = Chart(K_AXIS, rates(title, most, most // 5))
    chart.curves(KS, series)
    chart.marker(k, f"k = {k}")
    return chart


@remember
def spoiled(digits: Problem | None, percent: int, outliers: int) -> tuple[Problem, Array]:
    """The problem, and which of its training rows are mislabelled or moved."""
    clean = digits or Problem("fresh points", *toys.moons(COMMON), *toys.moons(FRESH, 1))
    X, y = clean.X.copy(), toys.mislabel(clean.y, percent / 100)
    if outliers:
        X[:outliers] *= -1.3  # far into the other moon
    return replace(clean, X=X, y=y), (y != clean.y) | (np.arange(len(y)) < outliers)


@remember
def edited(problem: Problem) -> tuple[Array, dict[str, Array]]:
    """The rows that editing keeps, and the test error at each k without and with it."""
    every = np.arange(len(problem.y))
    kept = edit(problem.X, problem.y, min(EDITORS, len(every) - 1))
    kept = kept if kept.size else every  # editing can reject all of a tiny set
    parts = {"as labelled": every, "after editing": kept}
    return kept, {name: 1 - _is_right(problem, rows).mean(axis=0) for name, rows in parts.items()}


def wrong_labels(k: int, wrong: int, data: str, outliers: int, editing: str) -> View:
    digits = real_digits() if data == DIGITS else None
    problem, is_bad = spoiled(digits, wrong, 0 if digits else outliers)
    (kept, errors), X, y = edited(problem), problem.X, problem.y
    k = min(k, len(kept))
    if digits:
        figure: Plane = _chart("Error rate", 50, k, errors)
    else:
        figure, rows = Plane(WIDE), kept if editing == "On" else np.arange(len(X))
        figure.shade(regions(X[rows], y[rows], WIDE, n_neighbors=k))
        figure.faded_points(np.delete(X, rows, axis=0), np.delete(y, rows), "dropped by editing")
        figure.points(X[rows], y[rows], size=0.8)
        figure.marks(X[is_bad], RING, pen(2, dashes="4 4"), "wrong label or outlier", size=0.8)
    before, after = (found[k - 1] for found in errors.values())
    words = f"Error on {problem.name} at k = {k}: {before:.1%} as labelled, {after:.1%} once "
    return View(figure, f"{words}editing has dropped {len(X) - len(kept)} of {len(X):,}.")


RARE_CLASS = Part(
    "Bad data",
    "A rare class",
    "A rare class is outvoted even on its own ground. Near voters can count for more, rare voters "
    "can count for more, or the common class can be thinned to the same size. What the rare class "
    "gains, the others usually pay for.",
    "Find the remedy with the best recall, and see what it costs the rest.",
    rare_class,
    [
        Slider("size", "Rare class, % of a common one", [1, 2, 4, 8, 12, 20, 30, 50], 8),
        Slider("k", "k", KS, 9),
        POINTS_OR_DIGITS,
        Choice("remedy", "Remedy", list(REMEDIES), only_if=FOR_POINTS),
    ],
)
WRONG_LABELS = Part(
    "Bad data",
    "Wrong labels",
    "With k = 1, every wrong label or outlier spoils the ground around it. A larger k outvotes it. "
    "Wilson's editing removes it: each point that loses the vote of its 5 neighbours goes.",
    "Get the error down once with k alone, and once with editing alone.",
    wrong_labels,
    [
        Slider("k", "k", KS),
        Slider("wrong", "Wrong labels, %", range(0, 41, 5), 15),
        POINTS_OR_DIGITS,
        Slider("outliers", "Outliers", range(0, 31, 3), 6, FOR_POINTS),
        Choice("editing", "Wilson's editing", ["Off", "On"], only_if=FOR_POINTS),
    ],
)
