"""The frame of every page, and the ways to put text and progress into one.

The pages share a header of links. Beside a pages/ folder, `st.navigation` would break a deep link
to a cold server.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from knn_core.jobs import Progress
from knn_ui.address import enter_page
from knn_ui.asset_files import asset
from knn_ui.components import component
from knn_ui.escaping import text
from knn_ui.join import join_button
from knn_ui.process import send_without_delay

PAGES = {"Draw": "app.py", "Evaluate": "pages/evaluate.py", "Learn": "pages/learn.py"}
QUICK, UPDATE_EVERY = 0.3, 0.1  # seconds; quicker work shows no progress bar
STYLE_SHEETS = (
    "results.css",
    "style.css",
    "draw/style.css",
    "handwriting/style.css",
    "learn/style.css",
)


def header(page: str) -> None:
    send_without_delay()
    st.set_page_config(f"{page} · knn-digits", page_icon=asset("icon.svg"), layout="wide")
    st.html(f"<style>{''.join(map(asset, STYLE_SHEETS))}</style>")
    views = enter_page(page)
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.html('<span class="brand">knn-digits</span>', width="content")
        for label, script in PAGES.items():
            shown = f"**{label}**" if label == page else label
            st.page_link(script, label=shown, query_params=views.get(label))
        join_button()
    with st.container(key="unseen-reconnect"):
        component("reconnect.js", "reconnect", on_reconnected_change=lambda: None)


def note(words: str) -> None:
    """A quiet line. It is never read as Markdown, so it may hold users' text."""
    st.html(f'<p class="note">{text(words)}</p>')


def problem(words: object) -> None:
    st.html(problem_html(words))


def problem_html(words: object) -> str:
    return f'<p class="problem" role="alert">{text(words)}</p>'


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears only if the work takes a while."""
    slot, due, is_shown = st.empty(), time.monotonic() + QUICK, False

    def show(done: float) -> None:
        nonlocal due, is_shown
        if time.monotonic() >= due:
            due, is_shown = time.monotonic() + UPDATE_EVERY, True
            slot.progress(min(done, 1.0), label)

    try:
        yield show
    finally:
        if is_shown:
            slot.empty()
