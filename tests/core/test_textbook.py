import zipfile

import numpy as np

from knn_core import KNNClassifier
from knn_core.textbook import classify0, createDataSet, handwritingClassTest, img2vector
from tests.helpers import sample, text_files, two_folders, zipped


def test_classify0():
    assert classify0([0, 0], *createDataSet(), 3) == "B"
    assert classify0(np.array([[1, 1.2]]), *createDataSet(), 3) == "A"


def test_classify0_agrees_with_the_classifier_on_ties():
    rng = np.random.default_rng(0)
    X, y, queries = (
        rng.integers(0, 3, (40, 2)),
        rng.choice([*"abc"], 40),
        rng.integers(0, 3, (20, 2)),
    )
    expected = KNNClassifier(6).fit(X, y).predict(queries).tolist()
    assert [classify0(query, X, y, 6) for query in queries] == expected


def test_img2vector(tmp_path):
    (tmp_path / "a.txt").write_bytes(*text_files(sample(1)).values())
    np.testing.assert_array_equal(img2vector(tmp_path / "a.txt"), sample(1).rows * 1.0, strict=True)


def test_handwriting_class_test_reports_every_file(public, capsys):
    handwritingClassTest(public / "digits.zip")
    *lines, count, ratio = capsys.readouterr().out.splitlines()
    errors = sum(line.split()[-1] != line.split()[-3][0] for line in lines)
    assert len(lines) == 946 and 0 < errors < 0.02 * 946
    assert count.startswith(f"errors: {errors} of 946") and f"{errors / 946:.6f}" in ratio


def test_handwriting_class_test_finds_the_tutorials_folders(tmp_path, monkeypatch, capsys):
    (tmp_path / "digits.zip").write_bytes(zipped(two_folders()))
    zipfile.ZipFile(tmp_path / "digits.zip").extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KNN_DIGITS_DATA")
    handwritingClassTest()
    assert " of 20 " in capsys.readouterr().out


def test_test_digits_get_the_same_answers_in_any_row_order(classic):
    shuffled = classic.train[np.random.default_rng(0).permutation(1934)]
    first, second = (KNNClassifier().fit(d.rows, d.labels) for d in (classic.train, shuffled))
    assert (first.predict(classic.test.rows) == second.predict(classic.test.rows)).all()
