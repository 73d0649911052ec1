"""Which digits the Evaluate page scores, and the line that says so."""

import time

import streamlit as st

from knn_core.common import InputError
from knn_core.data.sources import open_zip
from knn_ui.address import asked_index, keep_in_address
from knn_ui.layout import note, problem, progress_bar
from knn_ui.library import DigitExperiment, Library, experiments_on, library

USUAL, NEW_WRITERS, BUILTIN, OWN = "Standard", "New writers", "Built-in", "Your own"
CHOICES = (USUAL, NEW_WRITERS, BUILTIN, OWN)
PATIENCE = 3  # seconds to wait for the download before showing the built-in set meanwhile


def data_control() -> None:
    st.selectbox(
        "Data",
        CHOICES,
        asked_index("data", CHOICES),
        key="data",
        help="**Standard** is testDigits, or the set that this server was started with.",
    )
    keep_in_address("data", {"data": USUAL})


def chosen_experiment(choice: str) -> DigitExperiment:
    """The built-in set stands in, with a line that says why, for whatever is not to be had."""
    shared = library()
    own: dict[str, DigitExperiment] = st.session_state.get("own_experiments", {})
    if choice == BUILTIN:
        return shared.builtin
    if choice == OWN:
        if own:
            _offer_removal()
            return own["test"]
        _upload_box(
            "A zip of `<label>_<n>` text files or pictures, or with a folder for each label"
        )
        _take_upload()
        st.stop()
    split = "new-writers" if choice == NEW_WRITERS else "test"
    if not own and not st.session_state.get("waited"):
        _wait(shared)
    if split in shared.experiments:
        return shared.experiments[split]
    if split in own:
        _offer_removal()
        return own[split]
    if choice == USUAL and not (
        shared.downloading or shared.download_problem or shared.source_problem
    ):
        return shared.standard
    _explain(shared, split)
    return shared.builtin


def _wait(shared: Library) -> None:
    deadline = time.monotonic() + PATIENCE
    with progress_bar("Downloading testDigits from UCI") as progress:
        while shared.downloading and time.monotonic() < deadline:
            progress(shared.downloaded)
            time.sleep(0.02)
    st.session_state.waited = True


def _explain(shared: Library, split: str) -> None:
    if shared.downloading:
        _watch_download()
        return
    reason = shared.download_problem or shared.source_problem
    reason = reason or "the new writers are only in UCI's own archive"
    with st.container(horizontal=True, vertical_alignment="center"):
        note(f"Showing the built-in set, because {reason}.")
        if shared.download_problem:
            st.button("Retry", on_click=_retry)
        with st.popover("Use a file"):
            _upload_box("digits.zip or UCI's archive" if split == "test" else "UCI's archive")
    _take_upload()


@st.fragment(run_every=0.5)
def _watch_download() -> None:
    if not library().downloading:
        st.rerun()
    st.progress(library().downloaded, "Showing the built-in set while testDigits downloads")


def _retry() -> None:
    library().download()
    st.session_state.waited = False


def _offer_removal() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        note("Showing the file that you dropped. Only you can see it.")
        st.button("Remove it", on_click=_forget_upload)


def _upload_box(label: str) -> None:
    st.file_uploader(label, key="own_zip", on_change=_forget_upload)


def _forget_upload() -> None:
    st.session_state.own_experiments, st.session_state.own_problem = {}, ""


def _take_upload() -> None:
    """Read a newly dropped zip into this visitor's session."""
    state = st.session_state
    if (file := state.get("own_zip")) and not (state.own_experiments or state.own_problem):
        try:
            with progress_bar("Reading your digits") as progress:
                splits = open_zip(file.getvalue(), file.name, progress)
        except InputError as error:
            state.own_problem = str(error)
        else:
            state.own_experiments = experiments_on(splits)
            st.rerun()
    if file and state.own_problem:
        problem(state.own_problem)
