"""The data that all visitors share. Nothing that a visitor brings is ever put here."""

import time
from importlib import import_module
from threading import Thread
from typing import Any

from knn_core.common import InputError
from knn_core.data.builtin import builtin_set
from knn_core.data.contents import Splits
from knn_core.data.default import configured_source, open_download, open_local
from knn_core.data.digit_set import DataSet, Digits, Kind
from knn_core.data.sources import open_table
from knn_core.data.table import Table
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.shelf import Shelf
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.jobs import Progress, no_progress
from knn_ui import caches
from knn_ui.caches import SharedCache
from knn_ui.process import prepare_for_many_visitors

MAX_K = 50  # on the pages
MOST_METHODS = 8  # on Evaluate's chart at once
BYTES_A_NEIGHBOR = 13  # its distance, its row number, and the answer at that k
SPARE_BYTES = 50_000_000  # for other visitors' results
PAD_SECONDS = 1.5  # about as long as the first page takes to load
MOST_PREPARED = 10_000  # training digits; a larger set is evaluated only on request

DigitExperiment = Experiment[Digits]


def results_cache(data: DataSet[Any]) -> SharedCache:
    """It holds at least all that one page can show, so a rerun never searches again."""
    queries = len(data.test) + 2 * len(data.train)  # as validation, and as training
    return SharedCache(MOST_METHODS * queries * MAX_K * BYTES_A_NEIGHBOR + SPARE_BYTES)


def shared_experiment(data: DataSet[Kind]) -> Experiment[Kind]:
    return Experiment(data, MAX_K, results_cache(data))


def experiments_on(splits: Splits) -> dict[str, DigitExperiment]:
    return {name: shared_experiment(data) for name, data in splits.items()}


class Library:
    """Local data is read at once. A download runs in the background, so no page must wait."""

    def __init__(self, progress: Progress = no_progress) -> None:
        prepare_for_many_visitors()
        self.builtin = shared_experiment(builtin_set())
        self.experiments: dict[str, DigitExperiment] = {}  # by split; none on the built-in set
        self.shelf = Shelf(cache=SharedCache())
        self.source_problem = self.download_problem = ""
        self.downloaded = 0.0
        self._download: Thread | None = None
        try:
            if splits := open_local(progress=progress):
                self._adopt(splits)
            else:
                self.download()
        except InputError as error:
            self.source_problem = str(error)
        Thread(target=self._warm_up, daemon=True).start()

    @property
    def standard(self) -> DigitExperiment:
        """The server's own data, or the built-in set in its place."""
        return self.experiments.get("test", self.builtin)

    @property
    def downloading(self) -> bool:
        return self._download is not None and self._download.is_alive()

    def download(self) -> None:
        """Start the download, unless it is running or done."""
        with caches.locks.hold("start the download"):
            if not self.downloading and not self.experiments:
                self.download_problem, self.downloaded = "", 0.0
                self._download = Thread(target=self._fetch, daemon=True)
                self._download.start()

    def _fetch(self) -> None:
        try:
            self._adopt(open_download(lambda done: setattr(self, "downloaded", done)))
        except InputError as error:
            self.download_problem = str(error)
        else:
            Thread(target=self._warm_up, daemon=True).start()

    def _warm_up(self) -> None:
        """Prepare the first answer, and then, once the pad is up, Evaluate's first screen."""
        self.shelf.index()
        time.sleep(PAD_SECONDS)
        import_module("knn_ui.results.chart")  # its libraries are slow to import
        experiment = self.standard
        if len(experiment.data.train) < MOST_PREPARED:
            for preset in PRESETS:
                error_curve(experiment, Method(preset))

    def _adopt(self, splits: Splits) -> None:
        if splits["test"] is not self.builtin.data:
            self.shelf = Shelf(splits["test"].train, SharedCache())
            self.experiments = experiments_on(splits)


def library(progress: Progress = no_progress) -> Library:
    """The one library for the configured source."""
    return caches.libraries.get(configured_source(), Library, progress)


def penguins() -> Table:
    return caches.tables.get("penguins", lambda _: open_table("penguins"))
