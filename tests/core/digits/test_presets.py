import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_core.digits import bending, features
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import features_of
from tests.helpers import sample

STORED, QUERIES = sample(200), features_of(sample(20, 3).bitmaps, "best")


def search(digits=STORED, metric="euclidean"):
    return DigitIndex(digits, features_of(digits.bitmaps, "best"), metric)


@pytest.mark.parametrize("k", [1, 7, 25, 26])
def test_the_k_nearest_are_the_first_of_more_even_past_the_shortlist(k):
    many = search().nearest(QUERIES, 40)
    assert (np.diff(many.distances) >= 0).all()
    np.testing.assert_array_equal(search().nearest(QUERIES, k), many.first(k))


def test_the_order_of_stored_digits_changes_nothing():
    forward, back = (search(STORED[::way]).nearest(QUERIES, 9).indices for way in (1, -1))
    assert (forward == 199 - back).all()


def test_other_metrics_compare_the_features_rigidly():
    expected = np.sort(cdist(QUERIES.rows, search().features.rows, "cityblock"))[:, :5]
    np.testing.assert_allclose(search(metric="manhattan").nearest(QUERIES, 5).distances, expected)


def test_elastic_distance_matches_a_naive_loop():
    query, rows = QUERIES.normalised[:1], search().features.rows
    shifted = features.pooled(features.edges(query), bending._POOL_SHIFTED)[0]
    versions = [shifted[:, y::3, x::3].reshape(8, 64) for y in range(3) for x in range(3)]
    versions = np.array(versions) / np.linalg.norm(versions[4])
    parts = np.kron(bending._AROUND, bending._AROUND)
    found = bending.elastic_distances(query, rows, np.arange(5)[None])[0]
    for row, distance in zip(rows, found, strict=False):
        costs = ((versions - row.reshape(8, 64)) ** 2).sum(axis=1)
        assert distance**2 == pytest.approx(sum(min(costs @ part) for part in parts), 1e-3)
        assert distance < np.linalg.norm(row - QUERIES.rows[0])
