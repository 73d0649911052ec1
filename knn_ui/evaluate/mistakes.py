"""The second half of Evaluate: choose a method and k, look at their mistakes, and download."""

import math
from collections.abc import Callable
from functools import partial

import streamlit as st

from knn_core.data.table import TableSet
from knn_core.evaluation.curve import Curve
from knn_core.evaluation.regions import telling_pair
from knn_ui.address import asked, keep_in_address
from knn_ui.components import clickable
from knn_ui.draw.settings import open_draw_with
from knn_ui.escaping import text
from knn_ui.evaluate.settings import Settings
from knn_ui.layout import note
from knn_ui.method_controls import preset_control
from knn_ui.method_names import short_name
from knn_ui.results.outcome import Outcome
from knn_ui.results.regions import regions_chart
from knn_ui.results.report import report_html
from knn_ui.results.scores import Scores
from knn_ui.tables import to_csv

DIGITS_A_PAGE, ROWS_A_PAGE = 6, 3
REGIONS_HEIGHT = 380
AUTO = "auto"  # in place of a number: the k that validation chooses


@st.fragment
def inspect(scores: Scores, settings: Settings) -> None:
    """A fragment: moving k redraws this alone, from neighbours that are already known."""
    data = scores.experiment.data
    outcome = _chosen_outcome(scores, settings)
    st.html(f'<b id="selected">{text(outcome.title)}</b>')

    cells = list(map(outcome.cell_of, outcome.mistakes))
    selected = st.session_state.get("cell", asked("cell", set(cells), None))
    selected = st.session_state.cell = selected if selected in cells else None
    keep_in_address("mistakes", {"k": AUTO, "cell": None})
    left, right = st.columns(2, gap="large")
    pair = None
    if isinstance(data, TableSet):
        with right:
            pair = _regions(outcome, data)
        _gallery(outcome, cells, selected, ROWS_A_PAGE)
    else:
        with right:
            _gallery(outcome, cells, selected, DIGITS_A_PAGE)
    with left:
        clickable(outcome.matrix_html(selected, is_clickable=True), "matrix", _select)
        _downloads(scores, outcome, pair)


def _chosen_outcome(scores: Scores, settings: Settings) -> Outcome:
    if isinstance(scores.experiment.data, TableSet):
        (method,) = settings.current
        return Outcome(scores.experiment, method, _k_control(scores.curves[method]))
    preset_column, k_column, use_column = st.columns([2, 3, 2], vertical_alignment="center")
    with preset_column:
        preset_control()
    method = next(m for m in settings.current if m.preset == st.session_state.preset)
    with k_column:
        k = _k_control(scores.curves[method])
    with use_column:
        if st.button("Use on the Draw page", width="stretch"):
            open_draw_with(method, k)
        note("The settings go; the data stays here.")
    return Outcome(scores.experiment, method, k)


def _k_control(curve: Curve) -> int:
    choices = [AUTO, *map(str, curve.ks)]
    if st.session_state.get("k", AUTO) not in choices:  # the range has narrowed
        st.session_state.k = AUTO
    label = f"k (auto is {curve.chosen_k}, by validation)"
    choice = st.select_slider(label, choices, asked("k", choices, AUTO), key="k")
    return curve.chosen_k if choice == AUTO else int(choice)


def _select(cell: str) -> None:
    st.session_state.cell = None if st.session_state.get("cell") == cell else cell


def _gallery(outcome: Outcome, cells: list[str], selected: str | None, size: int) -> None:
    shown = [n for n, cell in zip(outcome.mistakes, cells, strict=True) if selected in (None, cell)]
    if selected:
        true, read = outcome.experiment.classes[list(map(int, selected.split("-")))]
        note(f"Each “{true}” that was read as “{read}”. Click the cell again to see all.")
    else:
        note("Each mistake, then its neighbours." if cells else "No mistakes at this k.")
    gallery, pages = st.container(), math.ceil(len(shown) / size)
    key = f"page_{outcome.title}_{selected}"  # another list starts on its first page
    page = st.pagination(pages, key=key) if pages > 1 else 1
    if shown := shown[(page - 1) * size :][:size]:
        gallery.html("".join(map(outcome.mistake_html, shown)))


def _regions(outcome: Outcome, data: TableSet) -> list[int] | None:
    """Gives the numbers of the two features that are drawn."""
    names = data.features
    if len(names) < 2:
        note("With a second feature, the decision regions would be drawn here.")
        return None
    experiment, pair = outcome.experiment, []
    usual = [names[n] for n in experiment.cache.get("pair", lambda _: telling_pair(experiment))]
    for column, axis, name in zip(st.columns(2), ("across", "up"), usual, strict=True):
        start = names.index(asked(axis, names, name))
        st.session_state[axis] = column.selectbox(
            f"Regions: {axis}", names, start, key=f"{axis}{names}"
        )
        pair.append(names.index(st.session_state[axis]))
    keep_in_address("regions", {"across": usual[0], "up": usual[1]})
    chart, caption = regions_chart(outcome, names, pair)
    st.altair_chart(chart, width="stretch", height=REGIONS_HEIGHT)
    note(caption)
    return pair


def _downloads(scores: Scores, outcome: Outcome, pair: list[int] | None) -> None:
    name, curve = short_name(outcome.method).replace(", ", "-"), scores.curves[outcome.method]
    files: dict[str, tuple[str, Callable[[], str]]] = {
        "Report": ("report.html", partial(report_html, scores, outcome, pair)),
        "Curve CSV": (f"curve-{name}.csv", partial(to_csv, curve.rows())),
        "Predictions CSV": (f"predictions-{name}-k{outcome.k}.csv", outcome.predictions_csv),
    }
    with st.container(horizontal=True):
        for label, (file, make) in files.items():
            st.download_button(label, make, file, on_click="ignore", icon=":material/download:")
