"""The pages without a browser."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from knn_core import KNNClassifier
from knn_core.digits.taught import export_zip
from knn_ui.library import library
from tests.helpers import sample, text_files, two_folders, zipped
from tests.ui.steps import labelled, opened, shown


def test_draw_does_not_wait_for_the_download_and_visitors_share_one(mirror):
    mirror.gate.clear()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: library().download(), range(8)))
    assert "A flattened picture" in shown(opened()) and library().downloading
    mirror.gate.set()
    assert "Errors on testDigits" in shown(opened("pages/evaluate.py"))
    assert mirror.requests == 1


def test_evaluate_explains_the_built_in_set_and_retries(mirror):
    mirror.fault = "missing"
    app = opened("pages/evaluate.py")
    assert "built-in set, because the download server answered" in shown(app)
    assert "testDigits" not in shown(app)
    mirror.fault = None
    assert "Errors on testDigits" in shown(labelled(app, "Retry").click().run())


def test_a_dropped_zip_affects_that_visitor_alone(mirror):
    mirror.fault = "missing"
    app = opened("pages/evaluate.py")
    app.file_uploader("stand_in_zip").upload("mine.zip", zipped(two_folders())).run()
    assert "Errors on mine.zip" in shown(app)
    assert "mine.zip" not in shown(opened("pages/evaluate.py"))


def test_a_stand_in_that_lacks_the_new_writers_lets_the_page_finish(mirror):
    mirror.fault = "missing"
    app = opened("pages/evaluate.py", data="New writers")
    app.file_uploader("stand_in_zip").upload("mine.zip", zipped(two_folders())).run(timeout=20)
    assert "Errors on the built-in set" in shown(app)


def test_own_digits_with_awkward_labels_stay_text():
    files = text_files(sample(50), "<img src=x>{label}/{n}.txt")
    app = opened("pages/evaluate.py", data="Your own")
    app.file_uploader("own_zip").upload("<b>.zip", zipped(files)).run()
    assert "&lt;img src=x&gt;" in shown(app) and "<img src=x>" not in shown(app)
    assert "Errors on &lt;b&gt;.zip" in shown(app) and "stratified split" in shown(app)
    labelled(app, "Remove it").click().run()
    assert "Errors on" not in shown(app)
    app.file_uploader("own_zip").upload("bad.zip", b"no").run()
    assert "bad.zip: cannot be read" in shown(app)


def test_ten_digits_from_draw_are_the_test_set_and_stay_out_of_standard(mirror):
    mirror.fault = "missing"
    app = opened("pages/evaluate.py", data="Your own")
    app.file_uploader("own_zip").upload("mine.zip", export_zip(sample(10))).run()
    assert "Errors on mine.zip" in shown(app) and " of 10</span>" in shown(app)
    app.selectbox("data").set_value("Standard").run()
    assert "mine.zip" not in shown(app) and "Showing the built-in set" in shown(app)
    assert "Retry 1 failed too" in shown(labelled(app, "Retry").click().run())


def test_a_file_can_be_used_while_the_download_crawls(mirror):
    mirror.gate.clear()
    app = opened("pages/evaluate.py", {"waited": True})
    app.file_uploader("stand_in_zip").upload("mine.zip", zipped(two_folders())).run()
    assert "Errors on mine.zip" in shown(app) and library().downloading


def test_a_fourth_pair_of_pins_is_refused_aloud():
    pins = [
        f"{preset}{how}"
        for preset in ("best", "textbook")
        for how in ("", ", weighted", ", balanced")
    ]
    app = opened("pages/evaluate.py", pin=pins, metric="cosine")
    assert labelled(app, "Pin these curves").disabled and "6 curves can be pinned" in shown(app)
    assert app.multiselect("pin").value == pins


def test_evaluate_on_test_digits(public, classic, monkeypatch):
    model = KNNClassifier(3).fit(classic.train.rows, classic.train.labels)
    errors = np.sum(model.predict(classic.test.rows) != classic.test.labels)
    monkeypatch.setenv("KNN_DIGITS_DATA", str(public / "digits.zip"))
    app = opened("pages/evaluate.py", preset="textbook", k="3")
    assert shown(app).count(
        "errors of 946"
    ) == 2 and f"Raw pixels at k = 3: {errors} wrong" in shown(app)
    assert "same pool of 30 writers" in shown(app)
    assert "only in UCI" in shown(app.selectbox("data").set_value("New writers").run())


def test_nonsense_in_the_address_is_ignored(mirror):
    app = opened("pages/evaluate.py", data="/etc", k="99", pin="x", range="0", cell="<b>")
    assert "Errors on testDigits" in shown(app)
