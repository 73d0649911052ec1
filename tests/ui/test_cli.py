import csv
import json

import pytest
from click.testing import CliRunner

from knn_core.data.sources import open_source
from knn_core.digits.presets import Method
from knn_core.digits.taught import export_zip
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_ui.cli import main
from tests.helpers import (
    SEVEN,
    ZERO,
    grey,
    moved,
    sample,
    text_files,
    through,
    two_folders,
    zipped,
)
from tests.ui.steps import run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.zip").write_bytes(zipped(two_folders()))
    (tmp_path / "zero.txt").write_bytes(*text_files(sample(1)).values())
    (tmp_path / "bad.png").write_bytes(b"no")
    grey(SEVEN).save(tmp_path / "=seven.png")
    return tmp_path


def test_evaluate_on_test_digits(public):
    result = json.loads(run("evaluate", "--data", public / "digits.zip", "--format", "json").stdout)
    assert (result["train_size"], result["test_size"], len(result["curve"])) == (1934, 946, 25)
    assert result["curve"][2]["k"] == 3 and 0 < result["curve"][2]["test_errors"] < 0.02 * 946
    assert result["chosen_k"] == min(result["curve"], key=lambda row: row["validation_errors"])["k"]


def test_evaluate_reads_idx_files_from_a_folder(public, tmp_path):
    for file in public.glob("t10k-*"):
        (tmp_path / file.name).symlink_to(file)
    output = run("evaluate", "--data", tmp_path, "--max-k", 3).stdout
    assert "errors of 2,000" in output and "stratified split" in output


def test_every_flag_reaches_the_core(folder):
    flags = "--preset best --metric cosine --weights distance --class-weight balanced --folds 4"
    result = run(
        "evaluate", "--data", "set.zip", *flags.split(), "--min-k=2", "--max-k=9", "--format=json"
    )
    method = Method("best", "cosine", "distance", "balanced")
    expected = error_curve(Experiment(open_source("set.zip")["test"]), method, 4, (2, 9))
    assert json.loads(result.stdout)["curve"] == expected.rows()


def test_csv_holds_only_rows(folder):
    result = run("evaluate", "--data", "set.zip", "--max-k", 4, "--format", "csv")
    assert [row["k"] for row in csv.DictReader(result.stdout.splitlines())] == list("1234")
    assert "set.zip" in result.stderr


def test_evaluate_downloads_and_scores_new_writers(mirror):
    result = json.loads(run("evaluate", "--split", "new-writers", "--format", "json").stdout)
    assert (result["train_size"], result["test_size"]) == (170, 10)


def test_one_bad_file_does_not_stop_the_others(folder):
    result = run("classify", "=seven.png", "bad.png", "gone.png", "zero.txt", "--format", "json")
    seven, bad, gone, zero = json.loads(result.stdout)
    assert seven == {"file": "=seven.png", "digits": "7", "sure": True, "text": "7"}
    assert zero["digits"] == "0"
    assert set(bad) == set(gone) == {"file", "error"} and result.exit_code == 1


def test_classify_uses_taught_examples(folder):
    (folder / "mine.zip").write_bytes(zipped({"8_0.txt": (folder / "zero.txt").read_bytes()}))
    assert (
        "zero.txt,8,True" in run("classify", "zero.txt", "--taught=mine.zip", "--format=csv").stdout
    )
    assert "bad.png: cannot be read" in run("classify", "zero.txt", "--taught=bad.png").output


def test_file_names_stay_text(folder):
    assert "\n'=seven.png,7," in run("classify", "=seven.png", "--format", "csv").stdout
    assert "\\x1b[2J" in run("classify", "\x1b[2J").stdout


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        ("evaluate --data nowhere", 1, "nowhere"),
        ("serve --data nowhere", 1, "nowhere"),
        ("evaluate --data set.zip --split new-writers", 1, "needs UCI's archive"),
        ("evaluate set.zip", 2, "--data set.zip"),
        ("evaluate --max-k 0", 2, "max-k"),
        ("evaluate --min-k 9 --max-k 3", 2, "above"),
        ("classify", 2, "FILE"),
        ("classify zero.txt --data set.zip --preset textbook -k 41", 1, "41"),
    ],
)
def test_exit_status(folder, monkeypatch, arguments, status, words):
    monkeypatch.setenv("KNN_DIGITS_DATA", "builtin")  # serve changes it; this puts it back
    result = run(*arguments.split())
    assert result.exit_code == status and words in result.output


def test_text_keeps_lines_points_and_signs_in_every_format(folder):
    minus, point = [through((10, 150), (60, 150))], [through((262, 545), (264, 547))]
    lines = SEVEN + minus + moved(SEVEN, 1, 0, 300) + point + moved(ZERO, 1, 220, 300)
    grey(lines, size=(500, 600)).save(folder / "two.png")
    grey(SEVEN + minus).save(folder / "one.png")
    (result,) = json.loads(run("classify", "two.png", "--format=json").stdout)
    assert (result["digits"], result["text"]) == ("770", "-7\n7.0")
    assert run("classify", "one.png", "two.png", "--format=csv").stdout.endswith(
        'one.png,7,True,,-7\ntwo.png,770,True,,"\'-7\n7.0"\n'
    )
    table = run("classify", "two.png").stdout.splitlines()
    assert [line.split() for line in table[1:]] == [["two.png", "-7", "True"], ["7.0"]]


def test_evaluate_on_another_source(folder):
    (folder / "mine.zip").write_bytes(export_zip(sample(10, 3)))
    result = json.loads(
        run("evaluate", "--data=set.zip", "--test=mine.zip", "--format=json").stdout
    )
    assert (result["data"], result["train_size"], result["test_size"]) == ("mine.zip", 40, 10)


@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_name_that_the_outputs_encoding_lacks(folder, form):
    grey(SEVEN).save("七é.png")
    result = CliRunner("cp1252").invoke(main, ["classify", "七é.png", "--format", form])
    assert result.exit_code == 0 and "\\u4e03é.png" in result.stdout
