"""A feature in large units drowns the others, until each is put on one scale."""

import numpy as np

from knn_core import KNNClassifier
from knn_core.common import Array
from knn_core.data.digit_set import DataSet
from knn_core.data.sources import PENGUINS_CREDIT
from knn_core.data.table import Rows
from knn_core.digits.presets import Method
from knn_core.evaluation.experiment import Experiment
from knn_core.methods.scaling import fit_scaling
from knn_ui.caches import SharedCache, remember
from knn_ui.lessons.chart import Axis, Chart
from knn_ui.lessons.controls import Choice, Query
from knn_ui.lessons.data import regions, voters_of
from knn_ui.lessons.part import Part, Question, View
from knn_ui.library import penguins

K, FOLDS = 5, 10
SCALES = {"None": "none", "Standard": "standard", "Min–max": "minmax"}
BILL = Axis("Bill length, mm", range(30, 61, 10))
MASS = Axis("Body mass, g", range(2500, 6501, 1000))


@remember
def experiment() -> Experiment[Rows]:
    data: DataSet[Rows] = penguins().data_set("species", ["bill_length_mm", "body_mass_g"])
    return Experiment(data, K, SharedCache())


def scaled_penguins(scaling: str, query: Array) -> View:
    birds, scale = experiment(), SCALES[scaling]
    X, y, chart = birds.data.train.rows, birds.train_codes, Chart(BILL, MASS)
    scaled, at = fit_scaling(X, scale), chart.at(query)
    model = KNNClassifier(K).fit(scaled(X), y)
    low, high = (tuple(scaled(corner).tolist()) for corner in np.array(chart.corners))
    chart.shade(regions(scaled(X), y, (low, high), n_neighbors=K))
    chart.points(X, y, birds.classes.tolist(), size=0.7)
    chart.query(at, X[voters_of(model, scaled(at))])
    error = birds.wrong(Method("textbook", scale=scale), "validation", FOLDS)[:, K - 1].mean()
    answer = birds.classes[model.predict([scaled(at)])[0]]
    credit = f'<p class="note">{PENGUINS_CREDIT}</p>'
    return View(chart, f"The query is read as {answer}. Validation error is {error:.0%}.", credit)


SCALING = Part(
    "Distance",
    "Scale your features",
    "These penguins differ by hundreds of grams, but by only a few millimetres, and a distance "
    "adds up the bare numbers. Standard scaling divides each feature by its standard deviation, "
    "and min–max by its range. Then both have a say.",
    "With no scaling, drag the query from side to side: its voters lie in a flat band, as if bills "
    "did not matter. Then scale.",
    scaled_penguins,
    [Choice("scaling", "Scaling", list(SCALES)), Query((0.8, 0.42))],
    Question(
        "Put grams and millimetres on one scale. What happens to the error?",
        ["Nothing", "A little less", "Under half"],
        "Under half",
        "Mass alone cannot tell a Chinstrap from an Adelie, but the bill can.",
        {"scaling": "Standard"},
    ),
)
