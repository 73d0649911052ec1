"""NCA learns a map in which each class lies together."""

import numpy as np

from knn_core import KNNClassifier
from knn_core.common import Array
from knn_core.data.builtin import builtin_set
from knn_core.data.digit_set import Digits
from knn_core.methods.nca import steps_of_learning
from knn_ui.caches import remember
from knn_ui.lessons.controls import Slider
from knn_ui.lessons.part import Part, View
from knn_ui.lessons.plane import Plane

LABELS = ("3", "5", "8")
TRAINED_ON, SHOWN = 900, 300
COMPONENTS, STEPS, K = 30, 60, 5
BLOCKS = (8, 4, 8, 4)  # the features are the ink in each block of 4 × 4 pixels
FILL = 0.95  # of the plane, by the farthest point


def _some(digits: Digits, count: int) -> tuple[Array, Array]:
    digits = digits[np.isin(digits.labels, LABELS)].sample(count)
    rows = digits.bitmaps.reshape(-1, *BLOCKS).mean(axis=(2, 4)).reshape(count, -1)
    return rows, np.searchsorted(LABELS, digits.labels)


@remember
def learning() -> tuple[Array, Array, Array, Array]:
    """The training and the test digits' places at each step, each with their classes."""
    X, y = _some(builtin_set().train, TRAINED_ON)
    test_X, test_y = _some(builtin_set().test, SHOWN)
    centre = X.mean(axis=0)
    steps = steps_of_learning(X - centre, y, COMPONENTS, dimensions=2, steps=STEPS)
    maps = np.array([axes @ matrix for axes, matrix in steps])
    return (X - centre) @ maps, y, (test_X - centre) @ maps, test_y


def learned_distance(step: int) -> View:
    places, y, test_places, test_y = learning()
    error = 1 - KNNClassifier(K).fit(places[step], y).score(test_places[step], test_y)
    plane = Plane()
    zoom = FILL / np.abs(test_places[step] / plane.corners[1]).max()
    plane.points(zoom * test_places[step], test_y, LABELS, size=0.75)
    words = f"After {step} steps, {K}-NN in this picture misreads {error:.0%} of these digits"
    return View(plane, f"{words}, none of which the map was learned from.")


LEARNED_DISTANCE = Part(
    "Distance",
    "Learn the distance",
    "Neighbourhood components analysis starts from the two directions in which real 3s, 5s and 8s "
    "vary most. Step by step it turns them, so that each digit is likelier to have a neighbour of "
    "its own kind. The Draw page's distance was learned in this way. The picture is zoomed to fit.",
    "Slide from the first step to the last, and watch the three classes part.",
    learned_distance,
    [Slider("step", "Steps", range(STEPS + 1))],
)
