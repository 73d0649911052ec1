"""The data that all visitors share. Nothing that a visitor brings is ever put here."""

import time
from importlib import import_module
from threading import Lock, Thread

from knn_core.common import InputError, Progress, silent
from knn_core.data.builtin import builtin_set
from knn_core.data.default import configured_source, open_download, open_local
from knn_core.data.sources import Splits
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.reader import Shelf
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment

MAX_K = 50  # on the pages


def experiments_on(splits: Splits) -> dict[str, Experiment]:
    return {name: Experiment(data, MAX_K) for name, data in splits.items()}


class Library:
    """Local data is read at once. A download runs in the background, so no page must wait."""

    def __init__(self, progress: Progress = silent) -> None:
        self.builtin = Experiment(builtin_set(), MAX_K)
        self.experiments: dict[str, Experiment] = {}  # by split; empty on the built-in set alone
        self.shelf = Shelf()
        self.source_problem = self.download_problem = ""
        self.downloaded = 0.0
        self._download: Thread | None = None
        self._starting = Lock()
        try:
            if splits := open_local(progress=progress):
                self._adopt(splits)
            else:
                self.download()
        except InputError as error:
            self.source_problem = str(error)
        Thread(target=self._warm_up, daemon=True).start()

    @property
    def standard(self) -> Experiment:
        """The server's own data, or the built-in set in its place."""
        return self.experiments.get("test", self.builtin)

    @property
    def downloading(self) -> bool:
        return self._download is not None and self._download.is_alive()

    def download(self) -> None:
        """Start the download, unless it is running or done."""
        with self._starting:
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
        self.shelf.references()
        time.sleep(1.5)
        import_module("knn_ui.charts")  # its libraries are slow to import
        experiment = self.standard
        if len(experiment.data.train) < 10_000:
            for preset in PRESETS:
                error_curve(experiment, Method(preset))

    def _adopt(self, splits: Splits) -> None:
        if splits["test"] is not self.builtin.data:
            self.shelf = Shelf(splits["test"].train)
            self.experiments = experiments_on(splits)


_current: dict[str | None, Library] = {}
_opening = Lock()


def library(progress: Progress = silent) -> Library:
    """The one library for the configured source."""
    with _opening:
        if (source := configured_source()) not in _current:
            _current.clear()
            _current[source] = Library(progress)
        return _current[source]
