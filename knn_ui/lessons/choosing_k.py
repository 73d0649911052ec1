"""Lesson 2: a small k follows the noise, a large one blurs the classes."""

import numpy as np
import streamlit as st

from knn_core import KNNClassifier, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.charts import line_chart
from knn_ui.lessons.part import Box, Part, outcome
from knn_ui.lessons.plane import NAMES, Plane, movable, regions

SHAPES = {"Moons": toys.moons, "Blobs": toys.blobs, "Rings": toys.rings, "Clusters": toys.clusters}
EMPTY, MOVE = "Empty", "the query"
MOST_K, MOST_ADDED = 60, 300
SIZES = [10, 30, 100, 300, 1000, 3000, 10000]


def _points() -> tuple[Array, Array, list[tuple[float, ...]]]:
    """The chosen data with the visitor's own points, and the list that holds those."""
    shape = st.selectbox("Data", [*SHAPES, EMPTY], key="shape", persist_state="session")
    X, y = SHAPES[shape](120) if shape in SHAPES else toys.blobs(0)
    added = st.session_state.setdefault(f"added_{shape}", [])
    own = np.reshape(added, (-1, 3))
    return np.vstack([X, own[:, :2]]), np.r_[y, own[:, 2]].astype(int), added


def _errors(X: Array, y: Array, k: int) -> tuple[Array, Array]:
    """Training and leave-one-out error rates for 1 to k."""
    model = KNNClassifier(k).fit(X, y)
    training, validation = (model.predict_by_k(rows) != y[:, None] for rows in (X, None))
    return training.mean(axis=0), validation.mean(axis=0)


def decision_regions(picture: Box) -> None:
    X, y, added = _points()
    wanted = st.slider("k", 1, MOST_K, 1, key="regions_k")
    tool = st.radio("A click places", [MOVE, *NAMES], key="tool", horizontal=True)
    query, move = movable("regions_query", (0.2, 0.1))

    def click(at: Array) -> None:
        if tool == MOVE:
            move(at)
        elif len(added) < MOST_ADDED:
            added.append((*at, NAMES.index(tool)))

    plane, k = Plane(), min(wanted, len(X))
    if k:
        model = KNNClassifier(k).fit(X, y)
        plane.shade(regions(X, y, n_neighbors=k))
        plane.points(X, y)
        plane.query(query, X[model.kneighbors([query]).indices[0]])
        words = f"The query is a {NAMES[model.predict([query])[0]]}."
        if k < len(X):
            training, validation = _errors(X, y, k)
            words += f" Training error {training[-1]:.0%}, validation error {validation[-1]:.0%}."
        else:
            words += f" k is held at {k}, the number of points."
        outcome(words + f" You have added the most: {MOST_ADDED}." * (len(added) == MOST_ADDED))
    else:
        outcome("No points yet. Choose a shape above, then click the picture.")
    if added:
        st.button("Remove my points", on_click=added.clear)
    with picture:
        plane.show(click)


def fitting(picture: Box) -> None:
    X, y, _ = _points()
    if len(X) < 3:
        outcome("This needs three points. Add some under Regions, or choose other data.")
        return
    training, validation = _errors(X, y, min(MOST_K, len(X) - 1))
    best = validation.argmin()
    outcome(f"Validation is lowest at k = {best + 1}: {validation[best]:.0%}. At k = 1 it is "
            f"{validation[0]:.0%}, while training error is {training[0]:.0%}.")  # fmt: skip
    with picture:
        series = {"Training": training, "Validation": validation}
        line_chart(series, range(1, len(training) + 1), "k", "Error rate")


@remember
def errors_as_n_grows(gap: float) -> Array:
    """(sizes, 2): the error of 1-NN and of k = √n. Small sets vary more, so they are repeated."""
    errors = []
    for count in SIZES:
        repeats, rates = max(1, min(10, 1000 // count)), []
        for seed in range(repeats):
            model = KNNClassifier(int(count**0.5) | 1).fit(*toys.gaussians(count, gap, seed=seed))
            queries, _ = toys.gaussians(3000 // repeats, gap, seed=1000 + seed)
            # The true odds at x are known: exp(gap x). Each answer that goes against them adds
            # its expected loss to the Bayes error, which is far steadier than counting mistakes.
            lean = np.tanh(gap * queries[:, :1] / 2)
            against = model.predict_by_k(queries)[:, [0, -1]] != (lean > 0)
            rates.append(toys.bayes_error(gap) + (against * np.abs(lean)).mean(axis=0))
        errors.append(np.mean(rates, axis=0))
    return np.array(errors)


def bayes_limit(picture: Box) -> None:
    gap = st.slider("Gap between the classes", 1.0, 3.5, 2.0, 0.5, key="gap")
    errors, bayes = errors_as_n_grows(gap), toys.bayes_error(gap)
    outcome(f"The Bayes error is {bayes:.1%}. At n = {SIZES[-1]:,}, k = 1 "
            f"has {errors[-1, 0]:.1%} and k = √n has {errors[-1, 1]:.1%}.")  # fmt: skip
    level = np.ones(len(SIZES))
    series = {"k = 1": errors[:, 0], "k = √n": errors[:, 1]}
    series |= {"Bayes error": bayes * level, "Twice Bayes": 2 * bayes * level}
    with picture:
        line_chart(series, SIZES, "Training points, n", "Expected error", log_x=True)


PARTS = [
    Part(
        "Regions",
        "Each spot is shaded with the class that would win the vote there. With k = 1 every stray "
        "point gets an island. A larger k smooths the border, until it wipes out real shapes too.",
        "Choose “triangle”, click among the circles, then raise k until its island sinks.",
        decision_regions,
    ),
    Part(
        "Over- and underfitting",
        "Training error flatters k = 1, because each point is its own nearest neighbour. "
        "Validation hides each point from its own vote. Choose k where that curve is lowest.",
        "Compare Blobs with Rings. Which can bear a large k, and why?",
        fitting,
    ),
    Part(
        "The Bayes limit",
        "These two Gaussian classes overlap, so even a perfect classifier errs at the Bayes rate. "
        "With plenty of data, 1-NN settles below twice that rate. A k that grows with n, but more "
        "slowly, approaches the rate itself.",
        "Widen the gap. Does k = 1 ever leave the band between the two flat lines?",
        bayes_limit,
    ),
]
