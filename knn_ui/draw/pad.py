"""The drawing pad. Its strokes belong to the browser: see assets/draw/drawing.js."""

from functools import cache

import numpy as np
import streamlit as st

from knn_core.digits.html import INK
from knn_core.digits.styles import STYLES
from knn_core.digits.synthetic import write
from knn_ui.components import component
from knn_ui.draw.fragments import fragment

SIZE = 300  # fits a 375 px phone
PEN = 12
EXAMPLES_EACH = 3
EXAMPLE_REACH = 0.36  # of the pad, from its middle


@fragment
def pad() -> None:
    """A fragment, because the canvas reports each reset, and that need not rerun the page."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    with st.container(key="pad", width=SIZE):
        st_canvas(
            stroke_width=PEN,
            stroke_color=INK,
            height=SIZE,
            width=SIZE,
            update_streamlit=False,
            key="canvas",
        )
    component("draw/pad.js", "pad_buttons", {"examples": _examples()})


@cache
def _examples() -> list[list[list[list[int]]]]:
    """Synthetic digits, each a list of strokes in the pad's pixels."""
    rng, examples = np.random.default_rng(), []
    for label in [*STYLES] * EXAMPLES_EACH:
        strokes = [np.vstack([stroke[:-1:2], stroke[-1:]]) for stroke in write(label, rng)]
        scale = EXAMPLE_REACH * SIZE / np.abs(np.concatenate(strokes)).max()
        examples.append([(stroke * scale + SIZE / 2).astype(int).tolist() for stroke in strokes])
    return examples
