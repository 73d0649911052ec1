"""Pen strokes to ink. A stroke is a (points, 2) array of x and y, with y downward."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from knn_core import limits
from knn_core.common import Array

SMALLEST = 16  # on the pad, in pixels: a stroke that spans less is a dot
SIZE = 160  # the longest stroke is redrawn this large
LARGEST = 8 * SIZE  # unless the whole drawing would then be larger than this
CLEARING = 2  # in pen widths: the paper that is cleared around a point
LOW = 0.6  # a point lies this share of SIZE, or more, below the top of the next digit


def draw(strokes: Sequence[Array], pen: float, size: tuple[int, int]) -> Array:
    """Ink of the given (width, height), from a round pen."""
    image = Image.new("1", size)
    canvas = ImageDraw.Draw(image)
    for stroke in strokes:
        points = stroke.tolist()
        canvas.line(stroke.ravel().tolist(), fill=1, width=max(1, round(pen)))
        for point in points if pen > 2 else ():
            canvas.circle(point, (pen - 1) / 2, fill=1)
    return np.asarray(image)


def rotation(angle: float) -> Array:
    """`points @ rotation(angle)` turns (x, y) points about the origin."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def visible(strokes: Sequence[Array], low: float, high: float) -> list[Array]:
    """The parts of the strokes whose x and y both lie from `low` to `high`."""
    parts = []
    for stroke in strokes:
        if low <= stroke.min() and stroke.max() <= high:
            parts.append(stroke)
            continue
        along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(stroke, axis=0), axis=1))]
        steps = np.arange(0, along[-1] + 1)  # a point at every pixel, to find the edge by
        points = np.column_stack([np.interp(steps, along, axis) for axis in stroke.T])
        runs, _ = ndimage.label(((low <= points) & (points <= high)).all(axis=1))
        parts += [points[run] for run in ndimage.find_objects(runs)]
    return parts


def on_pad(sent: Sequence[Any], size: int, margin: float, name: str) -> list[Array]:
    """Of strokes as a browser sends them, the parts within `margin` of a square pad."""
    limits.check(name, sum(map(len, sent)), limits.PEN_POINTS, "points")
    strokes = [np.clip(stroke, -size, 2 * size).astype(float) for stroke in sent]
    return visible(strokes, -margin, size + margin)


def is_dot(stroke: Array) -> bool:
    return bool(np.ptp(stroke, axis=0).max() < SMALLEST)


def pad_ink(strokes: Sequence[Array], pen: int = 9) -> Array:
    """Redraw a drawing at a standard size, so that its size and place on the pad do not matter.

    Dots alone give blank ink.
    """
    if all(map(is_dot, strokes)):
        return np.zeros((1, 1), dtype=bool)
    longest = max(np.ptp(stroke, axis=0).max() for stroke in strokes)
    points = np.concatenate(strokes)
    span = np.ptp(points, axis=0)
    scale = min(SIZE / longest, LARGEST / span.max())
    width, height = (span * scale).astype(int) + 2 * pen
    placed = [(stroke - points.min(axis=0)) * scale + pen for stroke in strokes]
    size = int(width), int(height)
    ink = draw(placed, pen, size)
    if taps := _possible_points(placed, pen):
        # In ink alone, a point that touches its digit would be lost in it.
        ink = (ink & ~draw(taps, CLEARING * pen, size)) | draw(taps, pen, size)
    return ink


def _possible_points(strokes: Sequence[Array], pen: int) -> list[Array]:
    """The mere taps that lie low down, with a whole stroke beyond them."""
    lefts, tops = np.array([stroke.min(axis=0) for stroke in strokes]).T
    points = []
    for stroke in strokes:
        x, y = stroke.mean(axis=0)
        is_tap = np.ptp(stroke, axis=0).max() <= pen
        if is_tap and np.any((lefts > x + pen) & (y > tops + LOW * SIZE)):
            points.append(stroke)
    return points
