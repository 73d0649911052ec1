"""The metric decides what "near" means."""

import numpy as np

from knn_core import KNNClassifier, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.lessons.chart import Axis, Chart, rates
from knn_ui.lessons.controls import Choice, Query, Slider
from knn_ui.lessons.data import regions
from knn_ui.lessons.part import Part, View
from knn_ui.lessons.plane import USUAL, Corners, Plane, grid

SHAPES = {"Slanted": toys.slanted, "Blobs": toys.blobs, "Rings": toys.rings}
METRICS = {name.title(): name for name in ("euclidean", "manhattan", "cosine", "mahalanobis")}
ADAPTIVE = {"DANN": "dann", "Euclidean": "euclidean"}
K, MOST_K = 15, 25
PATCH_COLUMNS, ADAPTIVE_COLUMNS = 200, 64
NOISE = [0, 2, 4, 8, 16]
NOISY_POINTS = 200  # to train on, and as many to test on


@remember
def fitted(X: Array, y: Array, k: int, metric: str) -> tuple[KNNClassifier, float]:
    """The model, and its leave-one-out error."""
    model = KNNClassifier(k, metric).fit(X, y)
    return model, 1 - model.score(None, y)


def _add_query(plane: Plane, X: Array, y: Array, model: KNNClassifier, query: Array) -> None:
    """The points, and the patch out to the k-th neighbour."""
    at, cells = plane.at(query), grid(PATCH_COLUMNS, plane.corners)
    distances, voters = model.kneighbors([at])
    from_query = model.index_.distances_from(at, cells.reshape(-1, 2)).reshape(cells.shape[:2])
    is_inside = from_query <= distances[0, -1]
    plane.patch(is_inside, f"as near as the {model.n_neighbors} voters")
    plane.points(X, y, size=0.85)
    plane.query(at, X[voters[0]], with_lines=False)


def four_distances(metric: str, stretch: int, data: str, query: Array) -> View:
    (X, y), (left, bottom), (right, top) = SHAPES[data](120), *USUAL
    corners: Corners = (stretch * left, bottom), (stretch * right, top)
    before = regions(X, y, n_neighbors=K, metric=METRICS[metric])
    X = X * (stretch, 1)
    after = regions(X, y, corners, n_neighbors=K, metric=METRICS[metric])
    plane, (model, error) = Plane(corners), fitted(X, y, K, METRICS[metric])
    plane.shade(after)
    _add_query(plane, X, y, model, query)
    words = f"{metric}: validation error {error:.0%}."
    if stretch > 1:
        words += f" Multiplying changed {np.mean(before != after):.1%} of the shading."
    return View(plane, words)


@remember
def adaptive_regions(X: Array, y: Array, metric: str) -> Array:
    """At every k at once, as DANN's search is slow."""
    cells = grid(ADAPTIVE_COLUMNS)
    winners = KNNClassifier(MOST_K, metric).fit(X, y).predict_by_k(cells.reshape(-1, 2))
    return winners.reshape(*cells.shape[:2], MOST_K)


def adaptive(metric: str, k: int, query: Array) -> View:
    (X, y), plane = toys.halves(250), Plane()
    model, error = fitted(X, y, k, ADAPTIVE[metric])
    plane.shade(adaptive_regions(X, y, ADAPTIVE[metric])[:, :, k - 1])
    _add_query(plane, X, y, model, query)
    turn = np.linspace(0, np.pi, 90)
    at = plane.at(query)
    steps = model.index_.distances_from(at, at + np.c_[np.cos(turn), np.sin(turn)])
    words = f"The patch is {steps.max() / steps.min():.1f} times as long as it is wide."
    return View(plane, f"{words} Validation error is {error:.0%}.")


@remember
def errors_with_noise(size: float) -> dict[str, list[float]]:
    X, y = toys.halves(2 * NOISY_POINTS)
    X = np.c_[X, size * np.random.default_rng(0).normal(size=(len(X), NOISE[-1]))]
    (X, test_X), (y, test_y) = np.split(X, 2), np.split(y, 2)
    errors: dict[str, list[float]] = {}
    for name, metric in (METRICS | ADAPTIVE).items():
        for extra in NOISE:
            model = KNNClassifier(5, metric).fit(X[:, : 2 + extra], y)
            errors.setdefault(name, []).append(1 - model.score(test_X[:, : 2 + extra], test_y))
    return errors


def noise_dimensions(size: float) -> View:
    errors, up = errors_with_noise(size), rates(f"Error on {NOISY_POINTS} fresh points", 50, 10)
    chart = Chart(Axis("Features of pure noise", NOISE), up)
    chart.curves(NOISE, errors)
    ranked = sorted(errors, key=lambda name: errors[name][-1])
    figures = ", ".join(f"{name} {errors[name][-1]:.0%}" for name in ranked)
    return View(chart, f"With {NOISE[-1]} noise features: {figures}.")


FOUR_DISTANCES = Part(
    "Distance",
    "Four distances",
    "The grey patch holds the query's 15 nearest points. It is a circle for Euclidean, a diamond "
    "for Manhattan, a wedge from the centre for cosine, and for Mahalanobis an ellipse that "
    "follows the data. The picture keeps its proportions when a feature is multiplied.",
    "Multiply the horizontal feature by 100. Whose shading changes a little, and whose not at all?",
    four_distances,
    [
        Choice("metric", "Distance", list(METRICS)),
        Slider("stretch", "Multiply across by", [1, 3, 10, 100]),
        Choice("data", "Data", list(SHAPES)),
        Query((0.6, 0.58)),
    ],
)
ADAPTIVE_NEIGHBOURS = Part(
    "Distance",
    "Adaptive neighbours",
    "Hastie and Tibshirani's DANN fits a new metric to the 50 points around each query. Where "
    "those hold both classes, the patch stretches along the border, so fewer voters come from the "
    "wrong side. It also follows their spread, and so flattens against the edge of the data.",
    "Drag the query along the border, where the patch is long; away from it, where it grows "
    "round; and on to the top or bottom edge, where it flattens again.",
    adaptive,
    [
        Choice("metric", "Distance", list(ADAPTIVE)),
        Slider("k", "k", range(1, MOST_K + 1), 9),
        Query(),
    ],
)
NOISE_DIMENSIONS = Part(
    "Distance",
    "Noise dimensions",
    "Two features separate the classes, and the rest are random. Each random one adds to every "
    "distance, until the 5 nearest points are near by luck. DANN looks for the directions that "
    "matter.",
    "Make the noise small, then large. Mahalanobis does not move: why?",
    noise_dimensions,
    [Slider("size", "Size of the noise", [0.5, 1, 1.5, 2, 3, 4], 2)],
)
