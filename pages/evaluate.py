"""The Evaluate page: error against k, then the mistakes behind it."""

import streamlit as st

from knn_core import InputError
from knn_core.data.table import TableSet
from knn_ui.escaping import text
from knn_ui.evaluate.data_choice import OWN, chosen_experiment
from knn_ui.evaluate.mistakes import inspect
from knn_ui.evaluate.settings import settings_panel
from knn_ui.evaluate.writers import writers_tables
from knn_ui.layout import header, note, problem, progress_bar
from knn_ui.library import library
from knn_ui.process import yield_to_drawers
from knn_ui.results.chart import error_chart
from knn_ui.results.scores import Scores, about_columns

yield_to_drawers()
header("Evaluate")
results, controls = st.columns([3, 1], gap="medium")
data_row = results.container(horizontal=True, vertical_alignment="bottom")
with controls, st.container(border=True):
    brief = st.container(key="brief")  # on a phone, the results are out of view from here
    settings = settings_panel(data_row)

with results:
    with st.container():
        try:
            experiment = chosen_experiment(settings.data, settings.columns)
            data, standard = experiment.data, library().standard
            st.html(f'<h3 class="title">Errors on {text(data.name)}</h3>')
            if isinstance(data, TableSet):
                note(about_columns(data))
            with progress_bar("Finding neighbours") as progress:
                how = settings.methods, settings.folds, settings.k_range, progress
                scores = Scores.of(experiment, *how, settings.training_curve)
                is_tested_alone = data.train is standard.data.train and experiment is not standard
                beside = Scores.of(standard, *how) if is_tested_alone else None
        except InputError as error:
            problem(error)
            st.stop()

    st.html(scores.cards_html(beside))
    with st.container():
        writers_tables(scores, settings.current)
    brief.html(scores.summary_html(settings.current))
    st.altair_chart(error_chart(scores), width="stretch", height=430)
    note(scores.caption())

with st.expander("Notes on the data and the choice of k", expanded=settings.data == OWN):
    for words in scores.notes():
        note(words)

st.subheader("The mistakes", anchor=False)
inspect(scores, settings)
