"""One method at one k: the confusion matrix, every mistake, and the downloads."""

from functools import partial

import numpy as np
import streamlit as st

from knn_core.common import Array
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import Curve
from knn_core.evaluation.statistics import confusion, precision_recall
from knn_ui.address import asked, keep_in_address
from knn_ui.colours import colour_of
from knn_ui.components import clickable
from knn_ui.draw.settings import open_draw_with
from knn_ui.layout import note, text
from knn_ui.library import DigitExperiment
from knn_ui.method_controls import current_method, describe, preset_control, short_name
from knn_ui.tables import to_csv
from knn_ui.tiles import distance_text, row, tile

PAGE_SIZE = 6


@st.fragment
def inspect(experiment: DigitExperiment, curves: dict[Method, Curve]) -> None:
    """A fragment: moving k redraws this alone, from neighbours that are already known."""
    preset_column, k_column, use_column = st.columns([2, 3, 2], vertical_alignment="center")
    with preset_column:
        preset_control()
    method = current_method()
    curve = curves[method]
    choices = ["chosen", *map(str, curve.ks)]
    label = f"k (validation chose {curve.chosen_k})"
    if st.session_state.get("k", "chosen") not in choices:  # the range has narrowed
        st.session_state.k = "chosen"
    choice = k_column.select_slider(label, choices, asked("k", choices, "chosen"), key="k")
    k = curve.chosen_k if choice == "chosen" else int(choice)
    with use_column:
        if st.button("Use on the Draw page", width="stretch"):
            open_draw_with(method, k)
        note("The settings go; the data stays here.")

    truth, answers = experiment.test_codes, experiment.predictions(method, "test")[:, k - 1]
    wrong = np.flatnonzero(truth != answers)
    st.html(f'<b id="selected">{describe(method)} at k = {k}: {len(wrong):,} wrong</b>')
    matrix = confusion(truth, answers, len(experiment.classes))
    cells = [f"{truth[digit]}-{answers[digit]}" for digit in wrong]
    selected = st.session_state.get("cell", asked("cell", cells, None))
    selected = st.session_state.cell = selected if selected in cells else None
    keep_in_address("mistakes", {"k": "chosen", "cell": None})
    matrix_column, gallery_column = st.columns(2, gap="large")
    with matrix_column:
        clickable(_matrix_html(matrix, experiment.classes, selected), "matrix", _select)
        with st.container(horizontal=True):
            name = short_name(method).replace(", ", "-")
            samples = partial(_samples_csv, experiment, answers)
            st.download_button(
                "Curve CSV", partial(to_csv, curve.rows()), f"curve-{name}.csv", on_click="ignore"
            )
            st.download_button(
                "Predictions CSV", samples, f"predictions-{name}-k{k}.csv", on_click="ignore"
            )
    with gallery_column:
        shown = wrong[[selected in (None, cell) for cell in cells]] if cells else wrong
        if selected:
            true, read = experiment.classes[[truth[shown[0]], answers[shown[0]]]]
            note(f"Each “{true}” that was read as “{read}”. Click the cell again to see all.")
        else:
            note("Each mistake, then its neighbours." if cells else "No mistakes at this k.")
        gallery, pages = st.container(), -(-len(shown) // PAGE_SIZE)
        page = st.pagination(pages, key=f"page_{name}_{k}_{pages}_{selected}") if pages > 1 else 1
        shown = shown[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]
        if shown.size:
            gallery.html("".join(_mistake_html(experiment, method, digit, k) for digit in shown))


def _select(cell: str) -> None:
    st.session_state.cell = None if st.session_state.get("cell") == cell else cell


def _matrix_html(matrix: Array, classes: Array, selected: str | None) -> str:
    worst = max(1, (matrix - np.diag(matrix.diagonal())).max())

    def cell(true: int, read: int) -> str:
        count, value = matrix[true, read], f"{true}-{read}"
        if true == read or not count:
            return f'<td class="right">{count}</td>' if count else "<td></td>"
        depth = 0.25 + 0.55 * count / worst
        return (
            f'<td><button data-value="{value}" aria-pressed="{str(value == selected).lower()}" '
            f'aria-label="{count} of {text(classes[true])} read as {text(classes[read])}" '
            f'style="background:rgb(249 115 22 / {depth:.2f})">{count}</button></td>'
        )

    def rate(value: float) -> str:
        return f'<td class="rate">{"–" if np.isnan(value) else f"{100 * value:.3g}"}</td>'

    precision, recall = precision_recall(matrix)
    heads = [f'<th style="color:{colour_of(label)}">{text(label)}</th>' for label in classes]
    each = range(len(classes))
    rows = [f"{heads[t]}{''.join(cell(t, r) for r in each)}{rate(recall[t])}" for t in each]
    rows = [f"<td class='rate'></td>{''.join(heads)}<th>R</th>", *rows]
    rows.append(f"<th>P</th>{''.join(map(rate, precision))}")
    caption = "Truth down, answer across. P is precision and R recall, in %. Click a mistake."
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    table = f'<table class="matrix"><caption>{caption}</caption>{body}</table>'
    return f'<div class="scroll">{table}</div>'


def _mistake_html(experiment: DigitExperiment, method: Method, digit: int, k: int) -> str:
    train, test = experiment.data.train, experiment.data.test
    answer = experiment.classes[experiment.predictions(method, "test")[digit, k - 1]]
    distances, indices = (part[digit, :k] for part in experiment.neighbors(method, "test"))
    label = test.labels[digit]
    own = tile(
        test.bitmaps[digit],
        label,
        f"read as {answer}",
        kind="own",
        hint=test.names[digit],
        colour=colour_of(label),
    )
    neighbors = [
        tile(
            train.bitmaps[index],
            train.labels[index],
            distance_text(distance),
            kind="" if train.labels[index] == label else "other",
            hint=train.names[index],
            colour=colour_of(train.labels[index]),
        )
        for distance, index in zip(distances, indices, strict=True)
    ]
    return f'<div class="mistake">{row([own])}{row(neighbors, "small")}</div>'


def _samples_csv(experiment: DigitExperiment, answers: Array) -> str:
    test = experiment.data.test
    samples = zip(test.names, test.labels, experiment.classes[answers], strict=True)
    return to_csv(
        [{"file": n, "truth": t, "prediction": p, "correct": t == p} for n, t, p in samples]
    )
