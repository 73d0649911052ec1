"""The Learn page: six lessons, each a picture to change and a thing to try."""

import streamlit as st

from knn_ui.layout import header
from knn_ui.lessons import LESSONS

header("Learn")
lesson = st.pills(
    "Lesson",
    LESSONS,
    default=next(iter(LESSONS)),
    required=True,
    key="lesson",
    bind="query-params",
    label_visibility="collapsed",
)
parts = {part.title: part for part in LESSONS[lesson]}
title = next(iter(parts))
if len(parts) > 1:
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
    st.write(f"{part.words}  \n**Try this:** {part.to_try}")
picture, controls = st.columns([3, 2], gap="medium")
with controls:
    part.show(picture)
