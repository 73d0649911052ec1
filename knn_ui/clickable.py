"""HTML that reports clicks: on an element with data-value, or on a plane of points."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from knn_ui.layout import asset


def component(name: str) -> Any:
    """The script assets/NAME.js as a Streamlit component. Registering it again changes nothing."""
    return st.components.v2.component(name, js=asset(f"{name}.js"), isolate_styles=False)


def clickable(html: str, key: str, on_click: Callable[[Any], None]) -> None:
    """`on_click` gets the element's data-value, or [x, y] in the units of an <svg data-plane>."""

    def clicked() -> None:
        if (value := st.session_state[key].get("click")) is not None:
            on_click(value)

    component("clickable")(data={"html": html}, key=key, on_click_change=clicked)
