"""Synthetic pairs of touching digits, and their pieces as the reader would cut them.

The learned distance is fitted to keep a pair far from every digit, and likewise a digit that is
left with much of its neighbour. A digit that is left with only a stub keeps its label.
"""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from knn_core.common import Array
from knn_core.data.digit_set import Digits
from knn_core.digits.styles import STYLES
from knn_core.digits.synthetic import write
from knn_core.ink.bitmap import crop, stroke_width
from knn_core.ink.cuts import cuts
from knn_core.ink.marks import Mark
from knn_core.ink.strokes import draw
from scripts.variations import by_mouse

TOO_MUCH = 11  # the label of whatever is more than one digit
HEIGHTS, PENS = (54, 70), (3, 8)  # pixels
ROOM = 90  # the height of the paper
REAL_SHARE = 0.4  # of the pairs are made of real digits
WHOLE, STUB, MUCH = 0.88, 0.12, 0.35  # shares of a digit's ink

Labelled = tuple[Array, int]


def pair_and_pieces(people: Digits, rng: np.random.Generator) -> Iterator[Labelled]:
    """Bitmaps of the pair, of a piece that was cut well, and of one that was cut badly."""
    (left, right), labels = zip(*_two_digits(people, rng), strict=True)
    layers = _slid_together(left, right, rng)
    pair = Mark(np.argwhere(layers.any(axis=0)))
    yield pair.bitmap, TOO_MUCH

    owners = layers[:, pair.pixels[:, 0], pair.pixels[:, 1]]
    only = owners & ~owners[::-1]
    good, bad = [], []
    for is_left in cuts(pair, pair.height):
        for own, side in enumerate((is_left, ~is_left)):
            kept, taken = side[only[own]].mean(), side[only[1 - own]].mean()
            if kept > WHOLE and taken < STUB:
                good.append((side, labels[own]))
            elif kept > WHOLE and taken > MUCH:
                bad.append((side, TOO_MUCH))
    for pieces in filter(None, (good, bad)):
        side, label = pieces[rng.integers(len(pieces))]
        yield Mark(pair.pixels[side]).bitmap, label


def _two_digits(people: Digits, rng: np.random.Generator) -> Iterator[Labelled]:
    """Cropped ink. Both are real, or both are synthetic and in one pen."""
    is_real, pen = rng.random() < REAL_SHARE, rng.uniform(*PENS)
    for height in rng.uniform(*HEIGHTS, 2):
        if is_real:
            number = rng.integers(len(people))
            ink = crop(people.bitmaps[number])
            grey = ndimage.zoom(ink.astype(float), height / max(ink.shape), order=1)
            yield crop(grey > 1 / 2), int(people.labels[number])
        else:
            label = rng.choice(list(STYLES))
            strokes = write(label, rng)
            strokes = by_mouse(strokes, rng) if rng.random() < 1 / 2 else strokes
            points = np.concatenate(strokes)
            scale = height / np.ptp(points, axis=0).max()
            placed = [(stroke - points.min(axis=0)) * scale + pen for stroke in strokes]
            yield crop(draw(placed, pen, (ROOM, ROOM))), int(label)


def _slid_together(left: Array, right: Array, rng: np.random.Generator) -> Array:
    """(2, y, x): the right one moves left until they meet, and then a little either way."""
    layers = np.zeros((2, ROOM, 3 * ROOM), dtype=bool)
    for layer, ink, start in zip(layers, (left, right), (ROOM // 2, 3 * ROOM // 2), strict=True):
        top = (ROOM - len(ink)) // 2 + rng.integers(-4, 5)
        layer[top : top + len(ink), start : start + ink.shape[1]] = ink
    for _ in range(ROOM):
        if layers.all(axis=0).any():
            break
        layers[1] = np.roll(layers[1], -1, axis=1)
    layers[1] = np.roll(layers[1], round(rng.uniform(-1, 1 / 2) * stroke_width(left)), axis=1)
    return layers
