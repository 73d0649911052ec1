"""The controls for a `Method`, the same on the Draw and Evaluate pages."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.shelf import usual_metric
from knn_core.methods.metrics import METRICS
from knn_core.vote import WEIGHTS
from knn_ui.address import asked, asked_index, keep_in_address
from knn_ui.method_names import PRESET_LABELS, SAME_RANKING

USUAL = "usual"  # as a distance on the Draw page: whichever suits the preset
PRESET_HELP = (
    "**Shapes** (`best` on the command line) straightens the digit and compares its edges. "
    "**Raw pixels** (`textbook`) compares the 1,024 bits as they are."
)
METRIC_HELP = f"**nca** is a distance that is learned from labelled digits. {SAME_RANKING}"

Lifetime = Literal["session"] | None


def preset_control(prefix: str = "", persist_state: Lifetime = None) -> None:
    st.radio(
        "Compare",
        PRESETS,
        asked_index(f"{prefix}preset", PRESETS),
        format_func=PRESET_LABELS.__getitem__,
        key=f"{prefix}preset",
        horizontal=True,
        help=PRESET_HELP,
        persist_state=persist_state,
    )
    keep_in_address("preset", {f"{prefix}preset": PRESETS[0]})


def vote_controls(
    prefix: str = "", metrics: Sequence[str] = METRICS, persist_state: Lifetime = None
) -> None:
    metric, weights, balanced = (prefix + name for name in ("metric", "weights", "balanced"))
    start = asked_index(metric, metrics)
    st.selectbox(
        "Distance", metrics, start, key=metric, help=METRIC_HELP, persist_state=persist_state
    )
    start = asked_index(weights, WEIGHTS)
    st.radio("Weights", WEIGHTS, start, key=weights, horizontal=True, persist_state=persist_state)
    is_on = asked(balanced, [True], False)
    st.toggle("Balance the classes", is_on, key=balanced, persist_state=persist_state)
    keep_in_address("vote", {metric: metrics[0], weights: WEIGHTS[0], balanced: False})


def current_method(prefix: str = "") -> Method:
    """Call it after `vote_controls`."""
    state = st.session_state
    preset, metric = state.get(f"{prefix}preset", PRESETS[0]), state[f"{prefix}metric"]
    return Method(
        preset,
        usual_metric(preset) if metric == USUAL else metric,
        state[f"{prefix}weights"],
        "balanced" if state[f"{prefix}balanced"] else None,
    )


def set_method(method: Method, prefix: str) -> None:
    values = {"preset": method.preset, "metric": method.metric, "weights": method.weights}
    for name, value in {**values, "balanced": bool(method.class_weight)}.items():
        st.session_state[prefix + name] = value
