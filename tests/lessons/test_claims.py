"""Each prediction, each "Try this" and each answer in the guide, by what the screen shows."""

import re

import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from knn_core import KNNClassifier, knn, toys
from knn_core.data.builtin import builtin_set
from knn_ui.lessons import cost, lazy, when_to_use
from knn_ui.lessons.course import PARTS
from knn_ui.lessons.data import real_digits, regions
from knn_ui.lessons.plane import Plane


def view(title, **settings):
    return PARTS[title].view({key: str(value) for key, value in settings.items()})


def said(title, **settings):
    return view(title, **settings).outcome


def number(pattern, words):
    """The number that stands where the pattern has #."""
    return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), words)[1])


def predicted(title, answer):
    """What is said before and after the guess."""
    question = PARTS[title].question
    assert question.answer == answer
    return said(title), said(title, **question.then)


def place(x, y):
    return "{:.3f}_{:.3f}".format(*Plane().shares(np.array([x, y])))


@pytest.fixture(params=["builtin", "digits.zip"])
def either_data(request, monkeypatch, public):
    if request.param != "builtin":
        monkeypatch.setenv("KNN_DIGITS_DATA", str(public / request.param))


def test_the_vote():
    title = "Triangle or square?"
    before, after = predicted(title, "Square")
    assert "2 for triangle, 1 for square" in before and "3 for square, 2 for triangle" in after
    assert said(title, k=4).endswith("A tie, so the nearest voter decides: triangle.")
    for query, winner in (("0.1_0.1", "B"), ("0.9_0.9", "A")):
        assert said(title, k=4, data="Four points", query=query).endswith(f"decides: {winner}.")


def test_a_digit_is_a_point():
    title = "A digit is a point"
    assert 75 < number("# pixels", predicted(title, "About 100")[1]) < 125
    counts = [number("# pixels", said(title, other=other)) for other in range(10)]
    assert np.argsort(counts)[:2].tolist() == [3, 7]


def test_a_shift_misleads_raw_pixels_and_not_shapes():
    title = "Shift a digit"
    before, after = predicted(title, "Another digit")
    assert before.endswith("as 3.") and after.endswith("as 7.")
    assert "".join(said(title, shift=shift)[-2] for shift in range(7)) == "3337777"
    assert {said(title, shift=shift, compare="Shapes")[-2] for shift in range(7)} == {"3"}


def test_a_larger_k_smooths_the_border_and_sinks_an_island():
    predicted("Regions", "Smoother")
    shaded = [regions(*toys.moons(120), n_neighbors=k) for k in (1, 15)]
    ragged, smooth = (sum(np.count_nonzero(np.diff(c, axis=a)) for a in (0, 1)) for c in shaded)
    assert smooth < 0.85 * ragged
    own = {"points": f"{place(-1, 1.5)}_1", "query": place(-1, 1.5)}
    assert "a triangle" in said("Regions", **own) and "a circle" in said("Regions", k=3, **own)


def test_training_error_misleads_and_blobs_bear_a_large_k():
    title, both = "Over- and underfitting", "Training and validation"
    before, after = predicted(title, "No")
    assert "training error is 0%" in before and number("lowest at k = #", after) > 1

    def rise(data):
        words = said(title, k=60, data=data, show=both)
        return number("validation error #", words) - number(r"\d: #%", words)

    assert rise("Blobs") <= 5 and rise("Rings") >= 25


def test_scaling_more_than_halves_the_error():
    title = "Scale your features"
    before, after = (number("error is #", words) for words in predicted(title, "Under half"))
    assert max(after, number("error is #", said(title, scaling="Min–max"))) < before / 2

    assert len({words.split(".")[0] for words in predicted(title, "Under half")}) == 2

    def band(scaling):
        """The voters' spread across and up, in pixels."""
        layers = view(title, scaling=scaling).figure.layers
        return np.ptp(np.array(re.findall(r"M([\d.]+) ([\d.]+)m-15", layers[-3]), float), axis=0)

    assert band("None")[0] > 10 * band("None")[1] and band("Standard")[0] < 3 * band("Standard")[1]


def test_lazy_learning_measures_every_example_each_time(monkeypatch):
    before, after = predicted("Lazy learning", "Memory and answer time")
    assert number("# MB", after) == pytest.approx(10 * number("# MB", before))
    measured, measure = [], knn.measure
    monkeypatch.setattr(knn, "measure", lambda q, X, p: measured.append(len(X)) or measure(q, X, p))
    said("Lazy learning", n=100_000)
    assert sorted(set(measured)) == lazy.SIZES


def test_the_comparison_says_that_it_is_recorded_and_its_errors_can_be_had_again():
    assert "SVM, kNN," in predicted("When to use it", "SVM")[1]
    assert "recorded, not live" in view("When to use it").more
    raw, shapes = (when_to_use.record()["results"][preset] for preset in ("textbook", "best"))
    assert shapes["kNN"]["errors"] < raw["SVM"]["errors"] < raw["kNN"]["errors"]
    assert min(raw, key=lambda name: raw[name]["training"]) == "kNN"
    assert all(raw["Linear"][key] < raw["kNN"][key] for key in ("answering", "megabytes"))
    train, test = builtin_set().train, builtin_set().test
    for name, model in (("kNN", KNNClassifier), ("Naive Bayes", BernoulliNB)):
        answers = model(**raw[name]["setting"]).fit(train.rows, train.labels).predict(test.rows)
        assert np.sum(answers != test.labels) == raw[name]["errors"]


@pytest.mark.parametrize("gap", [1, 2, 3.5])
def test_the_bayes_limit(gap):
    words = said("The Bayes limit", gap=gap)
    bayes, one, growing = (number(p, words) for p in ("error is #", "1 has #", "n has #"))
    assert growing < 1.05 * bayes < one < 2 * bayes
    model = KNNClassifier(1).fit(*toys.gaussians(10_000, gap))
    assert one == pytest.approx(
        100 - 100 * model.score(*toys.gaussians(20_000, gap, seed=5)), abs=2
    )


def test_multiplying_a_feature_changes_cosine_a_little_and_mahalanobis_not_at_all():
    euclidean, manhattan, cosine, mahalanobis = (
        number("changed #", said("Four distances", metric=metric, stretch=100))
        for metric in ("Euclidean", "Manhattan", "Cosine", "Mahalanobis")
    )
    assert min(euclidean, manhattan) > 25 and 0 == mahalanobis < cosine < 5


def test_the_adaptive_patch_is_long_on_the_border_and_at_the_edge_and_round_between():
    def length(height):
        across = np.linspace(-2.5, 2.5, 11)
        words = (said("Adaptive neighbours", query=place(x, height(x))) for x in across)
        return np.median([number("is # times", found) for found in words])

    assert length(lambda x: 0.7 * np.sin(0.8 * x)) > 1.5 and length(lambda x: -2.8) > 1.5
    assert length(lambda x: 1.5 if x < 0 else -1.5) < 1.25
    assert "is 1.0 times" in said("Adaptive neighbours", metric="Euclidean")


def test_the_size_of_the_noise_moves_euclidean_and_not_mahalanobis():
    small, large = (view("Noise dimensions", size=size) for size in (0.5, 4))
    assert number("Euclidean #", large.outcome) > 2 * number("Euclidean #", small.outcome)
    mahalanobis, euclidean = -2, -5  # among the figure's layers
    assert small.figure.layers[mahalanobis] == large.figure.layers[mahalanobis]
    assert small.figure.layers[euclidean] != large.figure.layers[euclidean]


def test_nca_parts_the_classes():
    errors = [number("misreads #", said("Learn the distance", step=step)) for step in (0, 60)]
    assert errors[1] < 0.6 * errors[0]


def recalls(**settings):
    rows = re.findall("<tr.*?</tr>", view("A rare class", **settings).more)[1:]
    cells = (re.findall("<td>(.*?)%?</td>", row) for row in rows)
    return {name: (k, int(rare), int(rest)) for name, k, rare, rest in cells}


def test_thinning_finds_the_most_of_a_rare_class_and_the_rest_pay():
    found = recalls()
    assert max(found, key=lambda name: found[name][1]) == "Thinning"
    assert found["Thinning"][2] < found["None"][2] - 15
    assert recalls(size=1)["Thinning"][0] == "4: all that are left"
    assert "thinned out" in view("A rare class", remedy="Thinning").figure.legend


@pytest.mark.parametrize("data", ["Points", "Real digits"])
def test_k_or_editing_each_mends_wrong_labels(data, either_data):
    one, nine = (said("Wrong labels", data=data, k=k) for k in (1, 9))
    plain = number("#% as", one)
    assert max(number("#% as", nine), number("#% once", one)) < 0.6 * plain
    legend = view("Wrong labels", editing="On").figure.legend
    assert {"dropped by editing", "wrong label or outlier"} <= set(legend)


def test_more_noise_needs_more_neighbours():
    def best(noise):
        words = {k: said("Fitting a curve", k=k, noise=noise) for k in range(1, 20)}
        return min(words, key=lambda k: number("by #", words[k]))

    assert best(0.2) < best(1)


def test_each_label_has_its_own_vote():
    places = [place(0, 0), place(-2.5, 0), place(3.8, -2.8)]
    answers = [re.findall(r"so (\w+)", said("Several labels at once", query=at)) for at in places]
    assert answers == [["yes", "yes"], ["yes", "no"], ["no", "no"]]


def test_eight_times_the_points_hardly_raise_the_trees_visits():
    few, many = (number("average is #", said("A KD tree", n=n)) for n in (128, 1024))
    assert many < 1.3 * few and "search radius" in view("A KD tree").figure.legend


def test_sixteen_times_the_points_buy_four_dimensions(either_data):
    few, many = (said("Many dimensions", n=n) for n in (128, 2048))
    assert number("from #", many) - number("from #", few) == 4 and number("visits #%", few) > 95


def test_condensing_keeps_odd_digits_and_costs_errors(either_data):
    digits, words = real_digits(), said("Condensing", data="Real digits")
    assert number(": # of", words) < number("# after", words)
    is_misread = KNNClassifier(3).fit(digits.X, digits.y).predict(None) != digits.y
    assert is_misread[cost.condensed(digits)[0]].mean() > 2 * is_misread.mean()
