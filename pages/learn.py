"""The Learn page. The browser holds the part and its settings; Python draws each view."""

import streamlit as st

from knn_ui.components import component
from knn_ui.layout import header
from knn_ui.lessons.course import contents, reply


@st.fragment
def answer_requests() -> None:
    """A fragment, so that following a drag reruns nothing else."""
    request = st.session_state.get("view", {}).get("request")
    answer = reply(request) if request else {}
    component("learn/requests.js", "view", answer, on_request_change=lambda: None)


header("Learn")
component("learn/course.js", "course", {"contents": contents()})
with st.container(key="unseen-requests"):
    answer_requests()
