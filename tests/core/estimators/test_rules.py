"""The classifier's rules, as seeded properties on data full of ties."""

import tracemalloc

import numpy as np
import pytest

from knn_core import KNNClassifier, KNNRegressor, toys
from knn_core.methods.metrics import METRICS

every_metric = pytest.mark.parametrize("metric", [*METRICS, "dann"])
seeds = pytest.mark.parametrize("seed", range(4))


def tied(seed):
    rng = np.random.default_rng(seed)
    values = 2 + seed % 2
    return (
        rng.integers(0, values, (90, 4)),
        rng.integers(0, 3, 90),
        rng.integers(0, values, (40, 4)),
    )


@seeds
@every_metric
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_row_order_and_number_type_change_nothing(seed, metric, weights):
    X, y, Q = tied(seed)
    model, order = KNNClassifier(6, metric, weights), np.random.default_rng(seed).permutation(90)
    expected = model.fit(X * 1.0, y).predict(Q * 1.0)
    for kind in [float, np.uint8, np.float32] + [bool] * int(X.max() == 1):
        assert (
            model.fit(X[order].astype(kind), y[order]).predict(Q.astype(kind)) == expected
        ).all()


@seeds
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis"])
def test_distance_from_the_origin_changes_nothing(seed, metric):
    X, y, Q = tied(seed)
    near, far = (
        KNNClassifier(6, metric).fit(X + shift, y).predict(Q + shift) for shift in (0, -1e12)
    )
    assert (near == far).all()


@seeds
@every_metric
def test_one_search_serves_every_k(seed, metric):
    X, y, Q = tied(seed)
    model = KNNClassifier(12, metric).fit(X, y)
    indices, answers = model.kneighbors(Q).indices, model.predict_by_k(Q)
    for k in range(1, 12):
        assert (model.kneighbors(Q, k, return_distance=False) == indices[:, :k]).all()
        assert (KNNClassifier(k, metric).fit(X, y).predict(Q) == answers[:, k - 1]).all()


@seeds
def test_regression_ignores_row_order(seed):
    X, y, Q = tied(seed)
    forward, back = (KNNRegressor(3).fit(X[::way], y[::way]).predict(Q) for way in (1, -1))
    assert (forward == back).all()


@seeds
@every_metric
def test_an_answer_does_not_depend_on_its_batch(seed, metric):
    X, y, Q = tied(seed)
    model = KNNClassifier(3, metric).fit(X, y)
    assert model.predict(Q).tolist() == [model.predict([query])[0] for query in Q]


def test_r_squared_of_a_constant_target():
    X = np.arange(7)[:, None]
    model = KNNRegressor(5).fit(X, [0.1] * 7)
    assert (model.score(X, [0.1] * 7), model.score(X, [0.3] * 7)) == (1, 0)


def test_a_tied_vote_goes_to_the_nearest_member():
    model = KNNClassifier(4).fit([[0], [1], [2], [3]], ["z", "a", "a", "z"])
    assert model.predict([[-1], [1.2]]).tolist() == ["z", "a"]


@every_metric
def test_exact_matches_alone_vote(metric):
    X, y = [[1, 2], [1.01, 2], [1, 2.02], [5, 1]], ["a", "b", "b", "b"]
    assert KNNClassifier(4, metric, "distance").fit(X, y).predict_proba(X[:1]).tolist() == [[1, 0]]


def test_leave_one_out_keeps_duplicates():
    distances, indices = KNNClassifier(1).fit([[5]] * 4 + [[9]], range(5)).kneighbors()
    assert distances.ravel().tolist() == [0, 0, 0, 0, 4]
    assert (indices.ravel() != range(5)).all()


@pytest.mark.parametrize("kind", [KNNClassifier, KNNRegressor])
@pytest.mark.parametrize(
    "change",
    [{"metric": "cosine"}, {"p": 1}, {"weights": "distance"}, {"n_neighbors": 7}],
    ids=str,
)
def test_a_setting_changed_after_fit_is_used(kind, change):
    (X, y), (Q, _) = toys.blobs(200), toys.blobs(300, 1)
    before, expected = (kind(**how).fit(X, y).predict(Q) for how in ({}, change))
    assert (kind().fit(X, y).set_params(**change).predict(Q) == expected).all()
    assert (before != expected).any()


def test_class_weights_changed_after_fit_are_used():
    model = KNNClassifier(3).fit([[0], [1], [2]], ["a", "b", "b"])
    model.class_weight = {"a": 5}
    assert model.predict([[2]]).tolist() == ["a"]


def test_memory_grows_with_k_and_not_with_the_classes():
    X, y = np.arange(50_000)[:, None], np.arange(50_000) // 2
    model = KNNClassifier(3).fit(X, y)
    model.predict(X[:500])  # so that importing SciPy is not counted
    tracemalloc.start()
    answers, by_k = model.predict(X), model.predict_by_k(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (answers == y).all() and (by_k[:, -1] == y).all()
    assert peak < 100_000_000  # a total for each row and class would take 10 GB


def test_large_floats_and_an_empty_mask_are_accepted():
    X = np.ma.array([[2.0**60, 0.5], [0, 0]], mask=False)
    assert KNNClassifier(1).fit(X, [0, 1]).predict([[2.0**60, 2**53]]).tolist() == [0]


@pytest.mark.parametrize("labels", [["b", "a"], [2.0, -1.0], [True, False], [1, "a"]])
def test_any_labels_come_back_as_they_went_in(labels):
    assert KNNClassifier(1).fit([[0], [1]], labels).predict([[0], [1]]).tolist() == labels


@every_metric
def test_one_row_and_no_queries(metric):
    model = KNNClassifier(1, metric).fit([[0, 0]], ["only"])
    assert model.predict([[3, 4]]).tolist() == ["only"]
    assert model.predict(np.empty((0, 2))).shape == (0,)


def test_test_digits_get_the_same_answers_in_any_row_order(classic):
    shuffled = classic.train[np.random.default_rng(0).permutation(1934)]
    first, second = (KNNClassifier().fit(d.rows, d.labels) for d in (classic.train, shuffled))
    assert (first.predict(classic.test.rows) == second.predict(classic.test.rows)).all()


def test_regression_among_copies_takes_a_fair_sample_of_their_targets():
    rng = np.random.default_rng(0)
    X, y = np.arange(5000)[:, None] % 50, rng.normal(size=5000).round(1)
    assert abs(KNNRegressor(5).fit(X, y).predict(X[:50]).mean()) < 0.2  # the smallest 5 give -2
