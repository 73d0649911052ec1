"""The controls for a `Method`, the same on the Draw and Evaluate pages."""

from typing import Any

import streamlit as st

from knn_core.digits.presets import PRESETS, Method
from knn_core.methods.metrics import METRICS
from knn_core.vote import WEIGHTS

SAME_RANKING = "On binary pixels, Euclidean and Manhattan distance rank neighbours identically."
PRESET_HELP = (
    "**textbook** compares the 1,024 raw bits with the training digits. **best** straightens the "
    "digit, compares the directions of its edges, and lets strokes bend a little."
)


def preset_control(prefix: str = "", **keep: Any) -> None:
    st.radio("Preset", PRESETS, key=f"{prefix}preset", horizontal=True, help=PRESET_HELP, **keep)


def vote_controls(prefix: str = "", **keep: Any) -> None:
    """`keep` says how Streamlit should remember the values."""
    st.selectbox("Distance", METRICS, key=f"{prefix}metric", help=SAME_RANKING, **keep)
    st.radio("Weights", WEIGHTS, key=f"{prefix}weights", horizontal=True, **keep)
    st.toggle("Balance the classes", key=f"{prefix}balanced", **keep)


def current_method(prefix: str = "") -> Method:
    state, usual = st.session_state, Method()
    return Method(
        state.get(f"{prefix}preset", usual.preset),
        state.get(f"{prefix}metric", usual.metric),
        state.get(f"{prefix}weights", usual.weights),
        "balanced" if state.get(f"{prefix}balanced") else None,
    )


def set_method(method: Method, prefix: str) -> None:
    values = {"preset": method.preset, "metric": method.metric, "weights": method.weights}
    for name, value in {**values, "balanced": bool(method.class_weight)}.items():
        st.session_state[prefix + name] = value


def describe(method: Method) -> str:
    """The preset, and whatever differs from the usual."""
    words = [
        method.preset,
        method.metric != "euclidean" and method.metric,
        method.weights != "uniform" and "weighted",
        method.class_weight,
    ]
    return ", ".join(word for word in words if word)
