"""Neighbourhood components analysis (Goldberger, Roweis, Hinton and Salakhutdinov, 2004).

Learn a linear map under which rows lie near others of their own class. The share of rows that
1-NN gets right has no slope to follow, so each row picks its neighbour at random instead, near ones
more often. Gradient ascent then raises the chance that it picks one with its own label.
"""

from collections.abc import Iterator

import numpy as np

from knn_core.common import Array

START_SPREAD = 5  # of the mapped rows: wide enough that each picks among its near neighbours
EVENING = 0.25  # strong components are shrunk at the start: 0 is not at all, 0.5 to equal size
NOISE = 0.01  # added to the rows, so that the map cannot rely on tiny differences
DECAY = 5e-5  # pulls unused directions towards zero
STEP = 0.05
HOPELESS = 0.01  # a row with less chance than this, such as a mislabelled one, pulls less
LEAST_NEARNESS = -40  # smaller chances count for nothing, and such tiny floats are slow
FAINT = 1e-6  # a component with less than this share of the largest variance is rounding noise


def learn_map(rows: Array, labels: Array, **settings: int) -> Array:
    """A (features, dimensions) matrix for centred rows, whose features have comparable scales."""
    *_, (axes, matrix) = steps_of_learning(rows, labels, **settings)
    return axes @ matrix


def steps_of_learning(
    rows: Array,
    labels: Array,
    components: int = 200,
    dimensions: int = 64,
    steps: int = 150,
    batch: int = 300,
) -> Iterator[tuple[Array, Array]]:
    """The map at the start and after each step, in two factors. The second changes in place."""
    rng = np.random.default_rng(0)
    axes = _principal_axes(rows, components)
    points = (rows @ axes).astype(np.float32)
    width = points.shape[1]
    matrix = START_SPREAD * np.eye(width, min(width, dimensions), dtype=np.float32)
    adam = _Adam()
    for step in range(steps):
        yield axes, matrix
        some = rng.choice(len(points), min(batch, len(points)), replace=False)
        shaken = points[some] + NOISE * rng.standard_normal((len(some), width), dtype=np.float32)
        slope = gradient(shaken, labels[some], matrix) - DECAY * matrix
        matrix += STEP * (1 - step / steps) * adam.direction(slope)
    yield axes, matrix


def gradient(points: Array, labels: Array, matrix: Array) -> Array:
    """The slope, by each entry of the matrix, of the mean of log(chance of a right pick)."""
    mapped = points @ matrix
    picks = _picks(mapped)
    right_picks = picks * (labels[:, None] == labels)
    chance = right_picks.sum(axis=1, keepdims=True)
    # pull[i, j] is positive if row i gains from row j coming nearer. Each row of it adds up to 0.
    pull = (right_picks - chance * picks) / (chance + HOPELESS)
    force = pull @ mapped + pull.T @ mapped - pull.sum(axis=0)[:, None] * mapped
    return 2 * points.T @ force / len(points)


def _picks(mapped: Array) -> Array:
    """picks[i, j]: the chance that row i picks row j, in proportion to exp(-distance²)."""
    nearness = 2 * mapped @ mapped.T - (mapped**2).sum(axis=1)  # -distance², less a row's constant
    np.fill_diagonal(nearness, np.finfo(nearness.dtype).min / 2)
    nearness -= nearness.max(axis=1, keepdims=True)
    picks = np.exp(np.maximum(nearness, LEAST_NEARNESS))
    return picks / picks.sum(axis=1, keepdims=True)


def _principal_axes(rows: Array, components: int) -> Array:
    """The directions in which the rows vary most, scaled to give them a total variance of 1."""
    if len(rows) < rows.shape[1]:
        axes, lengths, _ = np.linalg.svd(rows.T, full_matrices=False)
        variances = lengths**2 / len(rows)
    else:
        variances, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    kept = np.argsort(-variances)[:components]
    kept = kept[variances[kept] > FAINT * variances.max()]
    scales = variances[kept] ** -EVENING
    return axes[:, kept] * scales / np.sqrt(variances[kept] @ scales**2)


class _Adam:
    """Kingma and Ba's rule: follow the recent mean of the slope, in units of its recent size."""

    MEAN_MEMORY, SIZE_MEMORY = 0.9, 0.99
    TINY = 1e-8

    def __init__(self) -> None:
        self.mean = self.square = np.zeros(1, dtype=np.float32)
        self.steps = 0

    def direction(self, slope: Array) -> Array:
        self.steps += 1
        self.mean = self.MEAN_MEMORY * self.mean + (1 - self.MEAN_MEMORY) * slope
        self.square = self.SIZE_MEMORY * self.square + (1 - self.SIZE_MEMORY) * slope**2
        mean = self.mean / (1 - self.MEAN_MEMORY**self.steps)  # both began at 0, so run low
        square = self.square / (1 - self.SIZE_MEMORY**self.steps)
        return mean / (np.sqrt(square) + self.TINY)
