"""Which class wins where, if only two of the features are used."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knn_core.common import Array
from knn_core.data.digit_set import Kind
from knn_core.digits.presets import Features, Method
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.searches import Search, gathered
from knn_core.jobs import no_progress

CELLS = (150, 110)  # across and up
MARGIN = 0.05  # around the training rows, as a share of their range


class Regions(NamedTuple):
    low: Array  # the corners of the area
    high: Array
    classes: Array  # (up, across): the class number that wins in the middle of each cell
    test_errors: int


def decision_regions(
    experiment: Experiment[Kind], method: Method, k: int, pair: Sequence[int]
) -> Regions:
    train, test = experiment.data.train, experiment.data.test
    points = train.rows[:, pair]
    spans = np.ptp(points, axis=0)
    margin = MARGIN * np.where(spans > 0, spans, 1)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    grid = cell_middles(low, high, *CELLS).reshape(-1, 2)

    queries = np.vstack([grid, test.rows[:, pair]])
    batches = Search(train, Features(points), method, k).for_queries(Features(queries))
    found = gathered(batches, len(queries), k, no_progress)
    winners = experiment.vote(found, experiment.train_codes, method).winners()
    on_grid, on_test = np.split(winners, [len(grid)])
    errors = int(np.sum(on_test != experiment.test_codes))
    return Regions(low, high, on_grid.reshape(CELLS[::-1]), errors)


def cell_middles(start: ArrayLike, end: ArrayLike, columns: int, rows: int) -> Array:
    """(rows, columns, 2): the (x, y) of each cell, from one corner to the opposite one."""
    shares = np.meshgrid((np.arange(columns) + 1 / 2) / columns, (np.arange(rows) + 1 / 2) / rows)
    return np.add(start, np.subtract(end, start) * np.stack(shares, axis=-1))


def telling_pair(experiment: Experiment[Kind]) -> list[int]:
    """The two features in which the classes' means explain most of the variance.

    Those with only two values come last, as they would put all rows on a few dots.
    """
    rows, codes = experiment.data.train.rows, experiment.train_codes
    centred = rows - rows.mean(axis=0)
    explained = sum(
        np.sum(codes == code) * centred[codes == code].mean(axis=0) ** 2 for code in set(codes)
    )
    totals = np.sum(centred**2, axis=0)
    is_two_valued = ((rows == rows.min(axis=0)) | (rows == rows.max(axis=0))).all(axis=0)
    return np.lexsort([-explained / np.where(totals > 0, totals, 1), is_two_valued])[:2].tolist()
