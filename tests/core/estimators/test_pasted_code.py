"""Code written for scikit-learn's estimators runs on ours, and gives its results."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.utils.estimator_checks import check_estimator

from knn_core import InputError, KNNClassifier, KNNRegressor

rng = np.random.default_rng(0)
X, Q = rng.normal(size=(300, 4)), rng.normal(size=(250, 4))
Y, LABELS = rng.integers(0, 2, 300), rng.integers(0, 2, (300, 3))
PAIRS = [(KNNClassifier, KNeighborsClassifier), (KNNRegressor, KNeighborsRegressor)]

ITS_WORDS_OR_CLASS = {
    "check_estimators_unfitted",  # wants its own NotFittedError
    "check_dtype_object",  # wants a TypeError
    "check_n_features_in_after_fitting",  # these three want its wording
    "check_complex_data",
    "check_estimators_empty_data_messages",
}
OUR_TIE_RULE = {"check_classifiers_train"}  # wants a tied vote to go to the first class


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model, expected",
    [
        (KNNClassifier(5), ITS_WORDS_OR_CLASS | OUR_TIE_RULE),
        (KNNClassifier(5, weights="distance"), ITS_WORDS_OR_CLASS),
        (KNNRegressor(), ITS_WORDS_OR_CLASS),
    ],
)
def test_scikit_learns_own_checks(model, expected):
    """Its check of class weights needs k = 5: no weight elects a class that has no voter."""
    results = check_estimator(model, on_fail=None)
    assert {result["check_name"] for result in results if result["status"] == "failed"} == expected


@pytest.mark.parametrize(
    "how",
    [
        {"p": 1},
        {"metric": "minkowski", "p": 3},
        {"metric": "minkowski", "p": 0.5},
        {"metric": "minkowski", "p": np.inf},
        {"metric": "euclidean", "p": 1},
        *({"metric": name} for name in ("chebyshev", "cityblock", "l1", "l2")),
        {"algorithm": "ball_tree", "leaf_size": 5, "metric_params": None},
        *({"n_jobs": jobs, "p": 1, "algorithm": "brute"} for jobs in (1, 2, -1, -2)),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:Mind that")
def test_settings(how):
    ours, theirs = (kind(5, **how).fit(X, Y).kneighbors(Q) for kind in PAIRS[0])
    np.testing.assert_allclose(ours, theirs)


def test_hamming():
    ours, theirs = (kind(5, metric="hamming").fit(X.round(), Y) for kind in PAIRS[0])
    np.testing.assert_allclose(ours.kneighbors(Q.round())[0], theirs.kneighbors(Q.round())[0])


def test_a_dict_of_class_weights():
    shares = KNeighborsClassifier(5).fit(X, Y).predict_proba(Q) * [1, 2.5]
    model = KNNClassifier(5, class_weight={1: 2.5}).fit(X, Y)
    np.testing.assert_allclose(model.predict_proba(Q), shares / shares.sum(axis=1, keepdims=True))
    assert (model.predict(Q) == shares.argmax(axis=1)).all()


def test_a_column_of_labels_is_one_label_a_row():
    column, flat = (KNNClassifier().fit(X, y) for y in (Y[:, None], Y))
    np.testing.assert_array_equal(column.predict(Q), flat.predict(Q), strict=True)
    assert column.score(X, Y[:, None]) == flat.score(X, Y)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_several_labels_a_row(weights):
    ours, theirs = (kind(5, weights=weights).fit(X, LABELS) for kind in PAIRS[0])
    np.testing.assert_array_equal(ours.predict(Q), theirs.predict(Q), strict=True)
    np.testing.assert_allclose(ours.predict_proba(Q), theirs.predict_proba(Q))
    np.testing.assert_array_equal(ours.classes_, theirs.classes_)
    assert ours.score(Q, LABELS[:250]) == theirs.score(Q, LABELS[:250])
    assert (ours.predict_by_k(Q)[:, -1] == ours.predict(Q)).all()


def test_several_labels_ignore_row_order():
    forward, back = (KNNClassifier().fit(X[::way].round(), LABELS[::way]) for way in (1, -1))
    assert (forward.predict(Q) == back.predict(Q)).all()


@pytest.mark.parametrize("pair", PAIRS)
def test_score_with_sample_weights(pair):
    weights = np.random.default_rng(1).random(250)
    ours, theirs = (kind(5).fit(X, Y).score(Q, Y[:250], sample_weight=weights) for kind in pair)
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan"])
@pytest.mark.parametrize("width", [40, 3000])
def test_sparse_rows(width, metric, form):
    rows, queries = (sparse.random(n, width, 0.3, format="csr", random_state=n) for n in (300, 20))
    ours = KNNClassifier(5, metric).fit(form(rows), Y)
    theirs = KNeighborsClassifier(5, metric=metric).fit(rows, Y)
    np.testing.assert_allclose(ours.kneighbors(form(queries)), theirs.kneighbors(queries))
    np.testing.assert_allclose(ours.kneighbors(), theirs.kneighbors())


def test_a_huge_sparse_table_is_searched_as_it_is_or_refused():
    rows = sparse.eye(300, 2_000_000, format="csr")
    assert KNNClassifier(1, "cosine").fit(rows, Y).score(rows, Y) == 1
    with pytest.raises(InputError, match="600,000,000 values"):
        KNNClassifier(1, "chebyshev").fit(rows, Y)


def test_scikit_learn_before_1_6_can_tell_the_classifier():
    assert KNNClassifier()._estimator_type == "classifier" != KNNRegressor()._estimator_type
