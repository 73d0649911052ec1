"""Lesson 1: measure, take the nearest, count."""

import inspect
import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import streamlit as st

from knn_core import knn, toys
from knn_core.common import Array
from knn_core.textbook import createDataSet
from knn_ui.layout import note
from knn_ui.lessons.part import Box, Part, outcome
from knn_ui.lessons.plane import NAMES, Plane, movable

STEPS: dict[str, Callable[..., object]] = {
    "1 Measure": knn.measure,
    "2 Take k": knn.take_k,
    "3 Count": knn.count,
}


def source_of(function: Callable[..., object]) -> str:
    """Its real source, less the docstring: the lesson's own words stand in for that."""
    return re.sub(r' *""".*?"""\n', "", inspect.getsource(function), count=1, flags=re.DOTALL)


def four_points(picture: Box) -> None:
    X, labels = createDataSet()
    y = np.unique(labels, return_inverse=True)[1]
    _walk_through(picture, X, y, ["A", "B"], "four", start=(0.4, 0.3), zoom=4, centre=(0.5, 0.55))


def triangle_or_square(picture: Box) -> None:
    _walk_through(picture, *toys.triangle_or_square(), NAMES, "classic", start=(0, 0))


def _walk_through(
    picture: Box, X: Array, y: Array, names: list[str], key: str,
    start: tuple[float, float], zoom: float = 1, centre: tuple[float, float] = (0, 0),
) -> None:  # fmt: skip
    title = st.radio("Step", STEPS, 2, key=f"{key}_step", horizontal=True)
    step = list(STEPS).index(title)
    k = st.slider("k", 1, len(X), 3, key=f"{key}_k")
    query, move = movable(f"{key}_query", start)
    measured = knn.measure(query, X)
    order = knn.take_k(measured, X, y, len(X))
    distances = measured[order]

    shown, at = (X - centre) * zoom, (query - centre) * zoom
    plane = Plane()
    if step == 0:
        plane.lines((np.array([at, point]) for point in shown), 0.008, dashed=True)
    else:
        plane.circle(at, zoom * distances[k - 1])
    plane.points(shown, y, size=0.11, names=names)
    plane.query(at, shown[order[:k]] if step else None)
    for index, distance in zip(order[: k if step else None], distances, strict=False):
        plane.label(shown[index] + (0.22, 0), f"{distance:.2f}")
    with picture:
        plane.show(lambda place: move(place / zoom + centre))

    if step == 0:
        outcome(f"{len(X)} distances, from {distances[0]:.2f} to {distances[-1]:.2f}.")
    elif step == 1:
        level = k < len(X) and np.isclose(distances[k - 1], distances[k])
        tie = " The next is equally far; the points' coordinates decide." * bool(level)
        outcome(f"The {k} nearest lie within {distances[k - 1]:.2f}.{tie}")
    else:
        votes = Counter(y[order[:k]]).most_common()
        tied = len(votes) > 1 and votes[0][1] == votes[1][1]
        verdict = "A tie, so the nearest voter decides:" if tied else "The answer is"
        counts = ", ".join(f"{count} for {names[code]}" for code, count in votes)
        outcome(f"Votes: {counts}. {verdict} {names[knn.classify(query, X, y, k)]}.")
    note("The code that gave this answer, from knn_core/knn.py:")
    st.code(source_of(knn.classify) + "\n" + source_of(STEPS[title]), wrap_lines=True)


PARTS = [
    Part(
        "Triangle or square?",
        "To classify a new point, measure its distance to every known point, take the k nearest, "
        "and let them vote. Nothing is learned beforehand. The answer can depend on k.",
        "Move k from 3 to 5, and look at the tie at 4. Click to move the query.",
        triangle_or_square,
    ),
    Part(
        "Four points",
        "These are the four points of `createDataSet()`, the smallest training set in the "
        "textbooks. With k = 3, the pair on the query's side always outvotes the third voter.",
        "Set k to 4. Every vote is now a tie: click around to see who wins it.",
        four_points,
    ),
]
