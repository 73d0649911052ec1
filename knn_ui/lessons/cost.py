"""Lesson 6: searching less with a KD tree, and storing less by condensing."""

from collections.abc import Iterator

import numpy as np
import streamlit as st

from knn_core import KNNClassifier, condense, toys
from knn_core.common import Array
from knn_core.neighbors.kd_tree import KDTree
from knn_ui.charts import line_chart
from knn_ui.layout import note
from knn_ui.lessons.choosing_k import SHAPES
from knn_ui.lessons.part import Box, Part, Problem, outcome, points_or_digits, real_digits, remember
from knn_ui.lessons.plane import HALF, Plane, movable, regions
from knn_ui.tiles import row, tile

DIMENSIONS = [1, 2, 4, 6, 8, 10, 12, 14, 16, 32, 64]
SHOWN_DIGITS = 60


def _walls(tree: KDTree) -> Iterator[Array]:
    """Each split of a two-dimensional tree, as a line across its cell."""
    cells = [np.array([-HALF, HALF])]
    for features, values in tree.splits:
        halves = []
        for cell, feature, value in zip(cells, features, values, strict=True):
            below, above, wall = cell.copy(), cell.copy(), cell.copy()
            below[1, feature] = above[0, feature] = wall[:, feature] = value
            halves += [below, above]
            yield wall
        cells = halves


def kd_cells(picture: Box) -> None:
    count = st.select_slider("Points", [64, 128, 256, 512, 1024], 128, key="tree_points")
    k = st.slider("k", 1, 20, 3, key="tree_k")
    query, move = movable("tree_query", (0.6, 0.4))
    X, _ = toys.halves(count)
    tree = KDTree(X, leaf_size=8)
    visited = tree.visited(query, k)
    plane = Plane()
    plane.lines(_walls(tree), 0.012, "#808080", meaning="cell wall")
    plane.points(X, np.isin(np.arange(count), visited) * 1, 0.055, names=["skipped", "visited"])
    plane.query(query, X[tree.search(query[None], k).indices[0]])
    with picture:
        plane.show(move)
    usual = count * visited_share(X, toys.halves(100, seed=1)[0], k)
    outcome(f"This query visited {len(visited)} of {count:,} points. The average is {usual:.0f}.")


@remember
def visited_share(X: Array, queries: Array, k: int = 1) -> float:
    tree = KDTree(X, leaf_size=8)
    return float(np.mean([len(tree.visited(query, k)) for query in queries]) / len(X))


def many_dimensions(picture: Box) -> None:
    count = st.select_slider("Points", [256, 1024, 4096], 256, key="dimension_points")
    cloud = np.random.default_rng(0).random((count + 20, DIMENSIONS[-1]))
    shares = [visited_share(cloud[20:, :width], cloud[:20, :width]) for width in DIMENSIONS]
    half = DIMENSIONS[int(np.argmax(np.array(shares) > 0.5))]
    name, digits = real_digits()
    on_digits = visited_share(digits.X, digits.test_X[:: -(-len(digits.test_X) // 20)])
    outcome(f"A query visits over half of the points from {half} dimensions on. On {name}, with "
            f"1,024 pixels, it visits {on_digits:.0%} of the training digits.")  # fmt: skip
    series = {"Random points": shares, "Digits": [on_digits] * len(shares)}
    with picture:
        line_chart(series, DIMENSIONS, "Dimensions", "Points visited", log_x=True)


@remember
def condensed(problem: Problem) -> tuple[Array, int, int]:
    """The rows kept, and the test errors of 1-NN on all the rows and on those."""
    X, y, test_X, test_y = problem
    kept = condense(X, y)
    before, after = (
        int(np.sum(KNNClassifier(1).fit(X[rows], y[rows]).predict(test_X) != test_y))
        for rows in (slice(None), kept)
    )
    return kept, before, after


def condensing(picture: Box) -> None:
    if digits := points_or_digits("condense_data"):
        name, problem = real_digits()
    else:
        shape = SHAPES[st.selectbox("Shape", SHAPES, key="condense_shape")]
        name, problem = "fresh points", Problem(*shape(300), *shape(2000, 1))
    kept, before, after = condensed(problem)
    X, y = problem.X, problem.y
    with picture:
        if digits:
            shown = kept[np.argsort(y[kept], kind="stable")][:: -(-len(kept) // SHOWN_DIGITS)]
            note(f"{len(shown)} of the {len(kept)} digits that are kept")
            st.html(
                row([tile(X[index].reshape(32, 32), str(y[index])) for index in shown], "small")
            )
        else:
            plane = Plane()
            plane.shade(regions(X[kept], y[kept], n_neighbors=1))
            plane.points(X, y, kept=kept)
            plane.show()
    outcome(f"Kept {len(kept)} of {len(X):,} ({len(kept) / len(X):.0%}). Errors on {name}: "
            f"{before} of {len(problem.test_y):,} before, {after} after.")  # fmt: skip


PARTS = [
    Part(
        "A KD tree",
        "Brute force measures every point. A KD tree halves the points again and again, finds "
        "neighbours in the query's own corner, and skips each cell that lies farther than those. "
        "The answer is exactly the same.",
        "Double the points a few times. Does the average double too?",
        kd_cells,
    ),
    Part(
        "Many dimensions",
        "With many dimensions, the nearest point is almost as far away as any other. No cell can "
        "be ruled out, and the tree does the work of brute force with extra steps.",
        "Use 16 times as many points. How many more dimensions does that buy?",
        many_dimensions,
    ),
    Part(
        "Condensing",
        "Points deep inside a class never change an answer. Hart's rule keeps a point only if the "
        "ones kept so far would misread it. What remains hugs the borders, and costs some errors.",
        "Switch to real digits. Do the ones kept look typical, or odd?",
        condensing,
    ),
]
