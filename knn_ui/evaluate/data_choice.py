"""Which digits the Evaluate page scores, and the line that says so."""

import time

import streamlit as st

from knn_ui.address import asked_index, keep_in_address
from knn_ui.evaluate.uploads import kept, offer_removal, take_upload, upload_box
from knn_ui.layout import note, progress_bar
from knn_ui.library import DigitExperiment, Library, library

USUAL, NEW_WRITERS, BUILTIN, OWN = "Standard", "New writers", "Built-in", "Your own"
CHOICES = (USUAL, NEW_WRITERS, BUILTIN, OWN)
OWN_FILE, STAND_IN = "own_zip", "stand_in_zip"  # the second replaces a download that fails
OWN_LABEL = (
    "A zip of `<label>_<n>` files or with a folder for each label, a table of pixels, or an .npz"
)
BOTH, TEST_ALONE = "Training and test digits", "Test digits alone"
FEWEST_TO_TRAIN = 100  # a smaller set is more likely someone's own writing, to be tested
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
    if choice == BUILTIN:
        return shared.builtin
    if choice == OWN:
        return _own_experiment(shared)
    split = "new-writers" if choice == NEW_WRITERS else "test"
    stand_in = kept(STAND_IN)
    if not stand_in and not st.session_state.get("waited"):
        _wait(shared)
    if split in shared.experiments:
        return shared.experiments[split]
    if stand_in:
        offer_removal(STAND_IN)
        if split in stand_in.contents:
            return stand_in.experiment(split)
    is_troubled = shared.downloading or shared.download_problem or shared.source_problem
    if choice == USUAL and not is_troubled:
        return shared.standard
    _explain(shared, split)
    return shared.builtin


def _own_experiment(shared: Library) -> DigitExperiment:
    if not (upload := kept(OWN_FILE)):
        upload_box(OWN_FILE, OWN_LABEL)
        take_upload(OWN_FILE)
        st.stop()
    offer_removal(OWN_FILE)
    data = upload.contents["test"]
    is_small = not data.test and len(data.train) < FEWEST_TO_TRAIN
    has_known_labels = set(data.train.labels) <= set(shared.standard.classes)
    start = int(is_small and has_known_labels)
    use = st.radio("Use it as", [BOTH, TEST_ALONE], start, horizontal=True)
    return upload.experiment("test", shared.standard.data if use == TEST_ALONE else None)


def _wait(shared: Library) -> None:
    deadline = time.monotonic() + PATIENCE
    with progress_bar("Downloading testDigits from UCI") as progress:
        while shared.downloading and time.monotonic() < deadline:
            progress(shared.downloaded)
            time.sleep(0.02)
    st.session_state.waited = True


def _explain(shared: Library, split: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if shared.downloading:
            _watch_download()
        else:
            reason = shared.download_problem or shared.source_problem
            reason = reason or "the new writers are only in UCI's own archive"
            retries = st.session_state.get("retries")
            again = f" Retry {retries} failed too." if retries and shared.download_problem else ""
            note(f"Showing the built-in set, because {reason}.{again}")
            if shared.download_problem:
                st.button("Retry", on_click=_retry)
        with st.popover("Use a file"):
            upload_box(
                STAND_IN, "digits.zip or UCI's archive" if split == "test" else "UCI's archive"
            )
    take_upload(STAND_IN)


@st.fragment(run_every=0.5)
def _watch_download() -> None:
    if not library().downloading:
        st.rerun()
    st.progress(library().downloaded, "Showing the built-in set while testDigits downloads")


def _retry() -> None:
    library().download()
    st.session_state.waited = False
    st.session_state.retries = st.session_state.get("retries", 0) + 1
