"""Every option against scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_class_weight

from knn_core import KNNClassifier, KNNRegressor, toys

METRICS = ["euclidean", "manhattan", "cosine", "mahalanobis"]

rng = np.random.default_rng(0)
MIX = rng.normal(size=(5, 5))
X, Q = rng.normal(size=(300, 5)) @ MIX, rng.normal(size=(80, 5)) @ MIX
Y = rng.choice(["ant", "bee", "cat"], 300, p=[0.6, 0.3, 0.1])


def peer(kind, metric, weights):
    extra = {"VI": np.linalg.inv(np.cov(X.T))} if metric == "mahalanobis" else None
    return kind(7, metric=metric, metric_params=extra, weights=weights, algorithm="brute")


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree"])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", METRICS)
def test_classifier_matches_scikit_learn(metric, weights, class_weight, algorithm):
    ours = KNNClassifier(7, metric, weights, algorithm, class_weight).fit(X, Y)
    theirs = peer(KNeighborsClassifier, metric, weights).fit(X, Y)
    for queries in (Q, None):
        np.testing.assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries), atol=1e-9)
    shares = theirs.predict_proba(Q) * compute_class_weight(
        class_weight, classes=ours.classes_, y=Y
    )
    shares /= shares.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(ours.predict_proba(Q), shares)
    clear = np.diff(np.sort(shares)[:, -2:])[:, 0] > 1e-9
    assert (ours.predict(Q) == theirs.classes_[shares.argmax(axis=1)])[clear].all()


@pytest.mark.parametrize("shape", [(300,), (300, 1), (300, 3)])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", METRICS)
def test_regressor_matches_scikit_learn(metric, weights, shape):
    y = np.random.default_rng(1).normal(size=shape)
    ours = KNNRegressor(7, metric, weights).fit(X, y)
    theirs = peer(KNeighborsRegressor, metric, weights).fit(X, y)
    np.testing.assert_allclose(ours.predict(Q), theirs.predict(Q))
    assert ours.score(Q, y[:80]) == pytest.approx(theirs.score(Q, y[:80]))


def test_dann_matches_the_formula():
    found = KNNClassifier(5, "dann").fit(X, Y).kneighbors(Q[:10])
    for query, distances in zip(Q, found.distances, strict=False):
        lengths = np.linalg.norm(X - query, axis=1)
        weights = np.clip(1 - (lengths / np.sort(lengths)[59]) ** 3, 0, 1) ** 3
        weights /= weights.sum()
        W, B = np.zeros(5), np.zeros((5, 5))
        for label in set(Y[weights > 0]):
            rows, own = X[Y == label], weights[Y == label]
            mean = np.average(rows, axis=0, weights=own)
            W += own @ (rows - mean) ** 2
            B += own.sum() * np.outer(mean - weights @ X, mean - weights @ X)
        metric = np.diag(1 / W) @ B @ np.diag(1 / W) + np.diag(1 / W)
        expected = np.sort(cdist([query], X, "mahalanobis", VI=metric)[0])[:5]
        np.testing.assert_allclose(distances, expected, rtol=1e-5)


def test_dann_halves_the_error_on_the_spheres():
    train, test = toys.spheres(250), toys.spheres(500, seed=1)
    plain, dann = (1 - KNNClassifier(5, m).fit(*train).score(*test) for m in ("euclidean", "dann"))
    assert dann < plain / 2


def test_dann_leave_one_out_does_not_see_the_rows_label():
    alone = KNNClassifier(4, "dann").fit(X[1:], Y[1:]).kneighbors(X[:1])
    np.testing.assert_allclose(KNNClassifier(4, "dann").fit(X, Y).kneighbors()[0][0], alone[0][0])


@pytest.mark.parametrize(
    "ours, theirs", [(KNNClassifier, KNeighborsClassifier), (KNNRegressor, KNeighborsRegressor)]
)
def test_works_inside_scikit_learn(ours, theirs):
    rows, y = toys.moons(150)
    assert is_classifier(ours()) == is_classifier(theirs())
    scores = [
        cross_val_score(make_pipeline(StandardScaler(), m(3)), rows, y) for m in (ours, theirs)
    ]
    np.testing.assert_allclose(*scores)
    grid = {"n_neighbors": [1, 5, 9], "weights": ["uniform", "distance"]}
    found = [GridSearchCV(model(), grid).fit(rows, y).cv_results_ for model in (ours, theirs)]
    np.testing.assert_allclose(*(result["mean_test_score"] for result in found))


def test_the_core_imports_neither_scikit_learn_nor_streamlit():
    code = """
import importlib, pkgutil, sys, knn_core
for module in pkgutil.walk_packages(knn_core.__path__, "knn_core."):
    importlib.import_module(module.name)
knn_core.KNNClassifier(1).fit([[0]], [0]).predict([[1]])
print({"sklearn", "streamlit", "knn_ui"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
