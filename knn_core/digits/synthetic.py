"""Synthetic handwriting: the shapes of `styles`, each time bent a little differently."""

from itertools import pairwise

import numpy as np

from knn_core.common import Array
from knn_core.digits.styles import STYLES
from knn_core.ink.strokes import rotation

MIDDLE = (30, 50)  # of a shape's box
WAVES = 4  # that bend a shape
STEPS = 7  # points from one of a shape's points to the next

# Standard deviations, in the box's units or in radians.
WAVE_RATE, WAVE_SIZE, JITTER = 0.05, 3.5, 2
TURN, STRETCH, SHEAR = 0.13, 0.2, 0.12
USUAL_SHEAR = -0.05  # most hands lean forward


def write(label: str, rng: np.random.Generator, style: int | None = None) -> list[Array]:
    """Strokes for one digit, about 100 high, around the origin."""
    shapes = STYLES[label]
    shape = shapes[rng.integers(len(shapes)) if style is None else style % len(shapes)]
    waves, phases = rng.normal(0, WAVE_RATE, (2, WAVES)), rng.uniform(0, 2 * np.pi, WAVES)
    swells = rng.normal(0, WAVE_SIZE, (WAVES, 2))
    turn, shear = rng.normal(0, TURN), rng.normal(USUAL_SHEAR, SHEAR)
    lean = np.array([[rng.lognormal(0, STRETCH), 0], [shear, 1]]) @ rotation(turn)

    def bend(points: Array) -> Array:
        return (points + np.sin(points @ waves + phases) @ swells - MIDDLE) @ lean

    return [bend(_stroke(text, rng)) for text in shape.split(";")]


def _stroke(text: str, rng: np.random.Generator) -> Array:
    runs = [[point.split(",") for point in run.split()] for run in text.split("|")]
    points = np.array([point for run in runs for point in run], dtype=float)
    points += rng.normal(0, JITTER, points.shape)
    corners = [0, *(np.cumsum([len(run) for run in runs]) - 1)]
    return np.concatenate([_spline(points[a : b + 1]) for a, b in pairwise(corners) if b > a])


def _spline(points: Array) -> Array:
    """A Catmull-Rom curve: at each point it heads from the one before to the one after."""
    slopes = np.gradient(points, axis=0)
    t = np.linspace(0, 1, STEPS)[:, None]
    ease = t * t * (3 - 2 * t)
    start, end = points[:-1, None], points[1:, None]
    bow = t * (1 - t) * ((1 - t) * slopes[:-1, None] - t * slopes[1:, None])
    return (start + ease * (end - start) + bow).reshape(-1, 2)
