"""Tables with a row for each digit: a label, and a square of pixels. Kaggle's train.csv is one."""

import math
import re

import numpy as np

from knn_core.common import Array, InputError
from knn_core.data.cells import LABEL_NAMES, Cells, as_numbers, read_cells
from knn_core.data.columns import as_labels, has_identifier_name
from knn_core.data.digit_set import DigitSet
from knn_core.data.files import File, training_and_test
from knn_core.data.grey_sets import grey_set, side_of
from knn_core.jobs import Progress

SAMPLED_ROWS = 200
LEAST_PAPER = 0.25  # of a picture's pixels have one and the same value
LEAST_SMOOTHNESS = 0.2  # the correlation of a pixel with the one below it


def find(files: list[File]) -> list[File]:
    """The labelled tables. One without labels, such as Kaggle's test.csv, cannot be scored."""
    samples = ((file, read_cells(file, SAMPLED_ROWS)) for file in files)
    return [file for file, cells in samples if cells is not None and holds_pictures(cells)]


def read(files: list[File], name: str, progress: Progress) -> DigitSet:
    parts = {file.parts[-1]: _pictures(file) for file in training_and_test(files)}
    return grey_set(name, parts, progress)


def holds_pictures(cells: Cells) -> bool:
    """A table of 100 measurements is as wide as one of 10×10 pictures, but has no paper and ink."""
    cells = _label_and_pixels(cells[:SAMPLED_ROWS])
    if not (side := side_of(cells.shape[1] - 1)) or cells.empty:
        return False
    pixels = np.nan_to_num(_numbers(cells.iloc[:, 1:]))  # a label at the end shifts them by one
    _, counts = np.unique(pixels, return_counts=True)
    has_paper = LEAST_PAPER * pixels.size <= counts.max() < pixels.size
    pixels = pixels - pixels.mean()
    smoothness = np.mean(pixels[:, side:] * pixels[:, :-side])
    return bool(has_paper and smoothness > LEAST_SMOOTHNESS * pixels.var())


def _label_and_pixels(cells: Cells) -> Cells:
    """Without row numbers or remarks, and with pixel2 before pixel10 wherever they stand."""
    names = [name for name in cells if not has_identifier_name(name)]
    if not side_of(len(names) - 1):
        texts = set(cells.select_dtypes(exclude="number"))
        names = [name for name in names if name not in texts or name.lower() in LABEL_NAMES]
    if side_of(len(names) - 2) and np.all(np.diff(as_numbers(cells[names[0]])) == 1):
        names = names[1:]
    numbers = {name: [int(run) for run in re.findall(r"[0-9]{1,9}", name)] for name in names}
    if sum(not found for found in numbers.values()) == 1:  # that one is the label
        names.sort(key=numbers.__getitem__)
    return cells[names]


def _pictures(file: File) -> tuple[Array, Array]:
    cells = _label_and_pixels(read_cells(file))
    label = _label_column(cells, file.path)
    pixels = _numbers(cells.drop(columns=label))
    is_faulty = cells[label].isna().to_numpy() | ~np.isfinite(pixels).all(axis=1)
    if is_faulty.any():
        line = cells.index[is_faulty.argmax()]
        raise InputError(
            f"{file.path}: line {line} lacks its label, or has a pixel that is no number"
        )
    side = math.isqrt(pixels.shape[1])
    return pixels.reshape(len(pixels), side, side), as_labels(cells[label])


def _numbers(cells: Cells) -> Array:
    texts = {name: as_numbers(cells[name]) for name in cells.select_dtypes(exclude="number")}
    return cells.assign(**texts).to_numpy(np.float32)


def _label_column(cells: Cells, path: str) -> str:
    """By its name, or else the first or the last: a corner pixel varies less than a label."""
    if named := [name for name in cells if name.lower() in LABEL_NAMES]:
        return named[0]
    ends = cells.columns[[0, -1]]
    sameness = [cells[end].value_counts(normalize=True).max() for end in ends]
    if sameness[0] == sameness[1]:
        raise InputError(f"{path}: its label could be first or last; head that column 'label'")
    return ends[np.argmin(sameness)]
