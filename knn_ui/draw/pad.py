"""The drawing pad. The drawing lives in the session, so it survives a visit to another page."""

from typing import Any

import numpy as np
import streamlit as st

from knn_core.common import Array
from knn_core.digits.html import INK
from knn_core.digits.styles import STYLES
from knn_core.digits.synthetic import write
from knn_ui.clickable import component

SIZE = 300  # fits a 375 px phone
PEN = 12

Paths = list[dict[str, Any]]  # as the canvas stores them: Fabric.js objects


def pad() -> list[Array]:
    """Show the pad and its buttons; return the strokes on it."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    state = st.session_state
    if "canvas" not in state:  # a new canvas starts from the saved drawing
        _load(state.get("drawing", []))
    with st.container(key="pad", width=SIZE):
        st_canvas(
            stroke_width=PEN,
            stroke_color=INK,
            height=SIZE,
            width=SIZE,
            initial_drawing=state.loaded,
            key="canvas",
            on_change=_drawn,
        )
    with st.container(horizontal=True, width=SIZE, gap="xsmall"):
        st.button("Undo", on_click=_undo)
        st.button("Clear", on_click=replace_drawing, args=([],))
        st.button("Try an example", on_click=_example, width="stretch")
    with st.container(key="unseen-pad"):
        component("pad")(key="pad-script")
    return [_points(path["path"]) for path in state.drawing if path.get("path")]


def _drawn() -> None:
    paths = st.session_state.canvas["drawing"]["raw"]["objects"]
    if len(paths) != len(st.session_state.drawing):
        st.session_state.update(showing="drawing", replaced=[])
    st.session_state.drawing = paths


def _load(paths: Paths) -> None:
    """The canvas reloads whenever its initial drawing changes; the count makes sure it does."""
    count = st.session_state.get("loaded", {}).get("count", 0) + 1
    st.session_state.drawing, st.session_state.loaded = paths, {"objects": paths, "count": count}


def replace_drawing(paths: Paths, showing: str = "drawing") -> None:
    """Until the next stroke, Undo brings back the visitor's own drawing."""
    state = st.session_state
    state.replaced, state.showing = state.get("replaced") or state.drawing, showing
    _load(paths)


def _undo() -> None:
    state = st.session_state
    _load(state.get("replaced") or state.drawing[:-1])
    state.replaced, state.showing = [], "drawing"


def _example() -> None:
    rng = np.random.default_rng()
    strokes = write(rng.choice(list(STYLES)), rng)
    scale = 0.36 * SIZE / np.abs(np.concatenate(strokes)).max()
    replace_drawing([to_path(stroke * scale + SIZE / 2) for stroke in strokes], showing="example")


def to_path(stroke: Array) -> dict[str, Any]:
    first, *rest = stroke.round(1).tolist()
    return {
        "type": "Path",
        "path": [["M", *first], *(["L", *point] for point in rest)],
        "fill": None,
        "stroke": INK,
        "strokeWidth": PEN,
        "strokeLineCap": "round",
        "strokeLineJoin": "round",
    }


def _points(commands: list[list[Any]]) -> Array:
    """The pointer's positions: the canvas stores each as the first point of a path command."""
    return np.array([command[1:3] for command in commands], dtype=float).clip(-SIZE, 2 * SIZE)
