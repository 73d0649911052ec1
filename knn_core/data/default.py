"""Which data to use: the source asked for, else UCI's archive, else the built-in set."""

import logging
import os
from pathlib import Path

from knn_core.data.contents import Splits
from knn_core.data.download import DownloadError, cached_archive, download_archive
from knn_core.data.sources import open_source, open_zip
from knn_core.jobs import Progress, no_progress


def configured_source() -> str | None:
    return os.environ.get("KNN_DIGITS_DATA") or None


def open_local(source: str | Path | None = None, progress: Progress = no_progress) -> Splits | None:
    """The data, unless it would have to be downloaded."""
    if source := source or configured_source():
        return open_source(source, progress)
    archive = cached_archive()
    return open_zip(archive, "UCI's archive") if archive else None


def open_download(progress: Progress = no_progress) -> Splits:
    return open_zip(download_archive(progress), "UCI's archive")


def open_data(source: str | Path | None = None, progress: Progress = no_progress) -> Splits:
    """A failed download is logged as a warning, and the built-in set stands in."""
    try:
        return open_local(source, progress) or open_download(progress)
    except DownloadError as error:
        logging.getLogger(__name__).warning("Using the built-in set, because %s.", error)
        return open_source("builtin")
