"""The Evaluate page's settings. All of them live in the URL, pinned ones too."""

from dataclasses import dataclass, replace
from itertools import product

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from knn_core.digits.presets import PRESETS, Method
from knn_core.evaluation.experiment import LEAVE_ONE_OUT
from knn_core.methods.metrics import METRICS
from knn_core.methods.scaling import SCALES
from knn_core.vote import WEIGHTS
from knn_ui.address import all_asked, asked, asked_index, keep_in_address
from knn_ui.evaluate.columns import Columns, column_controls
from knn_ui.evaluate.data_choice import chosen_table, data_control
from knn_ui.layout import note
from knn_ui.library import MAX_K, MOST_METHODS
from knn_ui.method_controls import current_method, vote_controls
from knn_ui.method_names import SCALE_LABELS, describe, short_name

VALIDATIONS = {"Leave-one-out": LEAVE_ONE_OUT, "5-fold": 5, "10-fold": 10}
USUAL_RANGE = (1, 25)
MOST_PINS = MOST_METHODS - len(PRESETS)
FOR_DIGITS = [Method(preset) for preset in PRESETS]
FOR_TABLES = [Method("textbook", scale=scale) for scale in SCALES]


@dataclass(frozen=True)
class Settings:
    data: str
    columns: Columns | None  # if the data is a table
    methods: list[Method]  # pinned ones first, so that they keep their colours; then the presets
    current: list[Method]  # each preset, or a table's scaling, under the controls as they stand
    folds: int
    k_range: tuple[int, int]
    training_curve: bool


def settings_panel(data_row: DeltaGenerator) -> Settings:
    """The choice of data goes into `data_row`, above the results."""
    with data_row:
        data_control()
        table = chosen_table(st.session_state.data)
        columns = column_controls(table) if table else None
    compared = [_scaling_control()] if table else FOR_DIGITS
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
    keep_in_address("chart", {"range": USUAL_RANGE, "validation": names[0], "training": False})
    vote = current_method()
    current = [replace(vote, preset=start.preset, scale=start.scale) for start in compared]
    if table:
        pinned = _pin_controls("table_pin", FOR_TABLES, current)
    else:
        pinned = _pin_controls("pin", FOR_DIGITS, current)
    methods = list(dict.fromkeys([*pinned, *current]))
    data, folds = st.session_state.data, VALIDATIONS[validation]
    return Settings(data, columns, methods, current, folds, k_range, training_curve)


def _scaling_control() -> Method:
    start = asked_index("scale", SCALES)
    scale = st.selectbox("Scaling", SCALES, start, SCALE_LABELS.__getitem__, key="scale")
    keep_in_address("scale", {"scale": SCALES[0]})
    return FOR_TABLES[SCALES.index(scale)]


def _pin_controls(key: str, starts: list[Method], current: list[Method]) -> list[Method]:
    """Digits and tables each have their pins, under a `key` of their own."""
    by_name = {}
    for start, metric, weights, balance in product(starts, METRICS, WEIGHTS, (None, "balanced")):
        method = replace(start, metric=metric, weights=weights, class_weight=balance)
        by_name[short_name(method)] = method
    pins = st.session_state.setdefault(key, all_asked(key, by_name)[:MOST_PINS])
    with_current = list(dict.fromkeys([*pins, *map(short_name, current)]))
    is_full = len(with_current) > MOST_PINS
    st.button(
        "Pin these curves",
        on_click=st.session_state.update,
        args=({key: with_current},),
        help="Keep them on the chart while you try other settings.",
        disabled=is_full,
        width="stretch",
    )
    if is_full:
        note(f"{MOST_PINS} curves can be pinned. Remove some to pin these.")
    with st.container(key="pins" if pins else "unseen-pins"):
        pins = st.multiselect(
            "Pinned",
            by_name,
            format_func=lambda name: describe(by_name[name]),
            key=key,
            max_selections=MOST_PINS,
        )
    keep_in_address("pinned", {key: []})
    return [by_name[name] for name in pins]
