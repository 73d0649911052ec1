"""The Evaluate page's settings. All of them live in the URL, pinned ones too."""

from dataclasses import dataclass, replace
from itertools import product

import streamlit as st

from knn_core.digits.presets import PRESETS, Method
from knn_core.evaluation.experiment import LEAVE_ONE_OUT
from knn_core.methods.metrics import METRICS
from knn_core.vote import WEIGHTS
from knn_ui.address import all_asked, asked, asked_index, keep_in_address
from knn_ui.evaluate.data_choice import data_control
from knn_ui.layout import note
from knn_ui.library import MAX_K, MOST_METHODS
from knn_ui.method_controls import current_method, describe, short_name, vote_controls

VALIDATIONS = {"Leave-one-out": LEAVE_ONE_OUT, "5-fold": 5, "10-fold": 10}
USUAL_RANGE = (1, 25)
MOST_PINS = MOST_METHODS - len(PRESETS)
BY_NAME = {
    short_name(method): method
    for method in (Method(*how) for how in product(PRESETS, METRICS, WEIGHTS, (None, "balanced")))
}


@dataclass(frozen=True)
class Settings:
    data: str
    methods: list[Method]  # pinned ones first, so that they keep their colours; then the presets
    current: list[Method]  # each preset, under the controls as they stand
    validation: str
    k_range: tuple[int, int]
    training_curve: bool

    @property
    def folds(self) -> int:
        return VALIDATIONS[self.validation]


def settings_panel() -> Settings:
    data_control()
    ends = sorted(all_asked("range", range(1, MAX_K + 1)))
    start = (ends[0], ends[1]) if len(ends) == 2 else USUAL_RANGE
    k_range = st.slider("Range of k", 1, MAX_K, start, key="range")
    names = list(VALIDATIONS)
    validation = st.selectbox(
        "Validation", names, asked_index("validation", names), key="validation"
    )
    vote_controls()
    training_curve = st.toggle(
        "Show training error", asked("training", [True], False), key="training"
    )
    current = [replace(current_method(), preset=preset) for preset in PRESETS]
    pins = st.session_state.setdefault("pin", all_asked("pin", BY_NAME)[:MOST_PINS])
    is_full = len({*pins, *map(short_name, current)}) > MOST_PINS
    st.button(
        "Pin these curves",
        on_click=_pin,
        args=(current,),
        help="Keep them on the chart while you try other settings.",
        disabled=is_full,
        width="stretch",
    )
    if is_full:
        note(f"{MOST_PINS} curves can be pinned. Remove some to pin these.")
    with st.container(key="pins" if pins else "unseen-pins"):
        pins = st.multiselect(
            "Pinned", BY_NAME, format_func=_label, key="pin", max_selections=MOST_PINS
        )
    keep_in_address(
        "chart", {"range": USUAL_RANGE, "validation": names[0], "training": False, "pin": []}
    )
    methods = list(dict.fromkeys([*(BY_NAME[name] for name in pins), *current]))
    return Settings(st.session_state.data, methods, current, validation, k_range, training_curve)


def _label(name: str) -> str:
    return describe(BY_NAME[name])


def _pin(methods: list[Method]) -> None:
    names = dict.fromkeys([*st.session_state.get("pin", []), *map(short_name, methods)])
    st.session_state.pin = list(names)[:MOST_PINS]
