"""The plain algorithm against hand-worked cases and SciPy, and the one vote against it."""

from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_core import knn
from knn_core.common import Neighbors
from knn_core.methods.kd_tree import KDTree
from knn_core.vote import Vote


def test_it_stays_short():
    assert len(Path(knn.__file__).read_text().splitlines()) < 100


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, np.inf])
def test_measure_matches_scipy(p):
    rows = np.random.default_rng(0).integers(0, 9, (30, 4), dtype=np.uint8)
    expected = (
        cdist(rows[:1], rows, "minkowski", p=p) if p else 4 * cdist(rows[:1], rows, "hamming")
    )
    np.testing.assert_allclose(knn.measure(rows[0], rows, p), expected[0])


def test_take_k_orders_ties_by_values_and_then_labels():
    rows, labels = np.array([[1], [-1], [0], [1], [5]]), np.array([*"bzzaa"])
    assert knn.take_k(knn.measure(np.zeros(1), rows), rows, labels, 3) == [2, 1, 3]


def test_count_gives_a_tie_to_the_nearest_member():
    assert [knn.count(np.array([*labels])) for labels in ("zaa", "zaaz", "qzaaz")] == [*"azz"]


@pytest.mark.parametrize("classes", [2, 5, 300])
def test_the_vote_equals_count_at_every_k(classes):
    rng = np.random.default_rng(classes)
    labels = rng.integers(max(0, classes - 9), classes, 500)
    found = Neighbors(np.ones((60, 14)), rng.integers(0, 500, (60, 14)))
    expected = [[knn.count(row[:k]) for k in range(1, 15)] for row in labels[found.indices]]
    vote = Vote(found, labels, "uniform", np.ones(classes))
    assert vote.winners_by_k().tolist() == expected
    assert vote.winners().tolist() == [row[-1] for row in expected]


def test_weighted_totals_that_differ_only_by_rounding_are_a_tie():
    found = Neighbors(np.ones((1, 4)), np.array([[0, 1, 1, 1]]))
    vote = Vote(found, np.array([0, 1]), "uniform", np.array([0.3, 0.1]))  # 3 × 0.1 > 0.3
    assert vote.winners().tolist() == [0] and vote.winners_by_k().tolist() == [[0] * 4]


@pytest.mark.parametrize("k", [1, 4, 20])
def test_the_plain_tree_skips_rows_but_no_neighbour(k):
    rng = np.random.default_rng(k)
    rows, labels = rng.integers(0, 15, (400, 2)), rng.integers(0, 3, 400)
    tree = KDTree(rows, leaf_size=8)
    for query in rng.integers(0, 15, (40, 2)):
        distances = tree.search(query, k)
        expected = knn.take_k(knn.measure(query, rows), rows, labels, k)
        assert knn.take_k(distances, rows, labels, k) == expected
        assert np.isfinite(distances).mean() < 0.5
