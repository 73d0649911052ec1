"""A class's errors by writer."""

import streamlit as st

from knn_core.digits.presets import Method
from knn_ui.layout import progress_bar
from knn_ui.results.outcome import Outcome
from knn_ui.results.scores import Scores


def writers_tables(scores: Scores, methods: list[Method]) -> None:
    """One for each method, at its chosen k. Nothing unless there are several writers."""
    tables = []
    for method in methods:
        outcome = Outcome(scores.experiment, method, scores.curves[method].chosen_k)
        with progress_bar("Storing the other writers' digits") as progress:
            tables.append(outcome.writers_html(progress))
    if any(tables):
        st.html(f'<div class="side-by-side">{"".join(tables)}</div>')
