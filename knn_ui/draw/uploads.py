"""Pictures that a visitor uploads. Their answers are kept in that visitor's session alone."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from knn_core.common import InputError
from knn_core.data.digit_file import open_writing
from knn_core.digits.reader import Reader
from knn_ui.caches import locks
from knn_ui.draw.answers import Result
from knn_ui.draw.sheet import Sheet
from knn_ui.layout import progress_bar

MOST_FILES = 50


def upload_box() -> None:
    label = "Photos, scans, screenshots or 32×32 text files"
    st.file_uploader(label, accept_multiple_files=True, key="pictures", on_change=_keep_files)


def upload_ids() -> str:
    """It changes with the files, which tells the browser to show them in place of the drawing."""
    return " ".join(file.file_id for file in _files())


def read_uploads(reader: Reader) -> list[Result]:
    files = _files()
    if len(files) > MOST_FILES:
        return [Result("", problem=f"{len(files)} files: the limit is {MOST_FILES} at a time.")]
    known = st.session_state.get("results", {})
    keys = [(file.file_id, reader) for file in files]
    results = st.session_state.results = {key: known[key] for key in keys if key in known}
    with progress_bar("Reading the pictures") as progress:
        for key, file in zip(keys, files, strict=True):
            results[key] = results.get(key) or _read(reader, file)
            progress(len(results) / len(files))
    return [results[key] for key in keys]


def _keep_files() -> None:
    """The box forgets them on a visit to another page. A file that was sent to an earlier session
    is listed in it, but gone."""
    listed = st.session_state.pictures
    st.session_state.kept_pictures = [file for file in listed if isinstance(file, UploadedFile)]


def _files() -> list[UploadedFile]:
    return st.session_state.get("kept_pictures", [])


def _read(reader: Reader, file: UploadedFile) -> Result:
    try:
        with locks.hold("decode a picture"):  # a large one takes hundreds of megabytes
            writing = open_writing(file.getvalue(), file.name)
        reading = reader.read_writing(writing)
    except InputError as error:
        return Result(file.name, problem=str(error))
    return Result(file.name, reading, sheet=Sheet.of(writing, reading))
