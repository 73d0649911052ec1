"""Searching less with a KD tree, and storing less by condensing."""

from collections.abc import Iterator

import numpy as np

from knn_core import KNNClassifier, condense, knn, toys
from knn_core.common import SIDE, Array
from knn_core.methods.kd_tree import KDTree
from knn_ui.caches import remember
from knn_ui.colours import COLOURS, colour_of
from knn_ui.lessons.chart import Axis, Chart, rates
from knn_ui.lessons.controls import Choice, Query, Slider
from knn_ui.lessons.data import (
    DIGITS,
    FOR_POINTS,
    POINTS_OR_DIGITS,
    TOYS,
    Problem,
    real_digits,
    regions,
)
from knn_ui.lessons.figure import GREY, WIDTH, Figure, pen
from knn_ui.lessons.part import Part, View
from knn_ui.lessons.plane import SHAPES, Corners, Plane

DIMENSIONS = [1, 2, 4, 6, 8, 10, 12, 16, 24, 64]
DRAWN_LEAF, COUNTED_LEAF = 8, 32  # rows in a cell: small ones show well, large ones search sooner
QUERIES, AVERAGED = 8, 40
ACROSS, DOWN = 10, 7  # condensed digits that are shown
ROOMY: Corners = ((-5.2, -3.9), (5.2, 3.9))


@remember
def tree_of(X: Array, leaf_size: int) -> KDTree:
    return KDTree(X, leaf_size)


@remember
def visited_share(X: Array, queries: Array, k: int, leaf_size: int) -> float:
    tree = tree_of(X, leaf_size)
    return float(np.mean([np.isfinite(tree.search(query, k)) for query in queries]))


def _walls(tree: KDTree, cell: Array) -> Iterator[Array]:
    """Each wall of a two-dimensional tree, as a line across its cell. A cell is two corners."""
    if tree.halves:
        below, above, wall = cell.copy(), cell.copy(), cell.copy()
        below[1, tree.feature] = above[0, tree.feature] = wall[:, tree.feature] = tree.wall
        yield wall
        yield from _walls(tree.halves[0], below)
        yield from _walls(tree.halves[1], above)


def kd_cells(n: int, k: int, query: Array) -> View:
    (X, y), plane = toys.halves(n), Plane()
    tree, at = tree_of(X, DRAWN_LEAF), plane.at(query)
    distances = tree.search(at, k)
    visited, nearest = np.isfinite(distances), knn.take_k(distances, X, y, k)
    plane.lines(_walls(tree, np.array(plane.corners)), pen(1.2, GREY), "cell wall")
    plane.points(X, visited.astype(int), ["skipped", "visited"], size=0.65)
    plane.circle(at, distances[nearest[-1]], "search radius")
    plane.query(at, X[nearest])
    usual = n * visited_share(X, toys.halves(AVERAGED, seed=1)[0], k, DRAWN_LEAF)
    words = f"This query visited {visited.sum()} of {n:,} points. The average is {usual:.0f}."
    return View(plane, words)


@remember
def visited_by_dimensions(n: int) -> list[float]:
    points = np.random.default_rng(0).random((QUERIES + n, DIMENSIONS[-1]))
    queries, X = np.split(points, [QUERIES])
    return [visited_share(X[:, :d], queries[:, :d], 1, COUNTED_LEAF) for d in DIMENSIONS]


@remember
def visited_digits(digits: Problem) -> float:
    queries = np.random.default_rng(0).choice(digits.test_X, QUERIES)
    return visited_share(digits.X, queries, 1, COUNTED_LEAF)


def many_dimensions(n: int) -> View:
    shares, digits = visited_by_dimensions(n), real_digits()
    across = Axis("Dimensions", [1, 4, 16, 64, 256, SIDE**2], is_log=True)
    chart, on_digits = Chart(across, rates("Points visited", 100, 25)), visited_digits(digits)
    chart.curves(DIMENSIONS, {"random points": shares}, dots=True)
    chart.marks(np.array([[SIDE**2, on_digits]]), SHAPES[3], f'fill="{COLOURS[1]}"', "digits", 1.4)
    half = next(d for d, share in zip(DIMENSIONS, shares, strict=True) if share > 1 / 2)
    words = f"A query visits over half of the points from {half} dimensions on. On {digits.name}, "
    return View(chart, f"{words}with 1,024 pixels, it visits {on_digits:.0%} of those stored.")


@remember
def toy_problem(shape: str) -> Problem:
    return Problem("fresh points", *TOYS[shape](300), *TOYS[shape](2000, 1))


@remember
def condensed(problem: Problem) -> tuple[Array, int, int]:
    """The rows kept, and the test errors of 1-NN on all the rows and on those."""
    kept, errors = condense(problem.X, problem.y), []
    for rows in (np.arange(len(problem.y)), kept):
        answers = KNNClassifier(1).fit(problem.X[rows], problem.y[rows]).predict(problem.test_X)
        errors.append(int(np.sum(answers != problem.test_y)))
    return kept, errors[0], errors[1]


def condensing(data: str, shape: str) -> View:
    problem = real_digits() if data == DIGITS else toy_problem(shape)
    (kept, before, after), X, y = condensed(problem), problem.X, problem.y
    if data == DIGITS:
        figure = _gallery(X[kept], y[kept])
    else:
        figure = plane = Plane(ROOMY)
        plane.shade(regions(X[kept], y[kept], ROOMY, n_neighbors=1))
        plane.faded_points(np.delete(X, kept, axis=0), np.delete(y, kept), "dropped")
        plane.points(X[kept], y[kept])
    words = f"Kept {len(kept)} of {len(X):,} ({len(kept) / len(X):.0%}). Errors on {problem.name}: "
    return View(figure, f"{words}{before} of {len(problem.test_y):,} before, {after} after.")


def _gallery(rows: Array, labels: Array) -> Figure:
    count, cell, figure = min(ACROSS * DOWN, len(rows)), WIDTH / ACROSS, Figure()
    shown = np.argsort(labels, kind="stable")[np.arange(count) * len(rows) // count]
    figure.words(WIDTH / 2, 16, f"{count} of the {len(rows)} digits that are kept")
    for place, number in enumerate(shown):
        down, across = divmod(place, ACROSS)
        box = across * cell + 4, down * cell + 44, cell - 8, cell - 8
        figure.bitmap(box, rows[number].reshape(SIDE, SIDE), [colour_of(labels[number])])
        figure.swatch(labels[number], colour_of(labels[number]))
    return figure


KD_TREE = Part(
    "Cost",
    "A KD tree",
    "Brute force measures every point. A KD tree halves the points again and again, finds "
    "neighbours in the query's own corner, and skips each cell that lies beyond their radius. The "
    "answer is exactly the same.",
    "Double the points a few times. Does the average double too?",
    kd_cells,
    [
        Slider("n", "Points", [64, 128, 256, 512, 1024], 128),
        Slider("k", "k", range(1, 21), 3),
        Query((0.63, 0.42)),
    ],
)
MANY_DIMENSIONS = Part(
    "Cost",
    "Many dimensions",
    "With many dimensions, the nearest point is almost as far away as any other. No cell can be "
    "ruled out, and the tree does the work of brute force with extra steps.",
    "Use 16 times as many points. How many more dimensions does that buy?",
    many_dimensions,
    [Slider("n", "Points", [128, 512, 2048])],
)
CONDENSING = Part(
    "Cost",
    "Condensing",
    "Points deep inside a class never change an answer. Hart's rule keeps a point only if the ones "
    "kept so far would misread it. What remains hugs the borders, and costs some errors.",
    "Switch to real digits. Do the ones kept look typical, or odd?",
    condensing,
    [POINTS_OR_DIGITS, Choice("shape", "Shape", list(TOYS), only_if=FOR_POINTS)],
)
