"""An evaluation as one HTML file, which needs no script and no other file."""

from typing import Any

from knn_core.data.table import TableSet
from knn_core.evaluation.regions import telling_pair
from knn_ui.asset_files import asset
from knn_ui.escaping import text
from knn_ui.method_names import describe
from knn_ui.results.chart import error_chart
from knn_ui.results.outcome import Outcome
from knn_ui.results.regions import regions_chart
from knn_ui.results.scores import Scores, about_columns
from knn_ui.tables import to_html

CHART_SIZE = {"width": 760, "height": 360}
MOST_NEIGHBORS = 300  # are shown in all; later mistakes are listed without theirs


def report_html(scores: Scores, outcome: Outcome, pair: list[int] | None = None) -> str:
    """`pair` has the two features on which to draw a table's regions."""
    data, title = scores.experiment.data, f"Errors on {text(scores.experiment.data.name)}"
    parts = [f"<h1>{title}</h1>", scores.cards_html()]
    parts += [_figure(error_chart(scores), scores.caption())]
    parts += ["<h2>Data and settings</h2>", _facts(scores), *map(_paragraph, scores.notes())]
    parts += [f"<h2>{text(outcome.title)}</h2>", outcome.writers_html(), outcome.matrix_html()]
    if isinstance(data, TableSet) and len(data.features) > 1:
        pair = pair or telling_pair(scores.experiment)
        parts += [_figure(*regions_chart(outcome, data.features, pair))]
    parts += _mistakes(outcome)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} · knn-digits</title>"
        f"<style>{asset('results.css')}{asset('report.css')}</style>{''.join(parts)}</html>"
    )


def _facts(scores: Scores) -> str:
    data, ks = scores.experiment.data, next(iter(scores.curves.values())).ks
    sizes = f"{len(data.train):,} training and {len(data.test):,} test {data.test.NOUN}s"
    words = [f"{sizes}. k from {ks[0]} to {ks[-1]}. {scores.validation} validation."]
    if isinstance(data, TableSet):
        words += [about_columns(data), f"The features are {', '.join(data.features)}."]
    lines = [["Curve", "Distance", "Weights", "Class weights", "Chosen k"]]
    for method, curve in scores.curves.items():
        how = method.metric, method.weights, method.class_weight or "none"
        lines.append([describe(method), *how, str(curve.chosen_k)])
    return "".join(map(_paragraph, words)) + to_html(lines)


def _mistakes(outcome: Outcome) -> list[str]:
    if not len(outcome.mistakes):
        return []
    count = MOST_NEIGHBORS // outcome.k
    parts = ["<h2>Each mistake, then its neighbours</h2>"]
    parts += map(outcome.mistake_html, outcome.mistakes[:count])
    if rest := outcome.predictions(outcome.mistakes[count:]):
        lines = [[mistake["file"], mistake["truth"], mistake["prediction"]] for mistake in rest]
        parts += ["<h2>The other mistakes</h2>", to_html([["Name", "Truth", "Answer"], *lines])]
    return parts


def _figure(chart: Any, caption: str) -> str:
    from vl_convert import vegalite_to_svg  # slow to import, and seldom needed

    drawing = vegalite_to_svg(chart.properties(**CHART_SIZE).to_dict())
    return f"<figure>{drawing}<figcaption>{text(caption)}</figcaption></figure>"


def _paragraph(words: str) -> str:
    return f"<p>{text(words)}</p>"
