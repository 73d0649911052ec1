"""The Draw page: draw a digit, and see the neighbours that vote on it."""

import streamlit as st

from knn_core import InputError
from knn_core.data.bitmap_text import format_bitmap
from knn_core.digits.presets import Method
from knn_core.digits.reader import DEFAULT_K, Reader
from knn_ui.draw.answers import answers_html, invitation, steps_html
from knn_ui.draw.pad import pad
from knn_ui.draw.teach import taught_digits, teach_panel
from knn_ui.draw.uploads import Reading, read_uploads, upload_box
from knn_ui.layout import header, note, problem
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
            unusual = describe(method) if method != Method() else ""
            st.html(answers_html(result, " · ".join(filter(None, [source, unusual]))))
            answers += result
        elif strokes:
            st.html(invitation("That is only a dot", "Keep going: draw a whole digit."))
        else:
            st.html(invitation("Draw a digit", "Its nearest neighbours will vote on what it is."))
    if library().source_problem:
        problem(f"Using the built-in digits alone. {library().source_problem}")

why_column, settings_column = st.columns([3, 2])
with why_column:
    why = st.expander("Why this answer?", key="why", on_change="rerun")
    teach = st.expander("Wrong? Teach it", key="teach", on_change="rerun")
    answer = answers[0] if answers else None
    if len(answers) > 1 and (why.open or teach.open):
        places = range(1, len(answers) + 1)
        with why if why.open else teach:
            answer = answers[st.selectbox("Which digit?", places) - 1]
if why.open:
    with why:
        if answer:
            st.html(steps_html(answer, method.preset))
            bitmap = format_bitmap(answer.bitmap)
            name = f"{answer.label}_0.txt" if answer.label.isalnum() else "bitmap.txt"
            st.download_button("Download the bitmap", bitmap, name, on_click="ignore")
        else:
            note("Draw a digit to see each step from ink to answer.")
if teach.open:
    with teach:
        teach_panel(answer)

with settings_column:
    with st.expander("Read a picture"):
        upload_box()
    with st.expander("Settings"):
        preset_control("draw_", persist_state="session")
        st.slider("k, the number of voters", 1, MAX_K, key="draw_k", persist_state="session")
        vote_controls("draw_", persist_state="session")
