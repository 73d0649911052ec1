"""Small synthetic problems for lessons and tests. Each gives (X, y) and is fixed by its seed.

The two-dimensional ones lie within about 4 of the origin across and 3 up and down.
"""

import numpy as np
from scipy.special import ndtr

from knn_core.common import Array

Toy = tuple[Array, Array]


def triangle_or_square() -> Toy:
    """From the origin, the 3 nearest points say 1 (triangle) and the 5 nearest say 2 (square)."""
    triangles = [(0.7, 0.4), (0.2, -0.9), (2.9, 1.5), (3.2, -0.6), (2.3, -2.0)]
    squares = [(-0.9, 0.5), (-1.5, -0.6), (-0.5, 1.7), (-2.9, 1.4), (-3.1, -0.9), (-2.0, 2.4)]
    return np.array(triangles + squares), np.repeat([1, 2], [len(triangles), len(squares)])


def blobs(count: int, seed: int = 0) -> Toy:
    y = np.arange(count) % 3
    return _around(np.array([(-1.4, -0.8), (1.4, -0.8), (0, 1.1)])[y], 0.8, seed), y


def moons(count: int, seed: int = 0) -> Toy:
    y, turn = np.arange(count) % 2, np.random.default_rng([seed, 1]).uniform(0, np.pi, count)
    arcs = np.c_[2 * np.cos(turn) - 1, 2 * np.sin(turn) - 0.5] * (1 - 2 * y)[:, None]
    return _around(arcs, 0.5, seed), y


def rings(count: int, seed: int = 0) -> Toy:
    y, turn = np.arange(count) % 2, np.random.default_rng([seed, 1]).uniform(0, 2 * np.pi, count)
    return _around(np.c_[np.cos(turn), np.sin(turn)] * (1 + 1.2 * y)[:, None], 0.36, seed), y


def clusters(count: int, seed: int = 0) -> Toy:
    """Two classes of three clusters each, laid out like a chessboard."""
    cell = np.arange(count) % 6
    centres = np.c_[2.4 * (cell % 3 - 1), 2.4 * (cell // 3) - 1.2]
    return _around(centres, 0.65, seed), cell % 2


def slanted(count: int, seed: int = 0) -> Toy:
    """Two long, thin classes side by side: their features are strongly correlated."""
    y, rng = np.arange(count) % 2, np.random.default_rng(seed)
    along, across = rng.uniform(-3.6, 3.6, count), rng.normal(0.6 * y - 0.3, 0.22)
    return np.c_[along, across] @ np.array([(0.87, 0.5), (-0.5, 0.87)]), y


def halves(count: int, seed: int = 0) -> Toy:
    """Even scatter, split by a gently waving line."""
    X = np.random.default_rng(seed).uniform((-3.8, -2.8), (3.8, 2.8), (count, 2))
    return X, (X[:, 1] > 0.7 * np.sin(X[:, 0] * 0.8)).astype(int)


def overlapping_labels(count: int, seed: int = 0) -> Toy:
    """Even scatter, with a column of 0 and 1 for each of two labels, whose areas overlap."""
    X, _ = halves(count, seed)
    blurred = _around(X, 0.3, seed + 1)
    gaps = np.linalg.norm(blurred[:, None] - [(-1.2, 0), (1.2, 0)], axis=2)
    return X, (gaps < 2.3).astype(int)


def gaussians(count: int, gap: float, rare: float = 0.5, seed: int = 0) -> Toy:
    """Two unit Gaussians `gap` apart. Class 1 has the share `rare` of the points."""
    y = (np.arange(count) < max(1, round(rare * count))).astype(int)
    return _around(np.c_[gap * (y - 0.5), np.zeros(count)], 1, seed), y


def bayes_error(gap: float) -> float:
    """The least error that any classifier can have on even `gaussians`."""
    return float(ndtr(-gap / 2))


def spheres(each: int, seed: int = 0) -> Toy:
    """Hastie and Tibshirani's problem: in 10 dimensions, class 1 is a shell around class 0."""
    rng = np.random.default_rng(seed)
    pool = rng.normal(size=(120 * each + 2000, 10))  # 1.3% of them fall in the shell
    squared = (pool**2).sum(axis=1)
    shell = pool[(squared > 22.4) & (squared < 40)][:each]
    return np.vstack([rng.normal(size=(each, 10)), shell]), np.repeat([0, 1], [each, len(shell)])


def wave(x: Array) -> Array:
    return 1.5 * np.sin(1.3 * x) + 0.2 * x


def noisy_wave(count: int, noise: float, seed: int = 0) -> Toy:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-3.8, 3.8, count)
    return x[:, None], wave(x) + noise * rng.normal(size=count)


def mislabel(y: Array, share: float, seed: int = 0) -> Array:
    """A copy of y in which that share of the labels is changed to some other class."""
    rng = np.random.default_rng(seed)
    classes, codes = np.unique(y, return_inverse=True)
    wrong = rng.permutation(len(y))[: round(share * len(y))]
    codes[wrong] += rng.integers(1, max(2, len(classes)), len(y))[wrong]
    return classes[codes % len(classes)]


def _around(centres: Array, deviation: float, seed: int) -> Array:
    return centres + np.random.default_rng(seed).normal(0, deviation, centres.shape)
