from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest, sem
from sklearn.datasets import load_iris
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict

from knn_core import InputError, KNNClassifier
from knn_core.data.digit_set import DataSet, Examples, numbered, split
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import Curve, error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.statistics import confusion, differ, precision_recall, wilson_interval
from tests.helpers import sample

DATA = DataSet("toy", sample(100), sample(50, 1))


@pytest.mark.parametrize("folds", [0, 5])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_curves_equal_refitting_for_each_k(metric, weights, folds):
    curve = error_curve(Experiment(DATA, 6), Method("textbook", metric, weights), folds)
    X, y = DATA.train.rows, DATA.train.labels
    splitter = PredefinedSplit(DATA.train.folds(5)) if folds else LeaveOneOut()
    for k in (1, 6):
        model = KNNClassifier(k, metric, weights)
        wrong = cross_val_predict(model, X, y, cv=splitter) != y
        assert (curve.validation_wrong[:, k - 1] == wrong).all()
        assert (
            curve.test_wrong[:, k - 1]
            == (model.fit(X, y).predict(DATA.test.rows) != DATA.test.labels)
        ).all()
    if folds:
        rates = [wrong[held].mean() for _, held in splitter.split()]
        assert curve.spread[5] == pytest.approx(np.std(rates, ddof=1))


def test_balancing_and_mahalanobis_reach_the_predictions():
    data = DataSet("uneven", sample(100)[7:], DATA.test)
    experiment = Experiment(data, 9)
    codes = experiment.predictions(Method("textbook", "mahalanobis", "uniform", "balanced"), "test")
    model = KNNClassifier(9, "mahalanobis", class_weight="balanced")
    expected = model.fit(data.train.rows, data.train.labels).predict_by_k(data.test.rows)
    assert (experiment.classes[codes] == expected).all()


def test_test_labels_have_no_say_in_the_chosen_k():
    scrambled = replace(DATA, test=replace(DATA.test, labels=DATA.test.labels[::-1]))
    first, second = (error_curve(Experiment(data), Method()) for data in (DATA, scrambled))
    assert first.chosen_k == second.chosen_k and first.test_errors < second.test_errors
    assert first.rows()[first.chosen]["validation_errors"] == first.validation_wrong.sum(0).min()


def test_changing_k_or_the_vote_never_searches_again(monkeypatch):
    experiment = Experiment(DATA)
    error_curve(experiment, Method())
    monkeypatch.setattr(DigitIndex, "__init__", None)
    curve = error_curve(experiment, Method(weights="distance", class_weight="balanced"), 0, (3, 9))
    assert curve.ks.tolist() == [*range(3, 10)]


@pytest.mark.parametrize("folds", [0, 5])
def test_any_feature_rows_can_be_evaluated(folds):
    X, y = load_iris(return_X_y=True)
    data = split("iris", Examples(X, y, numbered("iris", 150)))
    curve = error_curve(Experiment(data, 7), Method("textbook", "manhattan"), folds)
    model, train = KNNClassifier(7, "manhattan"), data.train
    splitter = PredefinedSplit(train.folds(5)) if folds else LeaveOneOut()
    wrong = cross_val_predict(model, train.rows, train.labels, cv=splitter) != train.labels
    assert wrong.any() and (curve.validation_wrong[:, -1] == wrong).all()
    with pytest.raises(InputError, match="takes 32×32 bitmaps"):
        error_curve(Experiment(data), Method("best"))


def test_repeats_count_test_digits_that_are_in_training():
    copies = replace(DATA.train[:3], labels=np.array(["x", "y", "z"]))
    assert Experiment(replace(DATA, test=DATA.test + copies)).repeats == 3


def test_the_leave_one_out_band_is_a_standard_error():
    curve = error_curve(Experiment(DATA), Method("textbook"))
    assert curve.spread.min() > 0
    np.testing.assert_allclose(curve.spread, sem(curve.validation_wrong * 1.0, ddof=0))


def curve_with(*errors):
    """Each k errs on the first few of 100 digits."""
    wrong = np.arange(100)[:, None] < errors
    return Curve(np.arange(1, len(errors) + 1), wrong, wrong, np.zeros(len(errors)))


def test_a_tie_for_the_best_k_goes_to_the_smallest():
    assert curve_with(9, 4, 4, 4, 7).chosen_k == 2


def test_the_verdict_tells_a_real_difference_from_chance():
    assert "k = 1 is really worse, and k = 3 is within chance" in curve_with(30, 4, 6).verdict()
    assert "k = 2 is no different, with the very same mistakes" in curve_with(4, 4, 30).verdict()


def test_training_error_is_zero_at_k_1():
    experiment = Experiment(DATA)
    assert (experiment.predictions(Method(), "training")[:, 0] == experiment.train_codes).all()


def test_a_small_set_shortens_the_range_or_says_why_not():
    experiment = Experiment(DataSet("tiny", sample(10), sample(5, 1)))
    assert error_curve(experiment, Method(), 5).ks[-1] == 8
    with pytest.raises(InputError, match="from 1 to 9"):
        error_curve(experiment, Method(), 0, (20, 25))
    with pytest.raises(InputError, match="got 11"):
        error_curve(experiment, Method(), 11)


def validation_rate(data, method, folds=0):
    return error_curve(Experiment(data, 9), method, folds).validation_wrong.mean(axis=0).min()


def test_best_halves_the_validation_error_of_raw_bits(classic):
    assert (
        validation_rate(classic, Method("best")) < validation_rate(classic, Method("textbook")) / 2
    )


@pytest.mark.parametrize("preset", ["best", "textbook"])
def test_mahalanobis_reads_digits_however_it_is_validated(classic, preset):
    """It also shows that leave-one-out gains nothing from a covariance that saw the hidden row."""
    one_out, by_folds = (validation_rate(classic, Method(preset, "mahalanobis"), n) for n in (0, 5))
    assert one_out < 0.03 and abs(one_out - by_folds) < 0.01


@pytest.mark.parametrize("errors", [0, 11, 946])
def test_the_interval_is_wilsons(errors):
    expected = binomtest(errors, 946).proportion_ci(method="wilson")
    assert wilson_interval(errors, 946) == pytest.approx(tuple(expected), abs=1e-12)


def test_the_sign_test():
    for only_a in range(1, 25):
        a, b = np.arange(40) < only_a + 5, (np.arange(40) < 5) | (np.arange(40) >= 37)
        assert differ(a, b) == (binomtest(only_a, only_a + 3).pvalue < 0.05)
    assert not differ(a, a)


def test_confusion_precision_and_recall():
    truth, answers = np.random.default_rng(0).integers(0, 4, (2, 200))
    matrix = confusion(truth, answers, 4)
    assert (matrix == confusion_matrix(truth, answers)).all()
    expected = precision_recall_fscore_support(truth, answers, average=None)[:2]
    np.testing.assert_allclose(precision_recall(matrix), expected)
