"""Synthetic doodles. The learned distance is fitted to keep them far from every digit."""

import numpy as np

from knn_core.common import Array
from knn_core.ink.strokes import rotation

Strokes = list[Array]  # in a box of about 100 by 100


def doodle(rng: np.random.Generator) -> Strokes:
    kinds = [_tangle, _back_and_forth, _coil, _face, _crossed_lines]
    return kinds[rng.integers(len(kinds))](rng)


def _tangle(rng: np.random.Generator) -> Strokes:
    """A random walk, with corners or smoothed."""
    corners = rng.uniform(0, 100, (rng.integers(8, 18), 2))
    if rng.random() < 0.5:
        return [corners]
    smoothed = [np.convolve(axis.repeat(8), np.hanning(14), "valid") for axis in corners.T]
    return [np.column_stack(smoothed)]


def _back_and_forth(rng: np.random.Generator) -> Strokes:
    """Shading: the pen swings to and fro while it drifts sideways."""
    turns = rng.integers(7, 18)
    swing = np.arange(turns) % 2 + rng.normal(0, 0.1, turns)
    drift = np.linspace(0, 1, turns) + rng.normal(0, 0.04, turns)
    path = rng.permutation([swing, drift]).T * (rng.uniform(16, 90), 100)
    return [_turned(path, rng.normal(0, 0.3) + np.pi / 2 * (rng.random() < 0.25))]


def _coil(rng: np.random.Generator) -> Strokes:
    """A spiral or a spring."""
    share = np.linspace(0, 1, 120)[:, None]
    angle = share * 2 * np.pi * rng.uniform(2.6, 6)
    is_spiral = rng.random() < 0.5
    radius = 50 * share if is_spiral else rng.uniform(15, 35)
    drift = 0 if is_spiral else share * (rng.uniform(50, 110), 0)
    path = radius * np.hstack([np.cos(angle), np.sin(angle)]) + drift
    return [_turned(path, rng.uniform(0, 2 * np.pi))]


def _face(rng: np.random.Generator) -> Strokes:
    """A ring around a mouth, with eyes that are dots, dashes or rings."""
    head = _arc((0, 0), (rng.uniform(40, 56), 50), 0, 2 * np.pi)
    reach, mood = rng.uniform(0.7, 1.4), rng.choice([1, 1, -0.7])
    size = rng.uniform(20, 32), mood * rng.uniform(8, 22)
    mouth = _arc((0, 18 - size[1] / 2), size, np.pi / 2 - reach, np.pi / 2 + reach)
    apart, eye = rng.uniform(12, 22), (rng.choice([0.5, 0.5, 5]), rng.uniform(0.5, 9))
    eyes = [_arc((side * apart, -17), eye, 0, 2 * np.pi) for side in (-1, 1)]
    tilt = rng.normal(0, 0.15)
    return [_turned(part, tilt) + rng.normal(0, 2, 2) for part in (head, mouth, *eyes)]


def _crossed_lines(rng: np.random.Generator) -> Strokes:
    """A star or a mesh."""
    count, scatter = rng.integers(3, 7), rng.choice([3, 16])
    angles = np.pi * np.arange(count) / count + rng.normal(0, 0.15, count) + rng.uniform(0, np.pi)
    line = np.array([(-50.0, 0), (50, 0)])
    return [_turned(line, angle) + rng.normal(0, scatter, 2) for angle in angles]


def _arc(
    centre: tuple[float, float], radii: tuple[float, float], start: float, end: float
) -> Array:
    angles = np.linspace(start, end, 30)
    return np.column_stack([np.cos(angles), np.sin(angles)]) * radii + centre


def _turned(points: Array, angle: float) -> Array:
    return points @ rotation(angle)
