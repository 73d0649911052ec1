"""Visitors share results without evicting or blocking each other."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest

from knn_core.data.digit_set import DataSet
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import PRESETS, Method
from knn_core.methods.metrics import METRICS
from knn_ui import library
from knn_ui.caches import SharedCache
from tests.helpers import sample

PATIENCE = 20  # seconds; only a deadlock takes so long


def test_a_slow_key_holds_up_only_those_who_want_it_and_shows_them_progress():
    cache, started, seen, finish = SharedCache(), Event(), Event(), Event()

    def slow(progress):
        progress(0.4)
        started.set()
        assert finish.wait(PATIENCE)
        return "slow"

    with ThreadPoolExecutor(3) as pool:
        first = pool.submit(cache.get, "a", slow)
        assert started.wait(PATIENCE)
        second = pool.submit(cache.get, "a", pytest.fail, lambda done: done == 0.4 and seen.set())
        assert pool.submit(cache.get, "b", lambda _: "quick").result(PATIENCE) == "quick"
        assert seen.wait(PATIENCE)
        finish.set()
        assert first.result() == second.result() == "slow"


def test_a_visitor_who_leaves_frees_the_key():
    cache = SharedCache()
    with pytest.raises(ZeroDivisionError):
        cache.get("a", lambda _: 1 / 0)
    assert cache.get("a", lambda _: 1) == 1


def test_the_least_recently_used_result_goes_first():
    cache, computed = SharedCache(budget=200), []
    for key in "abacab":
        cache.get(key, lambda _, key=key: computed.append(key) or np.zeros(10))
    assert computed == [*"abcb"]


def test_the_fullest_page_fits_its_cache(monkeypatch):
    monkeypatch.setattr(library, "SPARE_BYTES", 0)
    experiment = library.shared_experiment(DataSet("toy", sample(100), sample(50, 1)))
    methods = [Method(preset, metric) for preset in PRESETS for metric in METRICS]

    def page():
        for method in methods[: library.MOST_METHODS]:
            for part in ("test", "validation", "training"):
                experiment.predictions(method, part)
                experiment.neighbors(method, part)

    page()
    monkeypatch.setattr(DigitIndex, "__init__", None)
    page()


def test_visitors_with_different_distances_keep_their_indexes():
    shelf = library.library().shelf
    first = [shelf.index("best", metric) for metric in ("cosine", "manhattan")]
    assert [shelf.index("best", metric) for metric in ("cosine", "manhattan")] == first
