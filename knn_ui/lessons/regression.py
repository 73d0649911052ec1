"""Lesson 5: average the neighbours' values instead of counting their labels."""

import numpy as np
import streamlit as st

from knn_core import KNNRegressor, toys
from knn_core.vote import WEIGHTS
from knn_ui.colours import COLOURS
from knn_ui.lessons.part import Box, Part, outcome
from knn_ui.lessons.plane import Plane, movable

COUNT = 60


def curve_fit(picture: Box) -> None:
    k = st.slider("k", 1, COUNT, 5, key="regression_k")
    weights = st.radio("Weights", WEIGHTS, key="regression_weights", horizontal=True)
    X, y = toys.noisy_wave(COUNT, st.slider("Noise", 0.0, 1.0, 0.4, 0.1, key="regression_noise"))
    query, move = movable("regression_query", (0.5, 0))
    model = KNNRegressor(k, weights=weights).fit(X, y)
    across = np.sort(np.r_[np.linspace(-4, 4, 500), X[:, 0]])
    fitted, truth = model.predict(across[:, None]), toys.wave(across)
    answer = model.predict([query[:1]])[0]

    plane, samples = Plane(), np.c_[X, y]
    plane.lines([np.c_[across, truth]], 0.02, dashed=True, meaning="true curve")
    plane.lines([np.c_[across, fitted]], 0.045, COLOURS[1], meaning="kNN fit")
    plane.points(samples, np.zeros(COUNT, dtype=int), names=["sample"])
    plane.voters(samples[model.kneighbors([query[:1]]).indices[0]])
    plane.query(np.array([query[0], answer]))
    with picture:
        plane.show(move)
    miss = np.sqrt(np.mean((fitted - truth) ** 2))
    outcome(f"At x = {query[0]:.2f} the fit is {answer:.2f}. Overall it misses the true curve by "
            f"{miss:.2f} (root mean square).")  # fmt: skip


PARTS = [
    Part(
        "Fitting a curve",
        "To predict a number, average the values of the k nearest samples. A small k chases the "
        "noise; a large k flattens the peaks and the ends. Distance weights pull the fit through "
        "every sample.",
        "Find the k with the smallest miss. Then double the noise and find it again.",
        curve_fit,
    )
]
