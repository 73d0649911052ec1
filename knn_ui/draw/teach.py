"""The panel for teaching. The browser owns the examples: see assets/draw/taught.js."""

import streamlit as st

from knn_core import InputError, limits
from knn_core.digits.taught import import_zip
from knn_ui.colours import DIGIT_COLOURS
from knn_ui.components import component
from knn_ui.layout import problem


def teach_panel() -> None:
    examples, upload = st.container(), None
    if file := st.file_uploader("Import a zip of examples", key="taught_zip"):
        try:
            if st.session_state.get("imported", {}).get("id") != file.file_id:
                entries = import_zip(file.getvalue(), file.name)
                st.session_state.imported = {"id": file.file_id, "entries": entries}
            upload = st.session_state.imported
        except InputError as error:
            problem(error)
    with examples:
        settings = {"colours": DIGIT_COLOURS, "most": limits.TAUGHT, "upload": upload}
        component("draw/teach.js", "teach_panel", settings)
