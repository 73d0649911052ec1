"""kNN beside three other classifiers. scripts/compare_models.py records the figures."""

import json
from pathlib import Path
from typing import Any

from knn_core.data.builtin import builtin_set
from knn_ui.caches import remember
from knn_ui.colours import COLOURS
from knn_ui.escaping import text
from knn_ui.lessons.controls import Choice
from knn_ui.lessons.digit_as_point import PRESETS
from knn_ui.lessons.figure import GREY, WIDTH, Figure
from knn_ui.lessons.part import Part, Question, View

RECORD = Path(__file__).with_name("compared_models.json")
MEASURES = {  # the name in the record, what it is, and how to write it
    "Training": ("training", "Time to train", "{:.2g} s"),
    "Errors": ("errors", "Errors on the test digits", "{}"),
    "Answering": ("answering", "Time to answer all the test digits", "{:.2g} s"),
    "Size": ("megabytes", "Size of the model", "{:.2g} MB"),
}
BAR_LEFT, BAR_WIDTH, BAR_HEIGHT, BAR_STEP = 215, 440, 80, 125  # pixels
ADVICE = {
    "Use it when": "you want a baseline in minutes, answers that show their evidence, or new "
    "examples that count at once; and when a good distance is at hand.",
    "Think twice when": "many features are irrelevant, the data is too large to keep and search, "
    "classes are very unequal, or you must predict beyond the range of the data.",
}


@remember
def record() -> dict[str, Any]:
    return json.loads(RECORD.read_text())


def compared(measure: str, features: str) -> View:
    (key, title, form), results = MEASURES[measure], record()["results"]
    longest = max(found[key] for models in results.values() for found in models.values())
    values = {name: found[key] for name, found in results[PRESETS[features]].items()}
    figure = Figure()
    figure.words(WIDTH / 2, 30, f"{title}, as recorded")
    for number, (name, value) in enumerate(values.items()):
        top, length = 90 + number * BAR_STEP, max(1, BAR_WIDTH * value / longest)
        colour = COLOURS[0] if name == "kNN" else GREY
        figure.rectangle((BAR_LEFT, top, length, BAR_HEIGHT), f'fill="{colour}"')
        figure.words(BAR_LEFT - 12, top + BAR_HEIGHT / 2, name, "end")
        figure.words(BAR_LEFT + length + 12, top + BAR_HEIGHT / 2, form.format(value), "start")
    figure.swatch(f"kNN on {features.lower()}", COLOURS[0])
    figure.swatch("others, on the same features", GREY)
    data, ranked = builtin_set(), sorted(values, key=values.__getitem__)
    method = (
        "These figures are recorded, not live: scripts/compare_models.py measured them with "
        f"{record()['machine']}, on {len(data.train):,} training and {len(data.test):,} test "
        "digits of the built-in set. The SVM has an RBF kernel, and the linear model is logistic "
        "regression. Validation chose each one's setting."
    )
    advice = "".join(f"<p><b>{start}</b> {words}</p>" for start, words in ADVICE.items())
    more = f'{advice}<p class="note">{text(method)}</p>'
    return View(figure, f"{title}, lowest first: {', '.join(ranked)}.", more)


WHEN_TO_USE = Part(
    "Cost",
    "When to use it",
    "kNN is seldom the very best classifier, and seldom far behind. Other methods train longer, "
    "and some of them then answer sooner, from a smaller model.",
    "Under Errors, change the features. Which gains kNN more: better features, or a change to SVM?",
    compared,
    [Choice("measure", "Compare", list(MEASURES)), Choice("features", "Features", list(PRESETS))],
    Question(
        "On these raw pixels, which makes the fewest errors?",
        ["kNN", "SVM", "Naive Bayes", "Linear"],
        "SVM",
        "kNN comes second, ahead of two models that were trained.",
        {"measure": "Errors"},
    ),
)
