"""What `best` compares: how much stroke edge faces each of 8 directions in each of 8x8 cells."""

import numpy as np

from knn_core.common import SIDE, Array, blocks
from knn_core.ink.normalise import PIXELS, gaussian_rows

CELLS, DIRECTIONS = 8, 8
SHIFTS = np.array([-2, 0, 2])  # how far, in pixels, a part of the digit may move each way

_CENTRES = (np.arange(CELLS) + 0.5) * SIDE / CELLS - 0.5
_SMOOTH = gaussian_rows(PIXELS, 0.8)
_SLOPE = gaussian_rows(PIXELS + 0.5, 0.8) - gaussian_rows(PIXELS - 0.5, 0.8)
_POOL = gaussian_rows(_CENTRES, 2.2)
_POOL_SHIFTED = gaussian_rows((_CENTRES[:, None] + SHIFTS).ravel(), 2.2)
# A part is a cell with those around it. Each cell's weights over all parts add up to 1.
_AROUND = gaussian_rows(np.arange(CELLS), 1.3, CELLS)
_AROUND /= _AROUND.sum(axis=0)


def edge_features(normalised: Array) -> Array:
    """(digits, 32, 32) bitmaps to (digits, 512) rows of unit length."""
    rows = _pooled_edges(normalised, _POOL).reshape(len(normalised), -1)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12)


def elastic_distances(normalised: Array, features: Array, candidates: Array) -> Array:
    """From each bitmap to its (digits, count) `candidates`, which are rows of `features`.

    Every part of the bitmap takes the small shift that suits the candidate best. No shift is one
    of the choices, so the result never exceeds the Euclidean distance between feature rows.
    """
    distances = np.empty(candidates.shape)
    shifts, still = len(SHIFTS), len(SHIFTS) // 2
    for block in blocks(len(normalised), 16):
        ours = _pooled_edges(normalised[block], _POOL_SHIFTED)
        count = len(ours)
        ours = ours.reshape(count, DIRECTIONS, CELLS, shifts, CELLS, shifts)
        length = np.linalg.norm(ours[:, :, :, still, :, still].reshape(count, -1), axis=1)
        ours = ours.transpose(0, 2, 4, 3, 5, 1).reshape(count, CELLS**2, shifts**2, DIRECTIONS)
        ours = ours / (length + 1e-12)[:, None, None, None]
        theirs = features[candidates[block]].reshape(count, -1, DIRECTIONS, CELLS**2)
        theirs = np.ascontiguousarray(theirs.transpose(0, 3, 2, 1))
        # |a - b|² = |a|² - 2 a·b + |b|², as (digits, cells, shifts, candidates)
        costs = -2 * ours @ theirs
        costs += np.einsum("ncsd,ncsd->ncs", ours, ours)[:, :, :, None]
        costs += np.einsum("ncdm,ncdm->ncm", theirs, theirs)[:, :, None]
        down = _AROUND @ costs.reshape(count, CELLS, -1)
        by_part = (_AROUND @ down.reshape(count, CELLS, CELLS, -1)).reshape(costs.shape)
        squared = by_part.min(axis=2).sum(axis=1)
        distances[block] = np.sqrt(np.where(squared > 1e-5, squared, 0))  # float32 noise
    return distances


def _pooled_edges(normalised: Array, pool: Array) -> Array:
    """(digits, directions, rows, columns). The root keeps strong edges from drowning the rest."""
    ink = normalised.astype(np.float32)
    dx, dy = _SMOOTH @ ink @ _SLOPE.T, _SLOPE @ ink @ _SMOOTH.T
    # A gradient is the sum of its nearest axis and its nearest diagonal, suitably scaled.
    edges = np.empty((DIRECTIONS, *ink.shape), dtype=np.float32)
    axes = [(dx, dy), (-dy, dx), (-dx, -dy), (dy, -dx)]
    for turn, (along, across) in enumerate(axes):
        np.subtract(along, np.abs(across), out=edges[2 * turn])
        np.multiply(np.minimum(along, across), np.float32(2**0.5), out=edges[2 * turn + 1])
    np.maximum(edges, 0, out=edges)
    return np.sqrt(pool @ edges @ pool.T).swapaxes(0, 1)
