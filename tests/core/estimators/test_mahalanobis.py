import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_digits, load_wine

from knn_core import KNNClassifier, toys


def neighbors(X, y):
    return KNNClassifier(5, "mahalanobis").fit(X, y).kneighbors()


def wine_with_a_rare_flag():
    X, y = load_wine(return_X_y=True)
    return np.c_[X, np.arange(len(X)) < 2], y


def cancer():
    return load_breast_cancer(return_X_y=True)


def many_independent_features():
    return np.random.default_rng(0).normal(size=(400, 60)), np.arange(400) % 2


def pixels():
    return [part[:500] for part in load_digits(return_X_y=True)]


@pytest.mark.parametrize("load", [wine_with_a_rare_flag, cancer, many_independent_features])
def test_an_ordinary_table_is_whitened_exactly(load):
    X, y = load()
    expected = np.sort(cdist(X, X, "mahalanobis", VI=np.linalg.inv(np.cov(X.T))))[:, 1:6]
    np.testing.assert_allclose(neighbors(X, y).distances, expected, rtol=1e-6)


@pytest.mark.parametrize("load", [wine_with_a_rare_flag, cancer, pixels])
def test_constant_columns_and_units_change_nothing(load):
    X, y = load()
    changed = np.c_[X * np.logspace(-3, 3, X.shape[1]), np.ones((len(X), 40))]
    np.testing.assert_allclose(neighbors(X, y), neighbors(changed, y), rtol=1e-6)


def test_a_singular_covariance_is_damped_whatever_the_units():
    (X, y), (Q, truth) = toys.moons(300), toys.moons(300, 1)
    X, Q = (np.c_[rows * (1e6, 1), rows[:, 1], np.ones(300)] for rows in (X, Q))
    assert KNNClassifier(5, "mahalanobis").fit(X, y).score(Q, truth) > 0.85


def test_faint_directions_do_not_drown_the_strong_ones():
    rng, y = np.random.default_rng(0), np.arange(2000) % 2
    strong = rng.normal(size=(2000, 3)) + 3 * y[:, None]
    X = strong @ rng.normal(size=(3, 100)) + rng.normal(0, 0.05, (2000, 100))
    assert KNNClassifier(5, "mahalanobis").fit(X, y).score(None, y) > 0.98


def test_barely_more_rows_than_features_do_not_make_all_rows_equally_far():
    X = np.random.default_rng(0).normal(size=(41, 40))
    assert np.ptp(neighbors(X, np.zeros(41)).distances) > 0.5
