"""The Draw page: draw a digit, and see it land among the neighbours that vote on it."""

import streamlit as st

from knn_ui.components import component
from knn_ui.draw.digit_map import map_panel
from knn_ui.draw.fragments import begin_page, end_page
from knn_ui.draw.pad import pad
from knn_ui.draw.reply import answer_panel
from knn_ui.draw.settings import chosen_reader, main_settings, more_settings
from knn_ui.draw.teach import teach_panel
from knn_ui.draw.uploads import upload_box
from knn_ui.layout import header, problem
from knn_ui.library import library

header("Draw")
begin_page()
with st.container(key="stage"):  # the style sheet arranges its four areas
    with st.container(key="pad-area"):
        pad()
    answer_area, map_area = st.container(key="answer-area"), st.container(key="map-area")
    shelf = library().shelf
    with st.container(key="settings-area"):
        main_settings(shelf)

left, right = st.columns([3, 2])
with left:
    with st.expander("Wrong? Teach it", key="teach"):
        teach_panel()
    with st.expander("Why this answer?", key="why", on_change="rerun") as why:
        component("draw/why.js", "why_panel", {"isOpen": why.open})
with right:
    with st.expander("Read a picture", key="upload"):
        upload_box()
    with st.expander("More settings"):
        more_settings()
if library().source_problem:
    problem(f"Using the built-in digits alone. {library().source_problem}")

with answer_area:
    answer_panel(chosen_reader(shelf))
with map_area:
    map_panel(shelf)
    component("draw/sheet.js", "sheet")
end_page()
