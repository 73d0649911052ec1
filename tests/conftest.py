"""No test may reach an outside host or the user's cache; with NO_SKIPS=1, none may skip."""

import os
from pathlib import Path

import pytest

from knn_core.data.sources import open_source
from knn_core.digits.reader import Reader
from knn_ui import caches
from tests.helpers import Mirror

NOWHERE = "http://127.0.0.1:9/optdigits.zip"


@pytest.fixture(scope="session", autouse=True)
def offline(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KNN_DIGITS_URL", NOWHERE)
        patch.setenv("KNN_DIGITS_DATA", "builtin")
        patch.setenv("KNN_DIGITS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def public():
    """The folder of public data sets that docs/benchmarks.md lists."""
    if not (folder := os.environ.get("KNN_DIGITS_TEST_DATA")):
        pytest.skip("needs the public data: set KNN_DIGITS_TEST_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def classic(public):
    return open_source(public / "digits.zip")["test"]


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """A first run: no source, an empty cache, and a loopback server in place of UCI's."""
    with Mirror(monkeypatch) as server:
        monkeypatch.delenv("KNN_DIGITS_DATA")
        monkeypatch.setenv("KNN_DIGITS_URL", server.url)
        monkeypatch.setenv("KNN_DIGITS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(caches, "libraries", caches.SharedCache())
        yield server


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipping is not allowed: {report.longrepr}"
    return report
