"""The Learn page: six lessons, each a picture to change and a thing to try."""

import streamlit as st

from knn_ui.layout import header
from knn_ui.lessons import LESSONS

header("Learn")
with st.container(horizontal=True, vertical_alignment="center", key="contents"):
    lesson = st.pills(
        "Lesson",
        LESSONS,
        default=next(iter(LESSONS)),
        required=True,
        wrap=True,
        key="lesson",
        bind="query-params",
        label_visibility="collapsed",
        on_change=lambda: st.session_state.update(part=LESSONS[st.session_state.lesson][0].title),
    )
    parts = {part.title: part for part in LESSONS[lesson]}
    title = st.radio(
        "Part",
        parts,
        key="part",
        bind="query-params",
        horizontal=True,
        label_visibility="collapsed",
    )
part = parts[title]

with st.container(key="words"):
    st.write(f"{part.words} **Try this:** {part.to_try}")
picture, controls = st.columns([3, 2], gap="medium")
with controls, st.container(gap="xsmall"):
    part.show(picture)
