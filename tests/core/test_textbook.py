import zipfile

import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler

from knn_core import InputError, KNNClassifier
from knn_core.textbook import (
    autoNorm,
    classify0,
    createDataSet,
    file2matrix,
    handwritingClassTest,
    img2vector,
)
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


def test_auto_norm_against_scikit_learn():
    rows = np.random.default_rng(0).integers(-50, 900, (30, 3)) * (1, 0, 1)
    scaled, ranges, minima = autoNorm(rows)
    assert np.allclose(scaled, MinMaxScaler().fit_transform(rows))
    assert np.allclose((rows - minima) / ranges, scaled)


def test_file2matrix(public, tmp_path):
    path = public / "tables" / "datingTestSet.txt"
    rows, labels = file2matrix(path)
    assert np.allclose(rows, np.loadtxt(path, usecols=(0, 1, 2))) and labels[:3] == [3, 2, 1]
    (path := tmp_path / "own.txt").write_text("1\t2.5\t7\n3\t4.5\t8\n")
    assert file2matrix(path)[1] == [7, 8]
    path.write_text("1\t2.5\ta\n3\t\tb\n4\t5.5\tb\n")
    with pytest.raises(InputError, match="line 2"):
        file2matrix(path)
