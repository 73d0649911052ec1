"""The choice of a table's label and features."""

from typing import NamedTuple

import streamlit as st

from knn_core.data.table import Table
from knn_ui.address import all_asked, asked, keep_in_address

LABEL_HELP = "The column to predict. The guess is one that holds a few classes, not measurements."
CONTROL_WIDTH = 163  # pixels; two fit side by side on a phone


class Columns(NamedTuple):
    table: Table
    label: str | None
    features: tuple[str, ...]


def column_controls(table: Table) -> Columns:
    """Each table has controls of its own, as another's choices would mean nothing here."""
    names = list(table.cells)
    start = asked("label", names, table.guessed_label)
    index = names.index(start) if start else None
    label = st.selectbox(
        "Label", names, index, help=LABEL_HELP, key=f"label_of_{id(table)}", width=CONTROL_WIDTH
    )
    others, usual = [name for name in names if name != label], table.usual_features(label)
    with st.popover("Choose features"):
        start_features = all_asked("feature", others) or usual
        key = f"features_of_{id(table)}_{names.index(label) if label else None}"
        chosen = st.multiselect("Features", others, start_features, key=key)
    features = [name for name in others if name in chosen]
    st.session_state.update(label=label, feature=features)
    keep_in_address("columns", {"label": table.guessed_label, "feature": usual})
    return Columns(table, label, tuple(features))
