"""Lesson 6: searching less with a KD tree, and storing less by condensing."""

from collections.abc import Iterator

import numpy as np
import streamlit as st

from knn_core import KNNClassifier, condense, knn, toys
from knn_core.common import SIDE, Array
from knn_core.methods.kd_tree import KDTree
from knn_ui.caches import remember
from knn_ui.charts import line_chart
from knn_ui.colours import colour_of
from knn_ui.layout import note
from knn_ui.lessons.choosing_k import SHAPES
from knn_ui.lessons.part import Box, Part, Problem, outcome, points_or_digits, real_digits
from knn_ui.lessons.plane import HALF, Plane, movable, regions
from knn_ui.tiles import row, tile

DIMENSIONS = [1, 2, 4, 6, 8, 10, 12, 14, 16, 32, 64]
SHOWN_DIGITS = 60
DRAWN_LEAF, COUNTED_LEAF = 8, 32  # rows in a cell: small ones show well, large ones search sooner
QUERIES = 8


def _walls(tree: KDTree, cell: Array) -> Iterator[Array]:
    """Each wall of a two-dimensional tree, as a line across its cell. A cell is two corners."""
    if tree.halves:
        below, above, wall = cell.copy(), cell.copy(), cell.copy()
        below[1, tree.feature] = above[0, tree.feature] = wall[:, tree.feature] = tree.wall
        yield wall
        yield from _walls(tree.halves[0], below)
        yield from _walls(tree.halves[1], above)


def kd_cells(picture: Box) -> None:
    count = st.select_slider("Points", [64, 128, 256, 512, 1024], 128, key="tree_points")
    k = st.slider("k", 1, 20, 3, key="tree_k")
    query, move = movable("tree_query", (1.1, -0.5))
    X, y = toys.halves(count)
    tree = KDTree(X, DRAWN_LEAF)
    distances = tree.search(query, k)
    visited, nearest = np.isfinite(distances), knn.take_k(distances, X, y, k)
    plane = Plane()
    plane.lines(_walls(tree, np.array([-HALF, HALF])), 0.012, "#808080", meaning="cell wall")
    plane.circle(query, distances[nearest[-1]], meaning="search radius")
    plane.points(X, visited.astype(int), 0.055, names=["skipped", "visited"])
    plane.query(query, X[nearest])
    with picture:
        plane.show(move)
    usual = count * visited_share(X, toys.halves(100, seed=1)[0], k, DRAWN_LEAF)
    outcome(f"This query visited {visited.sum()} of {count:,} points. The average is {usual:.0f}.")


@remember
def visited_share(X: Array, queries: Array, k: int, leaf_size: int) -> float:
    tree = KDTree(X, leaf_size)
    return float(np.mean([np.isfinite(tree.search(query, k)) for query in queries]))


def many_dimensions(picture: Box) -> None:
    count = st.select_slider("Points", [256, 1024, 4096], 256, key="dimension_points")
    queries, X = np.split(
        np.random.default_rng(0).random((QUERIES + count, DIMENSIONS[-1])), [QUERIES]
    )
    shares = [visited_share(X[:, :n], queries[:, :n], 1, COUNTED_LEAF) for n in DIMENSIONS]
    half = DIMENSIONS[int(np.argmax(np.array(shares) > 0.5))]
    name, digits = real_digits()
    on_digits = visited_share(
        digits.X, np.random.default_rng(0).choice(digits.test_X, QUERIES), 1, COUNTED_LEAF
    )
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
            bitmaps = X[shown].reshape(-1, SIDE, SIDE)
            pairs = zip(bitmaps, y[shown], strict=True)
            tiles = [tile(bitmap, label, colour=colour_of(label)) for bitmap, label in pairs]
            st.html(row(tiles, "small"))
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
