"""Data sets that a visitor drops on Evaluate. Each stays in that visitor's session alone."""

import streamlit as st

from knn_core.common import InputError
from knn_core.data.contents import Splits, read_contents, read_table
from knn_core.data.files import files_in
from knn_core.data.table import Table
from knn_ui.caches import forget_latest
from knn_ui.layout import note, problem, progress_bar

Upload = Splits | Table


def upload_box(key: str, label: str) -> None:
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=_forget, args=(key,))


def take_upload(key: str, may_be_table: bool) -> None:
    """Read newly dropped files. Their box then goes from the page, so the session keeps them."""
    if not (dropped := st.session_state.get(key)):
        return
    if not _outcomes().get(key):
        try:
            with progress_bar("Reading your data") as progress:
                files, name = files_in([(file.name, file.getvalue()) for file in dropped])
                table = read_table(files) if may_be_table else None
                _outcomes()[key] = table or read_contents(files, name, progress)
        except InputError as error:
            _outcomes()[key] = str(error)
        else:
            st.rerun()
    if not kept(key):
        problem(_outcomes()[key])


def kept(key: str) -> Upload | None:
    outcome = _outcomes().get(key)
    return None if isinstance(outcome, str) else outcome


def offer_removal(key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        note("Only you can see what you dropped.")
        st.button("Remove it", on_click=_remove, args=(key,))


def _outcomes() -> dict[str, Upload | str]:
    """By the key of its box: an upload, or why it could not be read."""
    return st.session_state.setdefault("uploads", {})


def _remove(key: str) -> None:
    """A run that was stopped, as on a refusal, leaves the files in the box's state."""
    st.session_state.pop(key, None)
    _forget(key)


def _forget(key: str) -> None:
    _outcomes().pop(key, None)
    forget_latest()
