"""Lesson 3: the metric decides what "near" means."""

import numpy as np
import streamlit as st

from knn_core import KNNClassifier, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.charts import line_chart
from knn_ui.lessons.part import Box, Part, outcome
from knn_ui.lessons.plane import Plane, movable, regions

SHAPES = {"Slanted": toys.slanted, "Blobs": toys.blobs, "Rings": toys.rings}
METRICS = ["euclidean", "manhattan", "cosine", "mahalanobis"]
NOISE = [0, 2, 4, 8, 16]


def _name(metric: str) -> str:
    return "DANN" if metric == "dann" else metric.title()


def _show(picture: Box, X: Array, y: Array, k: int, metric: str, stretch: float = 1) -> None:
    query, move = movable("distance_query", (0.9, 0.5))
    units = np.array([stretch, 1])
    model = KNNClassifier(k, metric).fit(X * units, y)
    plane = Plane()
    plane.shade(regions(X, y, (stretch, 1), n_neighbors=k, metric=metric))
    plane.neighbourhood(model, query, units)
    plane.points(X, y)
    plane.voters(X[model.kneighbors([query * units]).indices[0]])
    plane.query(query)
    with picture:
        plane.show(move)
    outcome(f"{_name(metric)}: leave-one-out error {1 - model.score(None, y):.0%}.")


def four_distances(picture: Box) -> None:
    metric = st.radio("Distance", METRICS, format_func=_name, key="which_metric", horizontal=True)
    shape = st.radio("Data", SHAPES, key="metric_shape", horizontal=True)
    stretch = st.select_slider("Multiply the horizontal feature by", [1, 3, 10, 100], key="stretch")
    _show(picture, *SHAPES[shape](120), 15, metric, stretch)


def adaptive(picture: Box) -> None:
    choices = ["dann", "euclidean"]
    metric = st.radio("Distance", choices, format_func=_name, key="adaptive", horizontal=True)
    _show(picture, *toys.halves(150), st.slider("k", 1, 40, 5, key="dann_k"), metric)


@remember
def errors_with_noise(size: float) -> dict[str, list[float]]:
    rng = np.random.default_rng(0)
    X, y = toys.halves(600)
    X = np.c_[X, size * rng.normal(size=(len(X), NOISE[-1]))]
    errors: dict[str, list[float]] = {}
    for metric in (*METRICS, "dann"):
        for extra in NOISE:
            model = KNNClassifier(5, metric).fit(X[:300, : 2 + extra], y[:300])
            error = 1 - model.score(X[300:, : 2 + extra], y[300:])
            errors.setdefault(_name(metric), []).append(error)
    return errors


def noise_dimensions(picture: Box) -> None:
    errors = errors_with_noise(st.slider("Size of the noise", 0.5, 4.0, 2.0, 0.5, key="noise_size"))
    ranked = sorted(errors, key=lambda name: errors[name][-1])
    figures = ", ".join(f"{name} {errors[name][-1]:.0%}" for name in ranked)
    outcome(f"With {NOISE[-1]} noise features: {figures}.")
    with picture:
        line_chart(errors, NOISE, "Features of pure noise", "Error on 300 fresh points")


PARTS = [
    Part(
        "Four distances",
        "The grey patch holds the query's 15 nearest points. It is a circle for Euclidean, a "
        "diamond for Manhattan, a wedge from the centre for cosine, and for Mahalanobis an ellipse "
        "that follows the data. A feature measured in large numbers drowns out the other.",
        "Multiply the horizontal feature by 100. Whose regions do not change at all?",
        four_distances,
    ),
    Part(
        "Adaptive neighbours",
        "Hastie and Tibshirani's DANN fits a new metric around every query. Near a border the "
        "neighbourhood stretches along it, so fewer voters come from the wrong side.",
        "Click on the border, then far from it, and watch the patch change shape.",
        adaptive,
    ),
    Part(
        "Noise dimensions",
        "Two features separate the classes, and the rest are random. Each random one adds to "
        "every distance, until the 5 nearest points are near by luck. DANN looks for the "
        "directions that matter.",
        "Make the noise small, then large. Mahalanobis does not move: why?",
        noise_dimensions,
    ),
]
