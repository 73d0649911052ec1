"""A small k follows the noise, and a large one blurs the classes."""

import numpy as np

from knn_core import KNNClassifier, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.lessons.chart import Axis, Chart, rates
from knn_ui.lessons.controls import Choice, OwnPoints, Query, Slider
from knn_ui.lessons.data import TOYS, regions, voters_of
from knn_ui.lessons.part import Part, Question, View
from knn_ui.lessons.plane import NAMES, Plane

COUNT, MOST_K = 120, 60
TRAINING, BOTH = "Training", "Training and validation"
SIZES = [10, 30, 100, 300, 1000, 3000, 10000]
FRESH = 1200  # points that each size is scored on


@remember
def errors_by_k(X: Array, y: Array, k: int) -> tuple[Array, Array]:
    """Training and leave-one-out error rates for 1 to k."""
    model = KNNClassifier(k).fit(X, y)
    training, validation = (model.predict_by_k(rows) != y[:, None] for rows in (X, None))
    return training.mean(axis=0), validation.mean(axis=0)


def decision_regions(k: int, data: str, query: Array, points: Array) -> View:
    plane = Plane()
    X, y = TOYS[data](COUNT) if data in TOYS else toys.blobs(0)
    X, y = np.vstack([X, plane.at(points[:, :2])]), np.r_[y, points[:, 2]].astype(int)
    at, k = plane.at(query), min(k, len(X))
    if not k:
        plane.query(at, X)
        return View(plane, "No points yet. Choose a shape to place, then press the picture.")
    model = KNNClassifier(k).fit(X, y)
    plane.shade(regions(X, y, n_neighbors=k))
    plane.points(X, y)
    plane.query(at, X[voters_of(model, at)])
    words = f"The query is a {NAMES[model.predict([at])[0]]}."
    if k == len(X):
        return View(plane, f"{words} k is held at {k}, the number of points.")
    training, validation = (errors[-1] for errors in errors_by_k(X, y, k))
    return View(plane, f"{words} Training error {training:.0%}, validation error {validation:.0%}.")


def fitting(k: int, data: str, show: str) -> View:
    training, validation = errors_by_k(*TOYS[data](COUNT), MOST_K)
    chart = Chart(Axis("k", [1, *range(10, MOST_K + 1, 10)]), rates("Error rate", 50, 10))
    series, words = {"training": training}, f"At k = {k}, training error is {training[k - 1]:.0%}"
    if show == BOTH:
        series["validation"], best = validation, validation.argmin()
        words += f" and validation error {validation[k - 1]:.0%}. "
        words += f"Validation is lowest at k = {best + 1}: {validation[best]:.0%}"
    chart.curves(range(1, MOST_K + 1), series)
    chart.marker(k, f"k = {k}")
    return View(chart, f"{words}.")


@remember
def errors_as_n_grows(gap: float) -> Array:
    """(sizes, 2): the error of 1-NN and of k = √n. Small sets vary more, so they are repeated."""
    errors = []
    for count in SIZES:
        repeats, found = max(1, min(10, 1000 // count)), []
        for seed in range(repeats):
            model = KNNClassifier(int(count**0.5) | 1).fit(*toys.gaussians(count, gap, seed=seed))
            queries, _ = toys.gaussians(FRESH // repeats, gap, seed=1000 + seed)
            # The true odds at x are known: exp(gap x). Each answer that goes against them adds
            # its expected loss to the Bayes error, which is far steadier than counting mistakes.
            lean = np.tanh(gap * queries[:, :1] / 2)
            against = model.predict_by_k(queries)[:, [0, -1]] != (lean > 0)
            found.append(toys.bayes_error(gap) + (against * np.abs(lean)).mean(axis=0))
        errors.append(np.mean(found, axis=0))
    return np.array(errors)


def bayes_limit(gap: float) -> View:
    errors, bayes = errors_as_n_grows(gap), np.full(len(SIZES), toys.bayes_error(gap))
    across = Axis("Training points, n", SIZES[::2], is_log=True)
    chart = Chart(across, rates("Expected error", 70, 10))
    limits = {"Bayes error": bayes, "twice Bayes": 2 * bayes}
    chart.curves(SIZES, {"k = 1": errors[:, 0], "k = √n": errors[:, 1], **limits})
    one, growing = errors[-1]
    words = f"At n = {SIZES[-1]:,}, k = 1 has {one:.1%} and k = √n has {growing:.1%}."
    return View(chart, f"The Bayes error is {bayes[0]:.1%}. {words}")


REGIONS = Part(
    "Choosing k",
    "Regions",
    "Each spot is shaded with the class that would win the vote there. With k = 1 every stray "
    "point gets a bay or an island.",
    "At k = 1, place a triangle among the circles and drag it about. Then raise k until its "
    "island sinks.",
    decision_regions,
    [
        Slider("k", "k", range(1, MOST_K + 1)),
        Choice("data", "Data", [*TOYS, "Empty"]),
        OwnPoints(NAMES),
        Query((0.52, 0.52)),
    ],
    Question(
        "Raise k from 1 to 15. What happens to the border?",
        ["More ragged", "The same", "Smoother"],
        "Smoother",
        "One stray point cannot outvote 14 others, so its bay or island goes.",
        {"k": "15"},
        "A larger k smooths the border, until it wipes out real shapes too.",
    ),
)
FITTING = Part(
    "Choosing k",
    "Over- and underfitting",
    "Training error counts the mistakes on the stored points themselves.",
    "Compare Blobs with Rings. Which can bear a large k, and why?",
    fitting,
    [
        Slider("k", "k", range(1, MOST_K + 1)),
        Choice("data", "Data", ["Moons", "Blobs", "Rings"]),
        Choice("show", "Show", [TRAINING, BOTH]),
    ],
    Question(
        "On its own training points, k = 1 makes no error. Is it also the best k for new points?",
        ["Yes", "No"],
        "No",
        "Each training point was its own nearest neighbour. Validation tells the truth.",
        {"show": BOTH},
        "Validation hides each point from its own vote; choose k where that curve is lowest. A "
        "small k overfits: it has high variance, and follows the luck of the sample. A large k "
        "underfits: it has high bias, and misses real shapes. This is the trade-off between bias "
        "and variance.",
    ),
)
BAYES = Part(
    "Choosing k",
    "The Bayes limit",
    "Two Gaussian classes overlap, so even a perfect classifier errs at the Bayes rate. With "
    "plenty of data, 1-NN settles below twice that rate. A k that grows with n, but more slowly, "
    "approaches the rate itself.",
    "Widen the gap. For large n, does k = 1 ever leave the band between the two flat lines?",
    bayes_limit,
    [Slider("gap", "Gap between the classes", [1, 1.5, 2, 2.5, 3, 3.5], 2)],
)
