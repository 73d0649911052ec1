"""A class's zips, scored by writer."""

import numpy as np
import pytest

from knn_core import InputError, KNNClassifier
from knn_core.data.contents import read_contents
from knn_core.data.digit_set import DataSet
from knn_core.data.files import files_in
from knn_core.digits.presets import Method
from knn_core.digits.taught import export_zip
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.writers import errors_by_writer
from tests.helpers import sample, text_files, zipped

WRITERS = {"a": sample(30, 1), "a (2)": sample(20, 2), "b": sample(40, 3)}
DROPPED = [(f"{name[0]}.zip", export_zip(digits)) for name, digits in WRITERS.items()]
STANDARD = Experiment(DataSet("standard", sample(20), sample(10, 9)))


def opened(given):
    return read_contents(*files_in(given))["test"]


def test_errors_by_writer_with_and_without_the_others():
    found = errors_by_writer(STANDARD.tested_on(opened(DROPPED)), Method("textbook"), 3)

    def errors(stored, own):
        answers = KNNClassifier(3).fit(stored.rows, stored.labels).predict(own.rows)
        return np.sum(answers != own.labels)

    for row, (name, own) in zip(found, WRITERS.items(), strict=True):
        everyone = sum((other for other in WRITERS.values() if other is not own), sample(20))
        assert [*row.values()] == [name, len(own), errors(sample(20), own), errors(everyone, own)]
    assert any(row["errors"] != row["errors_with_others"] for row in found)


def test_one_writer_has_no_table():
    assert not errors_by_writer(STANDARD.tested_on(opened(DROPPED[:1])), Method("textbook"), 3)


def test_a_zip_of_the_zips_is_a_class_too():
    data = opened([("class.zip", zipped(dict(DROPPED) | {"index.html": b""}))])
    assert len(data.train) == 60 and data.note == "Files not used: index.html."


def test_a_zip_that_is_handed_in_twice_counts_once():
    data = opened([*DROPPED, ("again.zip", DROPPED[0][1])])
    assert (data.name, data.note) == ("the digits of 3 writers", "Files not used: again.zip.")


def test_a_training_and_a_test_zip_are_a_split():
    names = {"testDigits.zip": 10, "trainingDigits.zip": 20}
    data = opened([(name, zipped(text_files(sample(count)))) for name, count in names.items()])
    assert (len(data.train), len(data.test)) == (20, 10)


def test_every_faulty_zip_is_named():
    with pytest.raises(InputError, match="c.zip: cannot be read.*d.zip: holds no digits"):
        opened([*DROPPED, ("c.zip", b"no"), ("d.zip", zipped({}))])


def test_the_training_part_is_searched_once_for_all_test_sets():
    other = STANDARD.tested_on(opened(DROPPED))
    assert other.neighbors(Method(), "validation") is STANDARD.neighbors(Method(), "validation")
    assert len(other.neighbors(Method(), "test").indices) == 90
