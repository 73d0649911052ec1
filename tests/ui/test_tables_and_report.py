"""Tables, classes and the report, through the command line and the page."""

import json
import re
from html import unescape

import pytest

from knn_core.data.builtin import FOLDER
from knn_core.data.sources import open_table
from knn_core.digits.presets import Method
from knn_core.digits.taught import export_zip
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_ui.results import report
from tests.helpers import sample, two_folders, zipped
from tests.ui.steps import labelled, opened, run, shown

PENGUINS = (FOLDER / "penguins.csv").read_text()
ZIPS = {f"{name}.zip": export_zip(sample(10, n)) for n, name in enumerate(["<i>a", "b", "c"])}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.zip").write_bytes(zipped(two_folders()))
    (tmp_path / "birds.csv").write_text(PENGUINS)
    return tmp_path


def result(*arguments):
    return json.loads(run("evaluate", "--format=json", *arguments).stdout)


@pytest.mark.parametrize("scale", [None, "standard", "minmax", "none"])
def test_the_three_interfaces_agree(scale):
    data = open_table("birds.csv").data_set("island", ["body_mass_g", "bill_depth_mm"])
    curve = error_curve(Experiment(data), Method("textbook", scale=scale))
    options = ["--label=island", "--feature=body_mass_g", "--feature=bill_depth_mm"]
    options += [f"--scale={scale}"] if scale else []
    assert result("--data=birds.csv", *options)["curve"] == curve.rows()
    query = {"label": "island", "feature": list(data.features), "scale": scale or ""}
    page = shown(opened("pages/evaluate.py", data="Penguins", **query))
    assert f"k = {curve.chosen_k}: {curve.test_errors} wrong" in page


def test_a_table_as_the_test_set_leaves_every_training_row_stored(folder):
    (folder / "few.csv").write_text("\n".join(PENGUINS.splitlines()[::30]))
    found = result("--data=birds.csv", "--test=few.csv")
    assert (found["data"], found["train_size"], found["test_size"]) == ("few.csv", 342, 11)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("--data set.zip --scale none", "are for a table"),
        ("--data penguins --preset best", "are for digits"),
        ("--data penguins --test set.zip", "set.zip: holds no table"),
        ("--data birds.csv --report birds.csv", "must end in .html"),
        ("--data penguins --report r.pdf", "must end in .html"),
        ("--data penguins --report no/where.html", "cannot be written"),
    ],
)
def test_options_that_do_not_fit_are_refused(arguments, words):
    outcome = run("evaluate", *arguments.split())
    assert outcome.exit_code == 1 and words in outcome.output


def test_a_table_is_compared_with_always_giving_one_answer_and_a_quantity_is_named():
    test = open_table("birds.csv").data_set().test
    words = run("evaluate", "--data=birds.csv").stdout
    assert f"Always answering Adelie would get {sum(test.labels != 'Adelie')} of" in words
    assert "quantity" not in words
    assert "KNNRegressor" in run("evaluate", "--data=birds.csv", "--label=flipper_length_mm").stdout


def test_a_dropped_table_says_what_was_left_out_and_has_pins_of_its_own():
    app = opened("pages/evaluate.py", data="Your own", pin="best")
    app.file_uploader("own_zip").upload("birds.csv", PENGUINS.encode()).run()
    assert "body_mass_g, year. Left out 2 columns: island (text)" in shown(app)
    labelled(app, "Pin these curves").click().run()
    page = shown(app.selectbox("scale").set_value("none").run())
    assert re.findall(r"</i><b>(.*?)</b>", page) == ["Standard scaling", "No scaling"]
    label = next(box for box in app.selectbox if box.label == "Label")
    assert "it holds measurements" in shown(label.set_value("bill_depth_mm").run())


def test_a_class_by_page_and_by_command(folder):
    app = opened("pages/evaluate.py", data="Your own")
    app.file_uploader("own_zip").set_value([(n, d, "") for n, d in ZIPS.items()]).run()
    assert "<td>&lt;i&gt;a</td><td>10</td>" in shown(app) and "On the built-in set:" in shown(app)
    (folder / "class").mkdir()
    for name in ("b.zip", "c.zip"):
        (folder / "class" / name).write_bytes(ZIPS[name])
    by_folder = result("--data=set.zip", "--test=class")
    by_name = result("--data=set.zip", "--test=class/b.zip", "--test=class/c.zip")
    assert by_folder["writers"] == by_name["writers"]
    at_chosen_k = by_folder["curve"][by_folder["chosen_k"] - 1]["test_errors"]
    assert sum(writer["errors"] for writer in by_folder["writers"]) == at_chosen_k


def test_a_late_students_zip_is_added_and_a_damaged_one_changes_nothing():
    app = opened("pages/evaluate.py", data="Your own")
    app.file_uploader("own_zip").upload("b.zip", ZIPS["b.zip"]).run()
    app.file_uploader[0].upload("c.zip", ZIPS["c.zip"]).run()
    assert "the digits of 2 writers" in shown(app)
    app.file_uploader[0].upload("d.zip", b"no").run()
    assert "Nothing was added. d.zip" in shown(app) and "the digits of 2 writers" in shown(app)


def test_the_report_names_every_mistake_and_needs_no_other_file(folder, monkeypatch):
    monkeypatch.setattr(report, "MOST_NEIGHBORS", 2)
    found = result("--data=set.zip", "--report=r.html", "--min-k=2", "--max-k=2")
    html = (folder / "r.html").read_text("utf-8")
    errors = found["curve"][0]["test_errors"]
    assert errors > 1 and len(set(re.findall(r"testDigits/\d_\d+.txt", html))) == errors
    assert html.count('class="mistake"') == 1 and 'class="matrix"' in html
    assert "Raw pixels</text>" in html  # the chart names its curve
    assert "<script" not in html and not re.search(r'(src|href)="(?!data:)', html)


def test_a_tables_words_stay_text_in_the_report(folder):
    hostile = PENGUINS.replace("Adelie", "<script>A").replace("bill_length_mm", "<b onclick=x>.[0]")
    (folder / "birds.csv").write_text(hostile)
    result("--data=birds.csv", "--report=r.html")
    html = (folder / "r.html").read_text("utf-8")
    outside_attributes = re.sub(r'="[^"]*"', "", html)
    assert "<script>" not in outside_attributes and "<b onclick" not in outside_attributes
    assert html.count("<svg") == 2 and "<b onclick=x>.[0]</text>" in unescape(html)
