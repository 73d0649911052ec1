"""The visitor's own 0 to 9. The browser asks for them and keeps them: see assets/handwriting/."""

import base64

import streamlit as st

from knn_core import limits
from knn_core.data.digit_set import DataSet, DigitSet
from knn_core.digits.handwriting import read_handwriting
from knn_core.digits.taught import export_zip
from knn_ui.caches import latest
from knn_ui.colours import DIGIT_COLOURS
from knn_ui.components import component
from knn_ui.draw.pad import PEN, SIZE

KEY = "handwriting"


def handwriting_panel() -> DigitSet | None:
    """None until a whole round is written."""
    entries = tuple(st.session_state.get(KEY, {}).get("entries") or ())
    settings = {"size": SIZE, "pen": PEN, "most": limits.HANDWRITTEN, "colours": DIGIT_COLOURS}
    data, archive = None, ""
    try:
        if entries:
            data, archive = latest(KEY, entries, lambda: _data_and_zip(entries))
    finally:  # a digit that cannot be read is mended in the panel
        component(
            "handwriting/panel.js", KEY, settings | {"zip": archive}, on_entries_change=lambda: None
        )
    return data


def _data_and_zip(entries: tuple[str, ...]) -> tuple[DigitSet, str]:
    digits = read_handwriting(entries, SIZE)
    archive = base64.b64encode(export_zip(digits)).decode()
    return DataSet("your handwriting", digits, digits[:0]), archive
