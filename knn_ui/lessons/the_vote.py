"""Measure, take the nearest, count. And the same vote for several labels."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape

import numpy as np

from knn_core import KNNClassifier, knn, toys
from knn_core.common import Array
from knn_core.textbook import createDataSet
from knn_ui.lessons.controls import Choice, Query, Slider
from knn_ui.lessons.data import voters_of
from knn_ui.lessons.figure import pen
from knn_ui.lessons.part import Part, Question, View
from knn_ui.lessons.plane import DASHED, NAMES, Plane

MEASURE, TAKE, COUNT = "1 Measure", "2 Take k", "3 Count"
STEPS: dict[str, Callable[..., object]] = {MEASURE: knn.measure, TAKE: knn.take_k, COUNT: knn.count}
ELEVEN, FOUR = "Eleven points", "Four points"
AROUND_FOUR = ((-0.8, -0.5), (1.6, 1.3))
TASTES = ("sweet", "sour")


def triangle_or_square(k: int, step: str, data: str, query: Array) -> View:
    (X, y), names, plane = toys.triangle_or_square(), list(NAMES), Plane()
    if data == FOUR:
        X, labels = createDataSet()
        names, plane = sorted(set(labels)), Plane(AROUND_FOUR)
        y = np.searchsorted(names, labels)
    at, k = plane.at(query), min(k, len(X))
    distances = knn.measure(at, X)
    nearest = knn.take_k(distances, X, y, k)
    if step == MEASURE:
        plane.lines((np.array([at, point]) for point in X), pen(1, dashes=DASHED))
        words = f"{len(X)} distances, from {distances.min():.2f} to {distances.max():.2f}."
    else:
        plane.circle(at, distances[nearest[-1]], f"k = {k}")
        words = f"The {k} nearest lie within {distances[nearest[-1]]:.2f}."
    if step == COUNT:
        words = _tally(y[nearest], names)
    plane.points(X, y, names, size=1.3)
    plane.query(at, X[[] if step == MEASURE else nearest])
    for row in range(len(X)) if step == MEASURE else nearest:
        plane.label(X[row], f"{distances[row]:.2f}")
    code = escape(_source_of(knn.classify) + "\n" + _source_of(STEPS[step]))
    title = "The code that gave this answer, from knn_core/knn.py:"
    return View(plane, words, f'<p class="note">{title}</p><pre>{code}</pre>')


def _tally(labels: Array, names: Sequence[str]) -> str:
    votes = Counter(labels).most_common()
    is_tied = len(votes) > 1 and votes[0][1] == votes[1][1]
    verdict = "A tie, so the nearest voter decides:" if is_tied else "The answer is"
    counts = ", ".join(f"{count} for {names[code]}" for code, count in votes)
    return f"Votes: {counts}. {verdict} {names[knn.count(labels)]}."


def _source_of(function: Callable[..., object]) -> str:
    """Its real source, less the docstring: the lesson's own words stand in for that."""
    return re.sub(r' *""".*?"""\n', "", inspect.getsource(function), count=1, flags=re.DOTALL)


def several_labels(k: int, query: Array) -> View:
    X, labels = toys.overlapping_labels(120)
    plane, model = Plane(), KNNClassifier(k).fit(X, labels)
    at = plane.at(query)
    voters = voters_of(model, at)
    plane.points(X, labels @ (1, 2), ["neither", *TASTES, "both"])
    plane.query(at, X[voters])
    tallies = zip(TASTES, labels[voters].sum(axis=0), model.predict([at])[0], strict=True)
    sentences = (
        f"{taste.title()}? {count} of {k}, so {'yes' if wins else 'no'}."
        for taste, count, wins in tallies
    )
    return View(plane, " ".join(sentences))


THE_VOTE = Part(
    "The vote",
    "Triangle or square?",
    "To classify a new point, measure its distance to every known point, take the k nearest, and "
    "let them vote. Nothing is learned beforehand.",
    "Set k to 4, and see who wins the tie. Then choose the textbooks' four points, where at k = 4 "
    "every vote is a tie, and drag the query.",
    triangle_or_square,
    [
        Slider("k", "k", range(1, 12), 3),
        Choice("step", "Step", list(STEPS), COUNT),
        Choice("data", "Data", [ELEVEN, FOUR]),
        Query(),
    ],
    Question(
        "Three voters call the ✕ a triangle. What will five say?",
        ["Triangle", "Square"],
        "Square",
        "The next two voters are squares. The answer can depend on k.",
        {"k": "5"},
    ),
)
SEVERAL_LABELS = Part(
    "The vote",
    "Several labels at once",
    "One of these synthetic fruits can be sweet, sour, both or neither. The neighbours are found "
    "once, and then vote on each label by itself.",
    "Drag the query to where both votes say yes, and to where neither does.",
    several_labels,
    [Slider("k", "k", range(1, 16, 2), 7), Query((0.25, 0.5))],
)
