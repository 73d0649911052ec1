"""The Evaluate page: error against k, then the mistakes behind it."""

import streamlit as st

from knn_core import InputError
from knn_core.evaluation.curve import error_curve
from knn_ui.evaluate.data_choice import OWN, chosen_experiment
from knn_ui.evaluate.mistakes import inspect
from knn_ui.evaluate.overview import brief_html, error_chart, score_cards
from knn_ui.evaluate.settings import settings_panel
from knn_ui.layout import header, note, problem, progress_bar, text
from knn_ui.method_controls import SAME_RANKING, describe
from knn_ui.process import yield_to_drawers

yield_to_drawers()
header("Evaluate")
results, controls = st.columns([3, 1], gap="medium")
with controls, st.container(border=True):
    brief = st.container(key="brief")  # on a phone, the results are out of view from here
    settings = settings_panel()

with results:
    with st.container():
        curves, training = {}, {}
        try:
            experiment = chosen_experiment(settings.data)
            data = experiment.data
            st.html(f'<h3 class="title">Errors on {text(data.name)}</h3>')
            for method in settings.methods:
                with progress_bar(f"Finding neighbours: {describe(method)}") as progress:
                    curve = error_curve(
                        experiment, method, settings.folds, settings.k_range, progress
                    )
                    curves[method] = curve
                    if settings.training_curve:
                        wrong = experiment.wrong(method, "training", progress=progress)
                        training[method] = wrong[:, curve.ks - 1].mean(axis=0)
        except InputError as error:
            problem(error)
            st.stop()

    score_cards(curves)
    brief.html(brief_html(curves, settings.current))
    error_chart(curves, training, settings.validation)

spread = "standard deviation over the folds" if settings.folds else "standard error"
note(
    f"{settings.validation} validation on the {len(data.train):,} training digits chooses k "
    f"(ringed; the band is ± one {spread}), and the test digits only report."
)
with st.expander("Notes on the data and the choice of k", expanded=settings.data == OWN):
    note(f"{data.note} {experiment.repeats:,} of the test digits also occur in training.")
    for method, curve in curves.items():
        note(f"{describe(method)}: {curve.verdict()}")
    note(SAME_RANKING)
    if any(method.preset == "best" and method.metric != "euclidean" for method in curves):
        note("Shapes may bend only under Euclidean distance; others compare them rigidly.")
    if any(method.metric == "nca" for method in curves):
        note("nca is learned on the training digits alone, and again without each fold.")

st.subheader("The mistakes", anchor=False)
inspect(experiment, curves)
