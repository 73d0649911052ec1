"""The Draw page's settings. The address holds them."""

import streamlit as st

from knn_core.digits.presets import Method
from knn_core.digits.reader import DEFAULT_K, Reader
from knn_core.digits.shelf import Shelf
from knn_core.methods.metrics import METRICS
from knn_ui.address import asked, keep_in_address
from knn_ui.layout import note
from knn_ui.library import MAX_K
from knn_ui.method_controls import USUAL, current_method, preset_control, set_method, vote_controls

PREFIX = "draw_"  # Evaluate has settings of the same names
K = f"{PREFIX}k"


def main_settings(shelf: Shelf) -> None:
    start = asked(K, range(1, MAX_K + 1), DEFAULT_K)
    st.slider("k, the number of voters", 1, MAX_K, start, key=K, persist_state="session")
    keep_in_address("k", {K: DEFAULT_K})
    preset_control(PREFIX, persist_state="session")
    shapes, pixels = (len(shelf.digits(preset)) for preset in ("best", "textbook"))
    note(f"The stored digits differ too: {shapes:,} for shapes, and {pixels:,} for raw pixels.")


def more_settings() -> None:
    vote_controls(PREFIX, [USUAL, *METRICS], persist_state="session")
    note("The usual distance is nca for shapes, and Euclidean for raw pixels.")


def chosen_reader(shelf: Shelf) -> Reader:
    method = current_method(PREFIX)
    k = min(st.session_state[K], len(shelf.digits(method.preset)))
    return Reader(shelf, method, k)


def open_draw_with(method: Method, k: int) -> None:
    set_method(method, PREFIX)
    st.session_state[K] = k
    st.switch_page("app.py")
