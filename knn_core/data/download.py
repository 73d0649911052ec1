"""Fetch UCI's archive once, check it, and keep it in the user's cache."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from platformdirs import user_cache_path

from knn_core.common import InputError
from knn_core.data.files import read_file
from knn_core.jobs import Progress, no_progress

URL = "https://archive.ics.uci.edu/static/public/80/optical+recognition+of+handwritten+digits.zip"
SHA256 = "0d7b054fea010270e9b3f06411c654c5e59547732ad626381980baffe0a23fb0"
SIZE = 591_292
TIMEOUT = 10  # seconds of silence from the server
PATIENCE, SLOWEST = 15, 5000  # seconds; and a second more for each so many bytes that have come
CHUNK, POLL = 1024, 0.05  # bytes, and seconds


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
    data = fetch(os.environ.get("KNN_DIGITS_URL") or URL, progress)
    with suppress(OSError):  # without a writable cache, it is downloaded again next time
        _store(data, cache_file())
    return data


def fetch(url: str, progress: Progress = no_progress) -> bytes:
    """The archive, in memory. A thread receives it, as a trickle of bytes defeats any timeout."""
    received, failures, given_up = bytearray(), list[DownloadError](), Event()
    thread = Thread(target=_receive, args=(url, received, failures, given_up), daemon=True)
    start = time.monotonic()
    thread.start()
    while thread.is_alive():
        if time.monotonic() - start > PATIENCE + len(received) / SLOWEST:
            given_up.set()
            raise DownloadError("the download was too slow")
        thread.join(POLL)
        progress(min(1, len(received) / SIZE))
    if failures:
        raise failures[0]
    if hashlib.sha256(received).hexdigest() != SHA256:
        raise DownloadError("the download did not match its checksum")
    return bytes(received)


def _receive(url: str, received: bytearray, failures: list[DownloadError], given_up: Event) -> None:
    import requests  # slow to import, and seldom needed

    try:
        with requests.get(url, stream=True, timeout=TIMEOUT) as response:
            response.raise_for_status()
            for chunk in response.iter_content(CHUNK):
                received += chunk
                if len(received) > SIZE or given_up.is_set():
                    break
        cause = "the download was larger than UCI's archive" if len(received) > SIZE else ""
    except requests.HTTPError:
        cause = f"the download server answered with error {response.status_code}"
    except requests.exceptions.SSLError:
        cause = "the download server's certificate was not accepted"
    except OSError:  # the base of all of requests' errors
        unreached = "the download server could not be reached"
        cause = "the download was interrupted" if received else unreached
    if cause:
        failures.append(DownloadError(cause))


def _store(data: bytes, path: Path) -> None:
    """Readers see the whole file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(data)
        draft.replace(path)
