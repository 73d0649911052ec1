"""The functions that kNN tutorials teach, under their usual names, as calls into the core."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core import knn
from knn_core.checks import as_rows, check_k, labelled_rows
from knn_core.common import Array, InputError
from knn_core.data import columns
from knn_core.data.bitmap_text import parse_bitmap
from knn_core.data.cells import as_numbers
from knn_core.data.default import configured_source, open_data
from knn_core.data.digit_set import DataSet
from knn_core.data.files import folder_files, read_file
from knn_core.data.labelled import read_labelled
from knn_core.data.sources import open_table
from knn_core.estimators.classifier import KNNClassifier
from knn_core.methods.scaling import fit_scaling

DATING_LABELS = {"didntLike": "1", "smallDoses": "2", "largeDoses": "3"}


def createDataSet() -> tuple[Array, list[str]]:
    """Four points in two classes."""
    return np.array([[1.0, 1.1], [1.0, 1.0], [0.0, 0.0], [0.0, 0.1]]), ["A", "A", "B", "B"]


def classify0(inX: ArrayLike, dataSet: ArrayLike, labels: ArrayLike, k: int) -> Any:
    """The label that wins the vote of the k rows of dataSet nearest to inX."""
    rows, classes, codes = labelled_rows(dataSet, labels)
    (query,) = as_rows(np.reshape(inX, (1, -1)), "inX", rows.shape[1])
    return classes.tolist()[knn.classify(query, rows, codes, check_k(k, len(rows)))]


def file2matrix(filename: str | Path) -> tuple[Array, list[Any]]:
    """A table's features, and the labels in its last column. The dating set's become 1, 2 and 3."""
    cells = open_table(filename).cells
    rows = cells.iloc[:, :-1].apply(as_numbers).to_numpy(float)
    is_faulty = np.isnan(rows).any(axis=1) | cells.iloc[:, -1].isna().to_numpy()
    if is_faulty.any():
        line = cells.index[is_faulty.argmax()]
        raise InputError(
            f"{filename}: line {line} lacks its label, or has a feature that is no number"
        )
    labels = [DATING_LABELS.get(label, label) for label in columns.as_labels(cells.iloc[:, -1])]
    return rows, list(map(int, labels)) if all(map(str.isdecimal, labels)) else labels


def autoNorm(dataSet: ArrayLike) -> tuple[Array, Array, Array]:
    """Each feature scaled from 0 to 1; and the ranges and minima, to scale a query alike.

    A constant feature has the range 1, so that it is safe to divide by.
    """
    rows = as_rows(dataSet, "dataSet").astype(float)
    scaling = fit_scaling(rows, "minmax")
    return scaling(rows), scaling.spread, scaling.origin


def img2vector(filename: str | Path) -> Array:
    """A 32x32 text file as a (1, 1024) array of 0.0 and 1.0."""
    return parse_bitmap(read_file(filename), str(filename)).reshape(1, -1).astype(float)


def handwritingClassTest(source: str | Path | None = None, k: int = 3) -> None:
    """Classify every test digit on raw bits; print each result, then the errors and their ratio.

    Without a source or KNN_DIGITS_DATA, trainingDigits and testDigits in the working directory
    are used, as in the tutorials. Failing that, UCI's archive.
    """
    folders = [Path("trainingDigits"), Path("testDigits")]
    if not (source or configured_source()) and all(folder.is_dir() for folder in folders):
        train, test = (read_labelled([folder_files(folder)]) for folder in folders)
        data = DataSet("testDigits", train, test)
    else:
        data = open_data(source)["test"]
    train, test = data.train, data.test
    predictions = KNNClassifier(k).fit(train.rows, train.labels).predict(test.rows)
    for name, predicted, truth in zip(test.names, predictions, test.labels, strict=True):
        print(f"{name}: predicted {predicted}, truth {truth}")
    errors = np.count_nonzero(predictions != test.labels)
    print(f"errors: {errors} of {len(test)} in {data.name}")
    print(f"error ratio: {errors / len(test):.6f}")
