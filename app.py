"""The Draw page: draw a digit, and see the neighbours that vote on it."""

import streamlit as st

from knn_core import InputError
from knn_core.digits.presets import Method
from knn_core.digits.reader import DEFAULT_K, Reader
from knn_ui.draw.answers import answers_html, invitation
from knn_ui.draw.pad import pad
from knn_ui.draw.teach import taught_digits, teach_panel
from knn_ui.draw.uploads import Reading, read_uploads, upload_box
from knn_ui.draw.why import pick_digit, why_panel
from knn_ui.layout import header, problem
from knn_ui.library import MAX_K, library
from knn_ui.method_controls import current_method, describe, preset_control, vote_controls

header("Draw")
with st.container(horizontal=True, gap="medium", key="stage"):
    left, right = st.container(width="content"), st.container(key="result")
with left:
    strokes = pad()
    taught = taught_digits()

shelf = library().shelf
method = current_method("draw_")
k = st.session_state.setdefault("draw_k", DEFAULT_K)
if method.preset == "textbook":
    k = min(k, len(shelf.training))
reader = Reader(shelf, method, k, taught)
unusual = describe(method) if method != Method() else ""

with right:
    readings: list[Reading] = read_uploads(reader)
    if not readings:
        source = "A synthetic example" if st.session_state.get("showing") == "example" else ""
        try:
            readings = [(source, reader.read_strokes(strokes))]
        except InputError as error:
            readings = [(source, str(error))]
    answers = []
    for source, result in readings:
        if isinstance(result, str):
            problem(result)
        elif result:
            st.html(answers_html(result, " · ".join(filter(None, [source, unusual]))))
            answers += result
        elif strokes:
            st.html(invitation("That is only a dot", "Keep going: draw a whole digit."))
        else:
            voters = f"Its {k} nearest neighbours" if k > 1 else "Its nearest neighbour"
            how = f", under {unusual}" if unusual else ""
            st.html(invitation("Draw a digit", f"{voters} will vote on it{how}."))
    if library().source_problem:
        problem(f"Using the built-in digits alone. {library().source_problem}")

why_column, settings_column = st.columns([3, 2])
with why_column:
    with st.expander("Why this answer?", key="why", on_change="rerun") as why:
        if why.open:
            why_panel(pick_digit(answers, "why_digit"), method.preset)
    with st.expander("Wrong? Teach it", key="teach", on_change="rerun") as teach:
        if teach.open:
            teach_panel(pick_digit(answers, "teach_digit"), taught)

with settings_column:
    with st.expander("Read a picture"):
        upload_box()
    with st.expander("Settings"):
        preset_control("draw_", persist_state="session")
        st.slider("k, the number of voters", 1, MAX_K, key="draw_k", persist_state="session")
        vote_controls("draw_", persist_state="session")
