"""Which data the Evaluate page scores, and the line that says so."""

import time
from typing import Any

import streamlit as st

from knn_core.data.contents import Splits
from knn_core.data.digit_set import DigitSet
from knn_core.data.sources import evaluable
from knn_core.data.table import Table
from knn_core.data.writers import writers_of
from knn_core.evaluation.experiment import Experiment
from knn_ui.address import asked_index, keep_in_address
from knn_ui.caches import latest
from knn_ui.evaluate.columns import CONTROL_WIDTH, Columns
from knn_ui.evaluate.handwriting import handwriting_panel
from knn_ui.evaluate.uploads import kept, offer_changes, take_upload, upload_box
from knn_ui.layout import note, progress_bar
from knn_ui.library import (
    DigitExperiment,
    Library,
    library,
    penguins,
    results_cache,
    shared_experiment,
)

LOOK_EVERY = 0.02  # seconds, at a download
USUAL, NEW_WRITERS, BUILTIN = "Standard", "New writers", "Built-in"
HANDWRITING, PENGUINS, OWN = "My handwriting", "Penguins", "Your own"
CHOICES = (USUAL, NEW_WRITERS, BUILTIN, HANDWRITING, PENGUINS, OWN)
OWN_FILE, STAND_IN = "own_zip", "stand_in_zip"  # the second replaces a download that fails
OWN_LABEL = (
    "A table with a label column, as CSV. Or digits: a zip of `<label>_<n>` files or of a folder "
    "for each label, a zip from each student, a table of pixels, or an .npz"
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
        width=CONTROL_WIDTH,
        help="**Standard** is testDigits, or the set that this server was started with.",
    )
    keep_in_address("data", {"data": USUAL})


def chosen_table(choice: str) -> Table | None:
    if choice == PENGUINS:
        return penguins()
    upload = kept(OWN_FILE)
    return upload if choice == OWN and isinstance(upload, Table) else None


def chosen_experiment(choice: str, columns: Columns | None) -> Experiment[Any]:
    """Stops the page while there is nothing to score yet."""
    shared = library()
    if choice == OWN:
        _ask_for_upload()
    if columns:
        table, label, features = columns
        return latest("data", columns, lambda: shared_experiment(table.data_set(label, features)))
    if choice == OWN and isinstance(upload := kept(OWN_FILE), dict):
        return _own_experiment(shared, upload)
    if choice == HANDWRITING:
        return _tested_alone(shared, handwriting_panel() or st.stop())
    return shared.builtin if choice == BUILTIN else _shared_experiment(shared, choice)


def _shared_experiment(shared: Library, choice: str) -> DigitExperiment:
    """The built-in set stands in, with a line that says why, for whatever is not to be had."""
    split = "new-writers" if choice == NEW_WRITERS else "test"
    stand_in = kept(STAND_IN)
    if not stand_in and not st.session_state.get("waited"):
        _wait(shared)
    if split in shared.experiments:
        return shared.experiments[split]
    if isinstance(stand_in, dict):
        offer_changes(STAND_IN)
        if split in stand_in:
            return _trained_on_itself(stand_in, split)
    is_troubled = shared.downloading or shared.download_problem or shared.source_problem
    if choice == USUAL and not is_troubled:
        return shared.standard
    _explain(shared, split)
    return shared.builtin


def _ask_for_upload() -> None:
    if not kept(OWN_FILE):
        upload_box(OWN_FILE, OWN_LABEL)
        take_upload(OWN_FILE, may_be_table=True)
        st.stop()
    offer_changes(OWN_FILE, may_grow=isinstance(kept(OWN_FILE), dict))


def _own_experiment(shared: Library, upload: Splits) -> DigitExperiment:
    data = upload["test"]
    is_class = writers_of(data.train[:1])[0] != ""
    is_small = not data.test and len(data.train) < FEWEST_TO_TRAIN
    has_known_labels = set(data.train.labels) <= set(shared.standard.classes)
    start = int((is_class or is_small) and has_known_labels)
    if st.radio("Use it as", [BOTH, TEST_ALONE], start, horizontal=True) == TEST_ALONE:
        return _tested_alone(shared, data)
    return _trained_on_itself(upload, "test")


def _tested_alone(shared: Library, data: DigitSet) -> DigitExperiment:
    standard = shared.standard
    return latest("alone", (data, standard), lambda: standard.tested_on(data, results_cache(data)))


def _trained_on_itself(upload: Splits, split: str) -> DigitExperiment:
    return latest("data", upload[split], lambda: shared_experiment(evaluable(upload)[split]))


def _wait(shared: Library) -> None:
    deadline = time.monotonic() + PATIENCE
    with progress_bar("Downloading testDigits from UCI") as progress:
        while shared.downloading and time.monotonic() < deadline:
            progress(shared.downloaded)
            time.sleep(LOOK_EVERY)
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
    take_upload(STAND_IN, may_be_table=False)


@st.fragment(run_every=0.5)
def _watch_download() -> None:
    if not library().downloading:
        st.rerun()
    st.progress(library().downloaded, "Showing the built-in set while testDigits downloads")


def _retry() -> None:
    library().download()
    st.session_state.waited = False
    st.session_state.retries = st.session_state.get("retries", 0) + 1
