"""Data sets that a visitor drops on Evaluate. Each stays in that visitor's session alone."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from knn_core.common import Cache, InputError, Progress
from knn_core.data.contents import Splits, read_contents
from knn_core.data.digit_set import DigitSet
from knn_core.data.files import files_in
from knn_core.data.sources import evaluable, tested_on
from knn_ui.layout import note, problem, progress_bar
from knn_ui.library import DigitExperiment, shared_experiment


@dataclass
class Upload:
    contents: Splits
    _cache: Cache = field(default_factory=Cache)

    def experiment(self, split: str, trained_on: DigitSet | None = None) -> DigitExperiment:
        """On its own training digits, unless others are given."""

        def build(_progress: Progress) -> DigitExperiment:
            if trained_on:
                return shared_experiment(tested_on(trained_on, self.contents[split]))
            return shared_experiment(evaluable(self.contents)[split])

        return self._cache.get((split, trained_on), build)


def upload_box(key: str, label: str) -> None:
    st.file_uploader(label, key=key, on_change=_forget, args=(key,))


def take_upload(key: str) -> None:
    """Read a newly dropped file. Its box then goes from the page, so the session keeps it."""
    if not isinstance(file := st.session_state.get(key), UploadedFile):
        return
    if not _outcomes().get(key):
        try:
            with progress_bar("Reading your digits") as progress:
                files = files_in(file.getvalue(), file.name)
                _outcomes()[key] = Upload(read_contents(files, file.name, progress))
        except InputError as error:
            _outcomes()[key] = str(error)
        else:
            st.rerun()
    if not kept(key):
        problem(_outcomes()[key])


def kept(key: str) -> Upload | None:
    outcome = _outcomes().get(key)
    return outcome if isinstance(outcome, Upload) else None


def offer_removal(key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        note("Only you can see the file that you dropped.")
        st.button("Remove it", on_click=_forget, args=(key,))


def _outcomes() -> dict[str, Upload | str]:
    """By the key of its box: an upload, or why it could not be read."""
    return st.session_state.setdefault("uploads", {})


def _forget(key: str) -> None:
    _outcomes().pop(key, None)
