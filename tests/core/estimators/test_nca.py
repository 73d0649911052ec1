import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NeighborhoodComponentsAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_core import KNNClassifier, toys
from knn_core.data.digit_set import Examples, numbered, split
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.methods import nca


def test_the_gradient_is_the_slope_of_the_objective():
    rng = np.random.default_rng(0)
    points, labels, matrix = rng.normal(size=(30, 4)), np.arange(30) % 3, rng.normal(size=(4, 2))

    def objective(entries):
        mapped = points @ entries.reshape(4, 2)
        picks = softmax(-cdist(mapped, mapped, "sqeuclidean") - 1e9 * np.eye(30), axis=1)
        return np.log((picks * (labels[:, None] == labels)).sum(axis=1) + nca.HOPELESS).mean()

    expected = approx_fprime(matrix.ravel(), objective).reshape(4, 2)
    np.testing.assert_allclose(nca.gradient(points, labels, matrix), expected, atol=1e-5)


def test_it_learns_to_ignore_noise_features():
    X, y = toys.halves(800)
    X = np.c_[X, np.random.default_rng(0).normal(0, 4, (800, 16))]
    plain, learned = (
        1 - KNNClassifier(5, metric).fit(X[:400], y[:400]).score(X[400:], y[400:])
        for metric in ("euclidean", "nca")
    )
    assert learned < plain / 3


def test_it_does_as_well_as_scikit_learns_without_scaling():
    peer = make_pipeline(StandardScaler(), NeighborhoodComponentsAnalysis(), KNeighborsClassifier())
    ours, theirs = (
        cross_val_score(model, *load_wine(return_X_y=True)).mean()
        for model in (KNNClassifier(5, "nca"), peer)
    )
    assert ours > theirs - 0.02


def test_row_order_changes_no_distance():
    X, y = load_wine(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(X))
    given, shuffled = (KNNClassifier(5, "nca").fit(X[at], y[at]) for at in (slice(None), order))
    assert (given.kneighbors(X).distances == shuffled.kneighbors(X).distances).all()
    assert (given.kneighbors().distances[order] == shuffled.kneighbors().distances).all()


@pytest.mark.parametrize("folds", [0, 5])
def test_validation_never_scores_a_row_whose_label_the_map_has_seen(folds):
    """With random labels and many features, a map that had seen them would get nearly all right."""
    rng = np.random.default_rng(0)
    data = split(
        "noise", Examples(rng.normal(size=(150, 200)), np.arange(150) % 2, numbered("", 150))
    )
    experiment, method = Experiment(data, 5), Method("textbook", "nca")
    assert experiment.wrong(method, "training")[:, -1].mean() < 0.05
    assert error_curve(experiment, method, folds).validation_wrong.mean() > 0.35
