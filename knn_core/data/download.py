"""Fetch UCI's archive once, check it, and keep it in the user's cache."""

import hashlib
import io
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from knn_core.common import InputError, Progress, no_progress
from knn_core.data.files import read_file

URL = "https://archive.ics.uci.edu/static/public/80/optical+recognition+of+handwritten+digits.zip"
SHA256 = "0d7b054fea010270e9b3f06411c654c5e59547732ad626381980baffe0a23fb0"
SIZE = 591_292
TIMEOUT = 10  # seconds of silence from the server


class DownloadError(InputError):
    """The message says why, in words that can follow "because"."""


def cache_file() -> Path:
    folder = os.environ.get("KNN_DIGITS_CACHE") or user_cache_path("knn-digits", appauthor=False)
    return Path(folder) / "optdigits.zip"


def cached_archive() -> bytes | None:
    """The archive, if the cache holds a sound copy."""
    with suppress(InputError):
        data = read_file(cache_file())
        return data if hashlib.sha256(data).hexdigest() == SHA256 else None
    return None


def download_archive(progress: Progress = no_progress) -> bytes:
    """Download into memory, so that a failure leaves nothing on disk."""
    from pooch import HTTPDownloader  # slow to import, and seldom needed

    url, buffer = os.environ.get("KNN_DIGITS_URL") or URL, _Buffer(progress)
    try:
        HTTPDownloader(timeout=TIMEOUT, chunk_size=1 << 14)(url, buffer, None)
    except OSError as error:  # the base of all of requests' errors
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise DownloadError(
            f"the download server answered with error {status}"
            if status
            else "the download was interrupted"
            if buffer.tell()
            else "the download server could not be reached"
        ) from error
    data = buffer.getvalue()
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise DownloadError("the download did not match its checksum")
    with suppress(OSError):  # without a writable cache, it is downloaded again next time
        _store(data, cache_file())
    return data


class _Buffer(io.BytesIO):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > SIZE:
            raise DownloadError("the download was larger than UCI's archive")
        self.progress((self.tell() + len(data)) / SIZE)
        return super().write(data)


def _store(data: bytes, path: Path) -> None:
    """Readers see the whole file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(data)
        draft.replace(path)
