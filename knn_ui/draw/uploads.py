"""Pictures that a visitor uploads. Their answers are kept in that visitor's session alone."""

import streamlit as st

from knn_core.common import InputError
from knn_core.digits.answer import Answer
from knn_core.digits.reader import Reader
from knn_ui.caches import locks
from knn_ui.draw.pad import replace_drawing
from knn_ui.draw.teach import notebook
from knn_ui.layout import progress_bar

MOST_FILES = 50

Reading = tuple[str, list[Answer] | str]  # a file's name, and its answers or what is wrong


def upload_box() -> None:
    st.file_uploader(
        "Photos, scans, screenshots or 32×32 text files",
        accept_multiple_files=True,
        key="pictures",
        on_change=_take_over,
    )


def _take_over() -> None:
    """An old drawing beside a picture's answer would mislead."""
    if st.session_state.pictures:
        replace_drawing([], showing="pictures")


def _read(reader: Reader, data: bytes, name: str) -> list[Answer] | str:
    try:
        with locks.hold("decode a picture"):  # a large one takes hundreds of megabytes
            return reader.read_file(data, name)
    except InputError as error:
        return str(error)


def read_uploads(reader: Reader) -> list[Reading]:
    """Empty unless the pictures are the visitor's latest input."""
    state = st.session_state
    files = state.get("pictures") if state.get("showing") == "pictures" else None
    if not files:
        state.pop("readings", None)
        return []
    if len(files) > MOST_FILES:
        return [("", f"{len(files)} files: the page reads up to {MOST_FILES} at a time.")]
    settings = (reader.method, reader.k, *notebook().entries)
    known = state.get("readings", {})
    state.readings = {}
    with progress_bar("Reading the pictures") as progress:
        for file in files:
            key = (file.file_id, settings)
            state.readings[key] = known.get(key) or _read(reader, file.getvalue(), file.name)
            progress(len(state.readings) / len(files))
    return [(file.name, state.readings[file.file_id, settings]) for file in files]
