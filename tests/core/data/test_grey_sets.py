"""Pixel tables, .npz files and EMNIST: each form gives the same digits."""

import io
import struct

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_digits

from knn_core import InputError
from knn_core.data.contents import read_contents
from knn_core.data.digit_file import file_bitmap
from knn_core.data.files import files_in
from knn_core.data.sources import open_source
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.ink.bitmap import grey_to_bitmap
from tests.helpers import sample, saved, zipped

IMAGES = np.pad(sample(20).bitmaps[:, ::2, ::2] * np.uint8(255), ((0, 0), (2, 2), (2, 2)))
LABELS = sample(20).labels.astype(int)
PIXELS = pd.DataFrame(IMAGES.reshape(20, -1)).add_prefix("pixel")
FIRST, LAST = (
    pd.concat(parts, axis=1)
    for parts in (
        [pd.Series(LABELS, name="label"), PIXELS],
        [PIXELS, pd.Series(LABELS, name="answer")],
    )
)


def table(frame=FIRST, index=False, **how):
    return frame.to_csv(index=index, **how).encode()


def arrays(**named):
    file = io.BytesIO()
    np.savez(file, **named)
    return file.getvalue()


def contents(data, name="set"):
    return read_contents(*files_in([(name, data)]))["test"]


def assert_right(digits):
    assert digits.labels.tolist() == sample(20).labels.tolist()
    assert (digits.bitmaps == [grey_to_bitmap(image) for image in IMAGES]).all()


SHARES = FIRST.assign(**(PIXELS / 255))
FORMS = {
    "Kaggle": table(),
    "no header": table(header=False),
    "label last": table(LAST),
    "label last, no header": table(LAST, header=False),
    "row numbers": table(index=True),
    "columns moved": table(FIRST[FIRST.columns[::-1]]),
    "a padded title": b"My digits" + b"," * 400 + b"\n" + table(),
    "remarks": table(FIRST.assign(remark="neat")),
    "tabs": table(sep="\t"),
    "spaces": table(sep=" ", header=False),
    "floats": table(SHARES.astype(float), header=False),
    "decimal commas": table(SHARES, sep=";", decimal=","),
    "ink low": table(FIRST.assign(**(255 - PIXELS))),
    "quoted": table(quoting=1),
    "from a spreadsheet": b"\xef\xbb\xbfMy digits\r\n\r\n"
    + table(lineterminator="\r\n")
    + b",,\r\n",
    "npz": arrays(images=IMAGES, labels=LABELS),
    "npz of rows": arrays(x_train=IMAGES.reshape(20, -1) / 255, y_train=LABELS[:, None]),
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_one_part(data):
    found = contents(data)
    assert_right(found.train)
    assert not found.test


KERAS = arrays(x_train=IMAGES[:10], y_train=LABELS[:10], x_test=IMAGES, y_test=LABELS)
SPLIT = {
    "Keras": KERAS,
    "Keras, zipped": zipped({"data/mnist.npz": KERAS}),
    "tables": zipped({"mnist_test.csv": table(), "mnist_train.csv": table(FIRST[:10])}),
    "UCI": zipped({"optdigits.tes": table(LAST), "optdigits.tra": table(LAST[:10])}),
}


@pytest.mark.parametrize("data", SPLIT.values(), ids=SPLIT)
def test_two_parts(data):
    assert_right(contents(data).test)
    assert len(contents(data).train) == 10


def test_one_label_that_is_a_word_leaves_the_others_whole_numbers():
    found = contents(table(FIRST.assign(label=["unknown", *LABELS[1:]])))
    assert found.train.labels.tolist() == ["unknown", *sample(20).labels[1:]]


def test_a_table_without_labels_is_named_as_not_used():
    found = contents(zipped({"train.csv": table(), "test.csv": table(PIXELS)}))
    assert_right(found.train)
    assert found.note == "Files not used: test.csv."


def test_emnist_is_turned_upright_and_two_of_its_sets_are_not_mixed():
    images = struct.pack(">4I", 2051, *IMAGES.shape) + IMAGES.swapaxes(1, 2).tobytes()
    labels = struct.pack(">2I", 2049, 20) + LABELS.astype(np.uint8).tobytes()
    files = {
        "emnist-digits-test-images-idx3-ubyte": images,
        "emnist-digits-test-labels-idx1-ubyte": labels,
    }
    assert_right(contents(zipped(files)).train)
    with pytest.raises(InputError, match="found both"):
        contents(zipped(files | {"emnist-letters-test-images-idx3-ubyte": b""}))


@pytest.mark.parametrize(
    "data, words",
    [
        (
            table(
                FIRST.astype(object).mask(
                    (FIRST.index == 4)[:, None] & (FIRST.columns == "pixel7"), "?"
                )
            ),
            "line 6",
        ),
        (table()[:-30], "line 21"),
        (arrays(images=IMAGES), "labels is missing"),
        (arrays(images=IMAGES, labels=LABELS[:5]), "20 images but 5 labels"),
        (arrays(images=IMAGES[:, :3], labels=LABELS), "square grey pictures"),
        (arrays(images=np.array([{}]), labels=LABELS), "cannot be read"),
    ],
    ids=["a word", "cut short", "no labels", "too few labels", "not square", "a pickle"],
)
def test_faults_are_named(data, words):
    with pytest.raises(InputError, match=words):
        contents(data)


@pytest.mark.parametrize("name, count", [("kaggle-train.csv", 500), ("optdigits.tra", 3823)])
def test_tables_as_they_are_found(public, name, count):
    data = open_source(public / "tables" / name)["test"]
    assert len(data.train + data.test) == count and set(data.test.labels) == set("0123456789")
    assert error_curve(Experiment(data, 3), Method()).test_errors < 0.06 * len(data.test)


def test_pictures_of_eight_by_eight_pixels_are_read():
    for image in load_digits().images[:150]:
        assert file_bitmap(saved(Image.fromarray((15 * image).astype(np.uint8))), "x.png").any()
