import gzip
import struct
import zipfile

import numpy as np
import pytest

from knn_core import InputError
from knn_core.data import digit_set
from knn_core.data.builtin import FOLDER, builtin_set, shipped
from knn_core.data.sources import open_contents, open_source, open_zip
from knn_core.digits.taught import export_zip
from knn_core.evaluation.experiment import Experiment
from scripts import build_builtin
from tests.helpers import (
    ONE,
    SEVEN,
    grey,
    sample,
    saved,
    text_files,
    two_folders,
    uci_files,
    zipped,
)

CLEAN = two_folders()
LITTER = [
    ".DS_Store",
    "__MACOSX/testDigits/._0_0.txt",
    "testDigits/._0_0.txt",
    "testDigits/Thumbs.db",
    "testDigits/desktop.ini",
    "testDigits/0_0.txt:Zone.Identifier",
    "trainingDigits/.ipynb_checkpoints/0_0-checkpoint.txt",
]
SAVED = {
    "wrapped": {f"Downloads/test/{name}": data for name, data in CLEAN.items()},
    "upper case": {name.upper(): data for name, data in CLEAN.items()},
    "backslashes": {name.replace("/", "\\"): data for name, data in CLEAN.items()},
    "train and test": {
        n.replace("ingDigits", "").replace("Digits", ""): d for n, d in CLEAN.items()
    },
    "mnist_train": {f"mnist_{name.replace('Digits', '')}": data for name, data in CLEAN.items()},
    "val": {name.replace("testDigits", "val"): data for name, data in CLEAN.items()},
    "TrainImages": {
        name.replace("trainingDigits", "TrainImages").replace("testDigits", "TestImages"): data
        for name, data in CLEAN.items()
    },
    "littered": CLEAN | dict.fromkeys(LITTER, b"\0junk"),
}


def opened(files):
    return open_zip(zipped(files), "mine.zip")["test"]


def assert_same(first, second):
    for a, b in ((first.train, second.train), (first.test, second.test)):
        assert (a.bitmaps == b.bitmaps).all() and (a.labels == b.labels).all()


@pytest.mark.parametrize("files", SAVED.values(), ids=SAVED)
def test_sets_as_people_save_them(files):
    assert_same(opened(files), opened(CLEAN))


def test_a_folder_equals_its_zip(tmp_path):
    for name, data in SAVED["littered"].items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name.replace(":", "")).write_bytes(data)
    assert_same(open_source(tmp_path)["test"], opened(CLEAN))


def test_ucis_archive_equals_digits_zip(public, classic):
    splits = open_source(public / "uci-optdigits.zip")
    assert_same(splits["test"], classic)
    assert splits["test"].name == classic.name == "testDigits"
    assert (len(splits["new-writers"].train), len(splits["new-writers"].test)) == (3823, 1797)


@pytest.mark.parametrize(
    "pattern",
    [
        "{label}_{n}.txt",
        "set/{label}/img_{n}.txt",
        "{label}/{n}.txt",
        "writer{n}/{label}_0.txt",
        "{label}/writer{n}/a.txt",
    ],
)
def test_an_unsplit_set_is_split_by_label_and_says_so(pattern):
    data = opened(text_files(sample(100), pattern))
    assert np.unique(data.test.labels, return_counts=True)[1].tolist() == [2] * 10
    assert "stratified" in data.note and len(data.train) == 80
    reference = opened(text_files(sample(100)))
    assert set(map(bytes, data.test.rows)) == set(map(bytes, reference.test.rows))


def test_part_folders_are_never_taken_for_labels():
    data = opened({name.replace("/", "/n"): text for name, text in CLEAN.items()})
    assert "labels found are n0, n1" in data.note
    assert set(data.test.labels) == {f"n{digit}" for digit in range(10)}


def test_pictures_in_named_folders():
    shapes = {"one": ONE, "seven": SEVEN}
    data = opened({f"{k}/IMG_{n}.png": saved(grey(s)) for k, s in shapes.items() for n in range(5)})
    assert data.test.labels.tolist() == ["one", "seven"] and Experiment(data).repeats == 2


def test_files_that_are_not_used_are_named():
    others = [
        "README.md",
        "extra/3_0.txt",
        "old.zip",
        "testDigits/labels.csv",
        "testDigits/IMG_1.AAE",
    ]
    note = opened(CLEAN | dict.fromkeys(others, b"file,digit")).note
    assert all(name in note for name in others)


def test_every_label_with_two_digits_is_tested_and_one_with_fewer_is_named():
    data = opened(text_files(sample(20)) | text_files(sample(1), "x_{n}.txt"))
    assert sorted(data.test.labels) == [*"0123456789"] and "no test digit: x." in data.note


@pytest.mark.parametrize(
    "spelling", ["zéro".encode(), "ze\u0301ro".encode(), "zéro".encode("cp437")]
)
def test_accents_in_a_zip_that_does_not_say_how_they_are_spelled(spelling):
    stand_in = "Q" * len(spelling)
    files = text_files(sample(5), stand_in + "/{n}.txt") | text_files(sample(5, 1), "un/{n}.txt")
    data = open_zip(zipped(files).replace(stand_in.encode(), spelling), "a.zip")["test"]
    assert set(data.test.labels) == {"un", "zéro"}


def test_another_source_as_the_test_set(tmp_path):
    (tmp_path / "ten.zip").write_bytes(export_zip(sample(10, 3)))
    (tmp_path / "split.zip").write_bytes(zipped(CLEAN))
    ten, parts = (open_contents(tmp_path / name)["test"] for name in ("ten.zip", "split.zip"))
    data = digit_set.tested_on(builtin_set(), ten)
    assert data.train is builtin_set().train and (data.test.rows == sample(10, 3).rows).all()
    assert len(digit_set.tested_on(builtin_set(), parts).test) == 20


@pytest.mark.parametrize(
    "files, words",
    [
        (CLEAN | {"testDigits/3_99.txt": b"0101"}, "testDigits/3_99.txt, line 1"),
        (CLEAN | {"testDigits/seven.txt": b""}, "seven.txt: has no label"),
        (CLEAN | {"testDigits/3_99.png": b"\x89PNG"}, "3_99.png: neither"),
        (CLEAN | {"old/testDigits/3_1.txt": b""}, "found both"),
        ({"1/1_0.txt": b"", "2/3_0.txt": b""}, "name says 3 but its folder says 2"),
        (text_files(sample(10), "7_{n}.txt"), "only the label 7"),
        (text_files(sample(50), "{n}_{label}.txt"), "only one digit of each label"),
        (text_files(sample(10), "cat/{n}.txt"), "all 10 files are in one folder, cat"),
        (
            CLEAN | {"testDigits/3_98.txt": b"1", "trainingDigits/3_99.png": b""},
            "2 files.*3_99.*3_98",
        ),
        ({"set/inner.zip": zipped(CLEAN)}, r"holds other archives \(set/inner.zip\)"),
        ({"iris.data": b"5.1,3.5,setosa\n"}, "a square of pixels"),
        ({".DS_Store": b""}, "holds no digits"),
        (uci_files() | {"optdigits-orig.cv.Z": b"junk"}, "optdigits-orig.cv.Z"),
        ({name: data[:-200] for name, data in uci_files().items()}, "cut short"),
        ({"optdigits-orig.tra.Z": b""}, "cv.Z is missing"),
        ({"t10k-images-idx3-ubyte": b""}, "t10k-labels file is missing"),
    ],
)
def test_a_faulty_set_is_refused_with_the_cause(files, words):
    with pytest.raises(InputError, match=words):
        opened(files)


def test_a_missing_source_and_a_non_zip(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        open_source(tmp_path / "nowhere")
    with pytest.raises(InputError, match="a.zip: cannot be read as a zip"):
        open_zip(b"text", "a.zip")


def test_a_zip_is_never_extracted_wherever_its_paths_point(monkeypatch):
    monkeypatch.setattr(zipfile.ZipFile, "_extract_member", None)
    assert_same(opened({f"../{name}": data for name, data in CLEAN.items()}), opened(CLEAN))


@pytest.mark.parametrize("pack, ending", [(bytes, ""), (gzip.compress, ".gz"), (bytes, ".gz")])
def test_idx_files(pack, ending):
    files = {}
    for part, digits in {"train": sample(30), "t10k": sample(10)}.items():
        images = struct.pack(">4I", 2051, len(digits), 32, 32) + bytes(digits.rows * np.uint8(255))
        labels = struct.pack(">2I", 2049, len(digits)) + bytes(digits.labels.astype(np.uint8))
        files[f"{part}-images-idx3-ubyte{ending}"] = pack(images)
        files[f"{part}-labels.idx1-ubyte{ending}"] = pack(labels)
    data = opened(files)
    assert len(data.train) == 30 and (data.test.labels == sample(10).labels).all()
    assert np.mean(data.test.bitmaps == sample(10).bitmaps) > 0.93
    with pytest.raises(InputError, match="t10k-images.*does not match its header"):
        opened(files | {f"t10k-images-idx3-ubyte{ending}": pack(images[:-1])})


def test_the_built_in_set_is_small_and_split():
    assert sum(file.stat().st_size for file in FOLDER.glob("*.npz")) < 3_000_000
    data = builtin_set()
    assert (len(data.train), len(data.test), Experiment(data).repeats) == (5438, 1359, 0)


def test_the_shipped_digits_are_what_the_script_builds():
    (bitmaps, labels, _), digits = build_builtin.real_digits(), shipped("builtin")
    assert (labels.astype(str) == digits.labels).all()
    assert np.mean(bitmaps == digits.bitmaps) > 0.999  # resizing may round otherwise elsewhere
