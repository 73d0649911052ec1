"""The two ways to turn a bitmap into a row of features.

`textbook` takes the 1,024 raw bits, or any other rows, as they are. `best` normalises the bitmap
and measures the directions of its edges.
"""

from dataclasses import dataclass

import numpy as np

from knn_core.checks import check_choice
from knn_core.common import SIDE, Array, InputError, blocks
from knn_core.digits.features import CELLS, DIRECTIONS, edge_features
from knn_core.fast.threads import for_each, numpy_threads
from knn_core.ink.normalise import normalise
from knn_core.jobs import Progress, no_progress

PRESETS = ("best", "textbook")
BATCH = 64  # bitmaps at once; their temporaries stay in the processor's cache
BATCHES_A_REPORT = 16  # of progress


@dataclass(frozen=True)
class Method:
    """Every setting but k."""

    preset: str = "best"
    metric: str = "euclidean"
    weights: str = "uniform"
    class_weight: str | None = None
    scale: str | None = None  # by default, "standard" for a table and "none" for anything else


@dataclass(frozen=True, eq=False)
class Features:
    rows: Array
    normalised: Array | None = None  # the bitmaps whose edges the rows describe, if they do

    def __getitem__(self, which: Array | slice) -> "Features":
        normalised = None if self.normalised is None else self.normalised[which]
        return Features(self.rows[which], normalised)


def features_of(bitmaps: Array, preset: str, progress: Progress = no_progress) -> Features:
    check_choice("preset", preset, PRESETS)
    if preset == "textbook":
        return Features(bitmaps.reshape(len(bitmaps), -1))
    if bitmaps.shape[1:] != (SIDE, SIDE):
        raise InputError(f"the preset 'best' takes 32×32 bitmaps, got shape {bitmaps.shape[1:]}")
    normalised = np.empty_like(bitmaps)
    rows = np.empty((len(bitmaps), DIRECTIONS * CELLS**2), dtype=np.float32)

    def fill(block: slice) -> None:
        normalised[block] = normalise(bitmaps[block])
        rows[block] = edge_features(normalised[block])

    batches = list(blocks(len(bitmaps), BATCH))
    for some in blocks(len(batches), BATCHES_A_REPORT):
        for_each(fill, batches[some], numpy_threads())
        progress(some.stop / len(batches))
    return Features(rows, normalised)
