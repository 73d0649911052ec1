"""Real pen strokes as they would reach the app: on the pad, by mouse, in a row. And scribbles."""

import numpy as np

from knn_core.common import Array
from knn_core.ink.strokes import draw, rotation

PAD = 300
Strokes = list[Array]


def resized(strokes: Strokes, size: float) -> Strokes:
    """With the longer side `size`, and the top left corner at the origin."""
    points = np.concatenate(strokes)
    scale = size / max(np.ptp(points, axis=0).max(), 1)
    return [(stroke - points.min(axis=0)) * scale for stroke in strokes]


def on_pad(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    """At a random size and place, on whole pixels."""
    strokes = resized(strokes, rng.uniform(0.25, 0.85) * PAD)
    corner = rng.uniform(15, PAD - 15 - np.concatenate(strokes).max(axis=0))
    return [np.round(stroke + corner) for stroke in strokes]


def by_mouse(strokes: Strokes, rng: np.random.Generator) -> Strokes:
    """Tilted by up to 15°, with corners in place of curves, wobble, and a stray dot."""
    tilt = rotation(np.radians(rng.uniform(-15, 15)))
    rough = []
    for stroke in resized(strokes, 100):
        corners = np.vstack([stroke[: -1 : rng.integers(2, 5)], stroke[-1:]])
        rough.append((corners + rng.normal(0, 1.5, corners.shape)) @ tilt)
    return [*on_pad(rough, rng), rng.uniform(10, PAD - 10, (1, 2)).repeat(2, axis=0)]


def in_paint(strokes: Strokes, rng: np.random.Generator) -> Array:
    """Ink from `by_mouse`, with a pen from one pixel to a fifth of the digit's size."""
    rough = by_mouse(strokes, rng)
    size = np.ptp(np.concatenate(rough[:-1]), axis=0).max()
    return draw(rough, rng.uniform(1, size / 5), (PAD, PAD))


def in_a_row(digits: list[Strokes], rng: np.random.Generator) -> Strokes:
    """Side by side, about 100 high, with uneven sizes, baselines and gaps."""
    row, left = [], 0.0
    for strokes in digits:
        strokes = resized(strokes, rng.uniform(85, 115))
        corner = np.array([left, rng.uniform(0, 15)])
        row += [stroke + corner for stroke in strokes]
        left += np.concatenate(strokes)[:, 0].max() + rng.uniform(12, 45)
    return row


def touching(digits: list[Strokes], rng: np.random.Generator) -> Array:
    """Ink in which each digit is slid left until it meets the last, and up to a pen's width on."""
    pen, size = rng.uniform(4, 11), (160 * len(digits), 150)
    ink = np.zeros(size[::-1], dtype=bool)
    for strokes in digits:
        strokes = resized(strokes, rng.uniform(90, 110))
        corner = np.array([size[0] - 130, rng.uniform(12, 26)])
        own = draw([stroke + corner for stroke in strokes], pen, size)
        while not (own & ink).any() and not own[:, 20].any():
            own = np.roll(own, -1, axis=1)
        ink = ink | np.roll(own, -rng.integers(int(pen)), axis=1)
    return ink


def with_signs(digits: list[Strokes], text: str, rng: np.random.Generator) -> Strokes:
    """`text` has a place for each digit. Its points, commas, signs and spaces are synthetic."""
    row, left, waiting = [], 0.0, iter(digits)
    for character in text:
        if character == " ":
            left += rng.uniform(70, 130)
            continue
        if character == ".":
            strokes, top = [rng.uniform(0, rng.uniform(0, 8), (3, 2))], rng.uniform(88, 108)
        elif character == ",":
            tail = rng.uniform(0, 12), 0, 0, rng.uniform(22, 36)
            strokes, top = [np.reshape(tail, (2, 2))], rng.uniform(92, 104)
        elif character == "-":
            ends = 0, 0, rng.uniform(25, 65), rng.uniform(-6, 6)
            strokes, top = [np.reshape(ends, (2, 2))], rng.uniform(45, 70)
        else:
            strokes, top = resized(next(waiting), rng.uniform(90, 110)), rng.uniform(0, 10)
        row += [stroke + (left, top) for stroke in strokes]
        left += np.concatenate(strokes)[:, 0].max() + rng.uniform(14, 32)
    return row


def on_a_sheet(lines: list[list[Strokes]], degrees: float, rng: np.random.Generator) -> Strokes:
    """Rows of digits, with the whole sheet turned."""
    rows = [
        stroke + (0, 165 * number)
        for number, line in enumerate(lines)
        for stroke in in_a_row(line, rng)
    ]
    return [stroke @ rotation(np.radians(degrees)) for stroke in rows]


def scribble(rng: np.random.Generator) -> Strokes:
    """A zigzag through random points, or a line that wanders and loops."""
    if rng.random() < 0.5:
        return on_pad([rng.uniform(0, 100, (rng.integers(7, 20), 2))], rng)
    turning = np.convolve(rng.normal(0, 0.16, rng.integers(120, 260)), np.ones(8), "same")
    heading = np.cumsum(turning)
    return on_pad([np.cumsum(np.c_[np.cos(heading), np.sin(heading)], axis=0)], rng)


def narrow_scribble(rng: np.random.Generator) -> Strokes:
    """Back and forth within a tall strip: either up and down it, or across it on the way down."""
    turns = np.arange(rng.integers(6, 14))
    swing, drift = turns % 2, turns / turns[-1]
    across, down = (swing, drift) if rng.random() < 0.5 else (drift, swing)
    path = np.c_[across * rng.uniform(18, 40), down * 100]
    return on_pad([path + rng.normal(0, 2.5, path.shape)], rng)


def smiley(rng: np.random.Generator) -> Strokes:
    turn, smile = np.linspace(0, 2 * np.pi, 40), np.linspace(0.5, 2.6, 12)
    head = np.c_[np.cos(turn), np.sin(turn)] * (rng.uniform(42, 54), 50)
    mouth = np.c_[np.cos(smile), np.sin(smile)] * (rng.uniform(22, 34), rng.uniform(22, 32))
    blink = rng.choice([0, 12])
    eyes = [np.array([(x, -14), (x, -14 - blink)]) for x in (-17.0, 17.0)]
    return on_pad([part + rng.normal(0, 0.8, part.shape) for part in (head, mouth, *eyes)], rng)
