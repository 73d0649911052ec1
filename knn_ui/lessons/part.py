"""What a lesson is made of, and the helpers that lessons share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from knn_core.common import Array
from knn_ui.escaping import text
from knn_ui.library import library

Box = DeltaGenerator
POINTS, DIGITS = "Points", "Real digits"


@dataclass(frozen=True)
class Part:
    title: str
    words: str
    to_try: str
    show: Callable[[Box], None]  # puts its controls on the page and its picture in the box


class Problem(NamedTuple):
    X: Array
    y: Array
    test_X: Array
    test_y: Array


def outcome(words: str) -> None:
    """What the picture shows now, in figures."""
    st.html(f'<div class="outcome" role="status">{text(words)}</div>')


def points_or_digits(key: str) -> bool:
    """True for digits."""
    return st.radio("Data", [POINTS, DIGITS], key=key, horizontal=True) == DIGITS


def real_digits() -> tuple[str, Problem]:
    """The active data as raw bits, thinned if need be to a size that answers at once."""
    data = library().standard.data
    train, test = (part[:: -(-len(part) // 2000)] for part in (data.train, data.test))
    return data.name, Problem(train.rows, train.labels, test.rows, test.labels)
