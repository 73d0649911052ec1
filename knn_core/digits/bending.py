"""A distance between edge features that lets each part of a digit shift a little."""

import numpy as np

from knn_core.common import Array, blocks
from knn_core.digits.features import CELL_BLUR, CELLS, DIRECTIONS, TINY, cell_centres, edges, pooled
from knn_core.fast.threads import for_each, numpy_threads
from knn_core.ink.normalise import gaussian_rows

SHIFTS = np.array([-2, 0, 2])  # how far, in pixels, a part of the digit may move each way
PART_SIZE = 1.3  # in cells
BATCH = 16  # bitmaps at once
NOISE = 1e-5  # a smaller squared distance is float32's rounding

_POOL_SHIFTED = gaussian_rows((cell_centres(CELLS)[:, None] + SHIFTS).ravel(), CELL_BLUR)
# A part is a cell with those around it. Each cell's weights over all parts add up to 1.
_AROUND = gaussian_rows(np.arange(CELLS), PART_SIZE, CELLS)
_AROUND /= _AROUND.sum(axis=0)


def elastic_distances(normalised: Array, features: Array, candidates: Array) -> Array:
    """From each bitmap to its (digits, count) `candidates`, which are rows of `features`.

    Every part of the bitmap takes the small shift that suits the candidate best. No shift is one
    of the choices, so the result never exceeds the Euclidean distance between feature rows.
    """
    distances = np.empty(candidates.shape)
    shifts, still = len(SHIFTS), len(SHIFTS) // 2

    def fill(block: slice) -> None:
        ours = pooled(edges(normalised[block]), _POOL_SHIFTED)
        count = len(ours)
        ours = ours.reshape(count, DIRECTIONS, CELLS, shifts, CELLS, shifts)
        length = np.linalg.norm(ours[:, :, :, still, :, still].reshape(count, -1), axis=1)
        ours = ours.transpose(0, 2, 4, 3, 5, 1).reshape(count, CELLS**2, shifts**2, DIRECTIONS)
        ours = ours / (length + TINY)[:, None, None, None]
        theirs = features[candidates[block]].reshape(count, -1, DIRECTIONS, CELLS**2)
        theirs = np.ascontiguousarray(theirs.transpose(0, 3, 2, 1))
        # |a - b|² = |a|² - 2 a·b + |b|², as (digits, cells, shifts, candidates)
        costs = -2 * ours @ theirs
        costs += np.einsum("ncsd,ncsd->ncs", ours, ours)[:, :, :, None]
        costs += np.einsum("ncdm,ncdm->ncm", theirs, theirs)[:, :, None]
        down = _AROUND @ costs.reshape(count, CELLS, -1)
        by_part = (_AROUND @ down.reshape(count, CELLS, CELLS, -1)).reshape(costs.shape)
        squared = by_part.min(axis=2).sum(axis=1)
        distances[block] = np.sqrt(np.where(squared > NOISE, squared, 0))

    for_each(fill, blocks(len(normalised), BATCH), numpy_threads())
    return distances
