"""Average the neighbours' values instead of counting their labels."""

import numpy as np

from knn_core import KNNRegressor, toys
from knn_core.common import Array
from knn_core.vote import WEIGHTS
from knn_ui.colours import COLOURS
from knn_ui.lessons.chart import Axis, Chart
from knn_ui.lessons.controls import Choice, Query, Slider
from knn_ui.lessons.figure import pen
from knn_ui.lessons.part import Part, View
from knn_ui.lessons.plane import DASHED

COUNT, DRAWN = 60, 400  # samples, and points along the curves


def curve_fit(k: int, noise: float, weights: str, query: Array) -> View:
    X, y = toys.noisy_wave(COUNT, noise)
    chart = Chart(Axis("x", range(-4, 5, 2)), Axis("y", [-5, -2.5, 0, 2.5, 5]))
    model, x = KNNRegressor(k, weights=weights).fit(X, y), chart.at(query)[:1]
    across = np.sort(np.r_[np.linspace(-4, 4, DRAWN), X[:, 0]])
    fitted, truth, answer = model.predict(across[:, None]), toys.wave(across), model.predict([x])[0]

    samples = np.c_[X, y]
    chart.lines([np.c_[across, truth]], pen(2, dashes=DASHED), "true curve")
    chart.lines([np.c_[across, fitted]], pen(4, COLOURS[1]), "kNN fit")
    chart.points(samples, np.zeros(COUNT, dtype=int), ["sample"], size=0.8)
    voters = model.kneighbors([x]).indices[0]
    chart.query(np.r_[x, answer], samples[voters], with_lines=False)
    miss = np.sqrt(np.mean((fitted - truth) ** 2))
    words = f"Overall it misses the true curve by {miss:.2f} (root mean square)."
    return View(chart, f"At x = {x[0]:.2f} the fit is {answer:.2f}. {words}")


CURVE = Part(
    "Regression",
    "Fitting a curve",
    "To predict a number, average the values of the k nearest samples. A small k chases the noise, "
    "which is variance; a large k flattens the peaks and the ends, which is bias. Distance weights "
    "pull the fit through every sample.",
    "Find the k with the smallest miss at noise 0.2, and again at 1. Which needs more neighbours?",
    curve_fit,
    [
        Slider("k", "k", range(1, COUNT + 1), 5),
        Slider("noise", "Noise", [0, 0.2, 0.4, 0.6, 0.8, 1], 0.4),
        Choice("weights", "Weights", WEIGHTS),
        Query((0.56, 0.5)),
    ],
)
