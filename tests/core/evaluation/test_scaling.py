"""Scaling and decision regions, against scikit-learn's pipelines."""

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from knn_core.data.digit_set import DataSet, numbered, split
from knn_core.data.table import Rows
from knn_core.digits.presets import Method
from knn_core.evaluation import searches
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.regions import CELLS, decision_regions, telling_pair

SCALERS = {"standard": StandardScaler, "minmax": MinMaxScaler, "none": FunctionTransformer}
RNG = np.random.default_rng(0)
X = RNG.standard_t(2, (100, 4)) * (1, 100, 0.01, 0)  # outliers, which a leak would show in
Y = (np.sign(X[:, 0]) + np.sign(X[:, 2]) + RNG.normal(size=100) > 0).astype(int)
DATA = split("toy", Rows(X, Y, numbered("row", 100)))


def oracle(scale, metric="euclidean"):
    return make_pipeline(SCALERS[scale](), KNeighborsClassifier(3, metric=metric))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("scale", SCALERS)
def test_no_scored_row_has_a_say_in_the_scaling(scale, metric):
    experiment, method = Experiment(DATA, 3), Method("textbook", metric, scale=scale)
    model, rows, labels = oracle(scale, metric), DATA.train.rows, DATA.train.labels
    for folds, cv in ((0, LeaveOneOut()), (5, PredefinedSplit(DATA.train.folds(5)))):
        ours = experiment.predictions(method, "validation", folds)[:, 2]
        assert (ours == cross_val_predict(model, rows, labels, cv=cv)).all()
    ours = experiment.predictions(method, "test")[:, 2]
    assert (ours == model.fit(rows, labels).predict(DATA.test.rows)).all()


def test_a_large_table_is_scaled_without_each_fifth(monkeypatch):
    monkeypatch.setattr(searches, "SCALED_VALUES", 0)
    rows, fifth = DATA.train.rows, DATA.train.folds(5)
    found = Experiment(DATA, 1).neighbors(Method("textbook"), "validation")
    for row in range(len(rows)):
        scaled = StandardScaler().fit(rows[fifth != fifth[row]]).transform(rows)
        distances = np.linalg.norm(scaled - scaled[row], axis=1)
        assert found.distances[row, 0] == pytest.approx(np.sort(distances)[1])


def test_the_order_of_the_rows_changes_no_distance():
    backwards = DataSet("toy", DATA.train[::-1], DATA.test)
    one, other = (Experiment(d).neighbors(Method("textbook"), "test") for d in (DATA, backwards))
    assert (one.distances == other.distances).all()


def test_regions_are_those_of_the_two_features_alone():
    regions = decision_regions(Experiment(DATA), Method("textbook"), 3, [2, 0])
    model = oracle("standard").fit(DATA.train.rows[:, [2, 0]], DATA.train.labels)
    cells = RNG.integers(0, CELLS, (200, 2))
    places = regions.low + (cells + 0.5) / CELLS * (regions.high - regions.low)
    assert (regions.classes[cells[:, 1], cells[:, 0]] == model.predict(places)).all()
    wrong = model.predict(DATA.test.rows[:, [2, 0]]) != DATA.test.labels
    assert regions.test_errors == wrong.sum()
    assert sorted(telling_pair(Experiment(DATA))) == [0, 2]


@pytest.mark.parametrize("metric", ["euclidean", "nca"])
def test_copies_of_a_row_vote_in_proportion_to_their_labels(metric):
    values = np.arange(400) % 2
    labels = values ^ (np.arange(400) % 10 < 2)  # one in five goes against its row's majority
    data = split("yes or no", Rows(values[:, None] * 1.0, labels, numbered("row", 400)))
    experiment, method = Experiment(data), Method("textbook", metric)
    for part, rows in (("test", data.test.rows), ("validation", data.train.rows)):
        assert (experiment.predictions(method, part) == rows).all()
    voters = data.train.labels[experiment.neighbors(method, "test").indices]
    assert np.allclose((voters != data.test.rows).mean(axis=1), 0.2, atol=0.05)
