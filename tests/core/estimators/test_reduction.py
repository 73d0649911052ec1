"""Condensing, editing and thinning."""

import numpy as np
import pytest

from knn_core import KNNClassifier, condense, edit, thin, toys


@pytest.mark.parametrize("seed", range(4))
def test_condensing_keeps_every_row_right_in_any_order(seed):
    X, y = toys.blobs(400, seed)
    X, first = np.unique(X.round(1), axis=0, return_index=True)  # rounding makes ties
    y = y[first]
    kept = condense(X, y)
    assert len(kept) < len(X) / 2
    assert KNNClassifier(1).fit(X[kept], y[kept]).score(X, y) == 1
    assert (np.sort(len(X) - 1 - condense(X[::-1], y[::-1])) == kept).all()


def test_condensing_ends_when_identical_rows_disagree():
    assert {0, 1} <= set(condense([[0], [0], [5]], ["a", "b", "a"]))


def test_condensing_keeps_under_15_percent_of_training_digits(classic):
    X, y = classic.train.rows, classic.train.labels
    kept = condense(X, y)
    assert len(kept) < 0.15 * len(X)
    assert KNNClassifier(1).fit(X[kept], y[kept]).score(X, y) == 1


def test_editing_drops_exactly_the_outvoted_rows():
    X, y = toys.moons(150)
    y = toys.mislabel(y, 0.2)
    voters = np.argsort(np.linalg.norm(X[:, None] - X, axis=2))[:, 1:4]
    assert (
        edit(X, y).tolist() == np.flatnonzero((y[voters] == y[:, None]).sum(axis=1) >= 2).tolist()
    )


def test_thinning_levels_the_classes():
    X, y = toys.gaussians(200, 2, rare=0.1)
    assert np.bincount(y[thin(X, y)]).tolist() == [20, 20]
    assert thin(X, y).tolist() == sorted(set(thin(X, y))) != thin(X, y, seed=1).tolist()
