"""Data sets that a visitor drops on Evaluate. Each stays in that visitor's session alone."""

from typing import NamedTuple

import streamlit as st

from knn_core.common import InputError
from knn_core.data.contents import Splits, read_contents, read_table
from knn_core.data.files import files_in
from knn_core.data.table import Table
from knn_ui.caches import forget_latest, latest
from knn_ui.layout import note, problem, progress_bar

Upload = Splits | Table
Named = list[tuple[str, bytes]]


class Dropped(NamedTuple):
    files: Named
    outcome: Upload | str  # what they hold, or why they could not be read


def upload_box(key: str, label: str) -> None:
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=_forget, args=(key,))


def take_upload(key: str, may_be_table: bool) -> None:
    """Read newly dropped files. Their box then goes from the page, so the session keeps them."""
    if not (files := _files_in_box(key)):
        return
    if key not in _dropped():
        _dropped()[key] = Dropped(files, _read(files, may_be_table))
        if kept(key):
            st.rerun()
    if isinstance(outcome := _dropped()[key].outcome, str):
        problem(outcome)


def kept(key: str) -> Upload | None:
    dropped = _dropped().get(key)
    return None if not dropped or isinstance(dropped.outcome, str) else dropped.outcome


def offer_changes(key: str, may_grow: bool = False) -> None:
    """What `may_grow` takes more files, such as a late student's zip. A bad one changes nothing."""
    files = _dropped()[key].files
    box = f"{key}_after_{len(files)}"  # once its files are taken, an empty one takes its place
    with st.container(horizontal=True, vertical_alignment="center"):
        note("Only you can see what you dropped. A reload removes it.")
        if may_grow:
            with st.popover("Add files"):
                st.file_uploader("A late student's zip, say", accept_multiple_files=True, key=box)
        st.button("Remove it", on_click=_remove, args=(key, box))
    if added := _files_in_box(box):
        everything = files + added
        # Refused files stay in their box, and must not be read again on every run.
        outcome = latest("added", tuple(everything), lambda: _read(everything, may_be_table=False))
        if isinstance(outcome, str):
            problem(f"Nothing was added. {outcome}")
        else:
            _dropped()[key] = Dropped(everything, outcome)
            st.rerun()


def _files_in_box(key: str) -> Named:
    return [(file.name, file.getvalue()) for file in st.session_state.get(key) or []]


def _read(named: Named, may_be_table: bool) -> Upload | str:
    try:
        with progress_bar("Reading your data") as progress:
            files, name = files_in(named)
            table = read_table(files) if may_be_table else None
            return table or read_contents(files, name, progress)
    except InputError as error:
        return str(error)


def _dropped() -> dict[str, Dropped]:
    """By the key of the box."""
    return st.session_state.setdefault("uploads", {})


def _remove(key: str, box_for_more: str) -> None:
    """A run that was stopped, as on a refusal, leaves the files in the box's state."""
    for box in (key, box_for_more):
        st.session_state.pop(box, None)
    _forget(key)


def _forget(key: str) -> None:
    _dropped().pop(key, None)
    forget_latest()
