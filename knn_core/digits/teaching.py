"""When does one taught example overrule thousands of stored digits?

People teach the digits that were misread, and those lie among digits of another label. An example
that counted for more than its distance would capture them. So it decides only if the drawing is
clearly more like it than like any stored digit. `python -m benchmarks.teaching` measures that.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from knn_core import knn
from knn_core.common import SIDE, Array
from knn_core.data.digit_set import Digits
from knn_core.digits import learned
from knn_core.ink.bitmap import to_bitmap

TILTS = (-14, -7, 7, 14)  # in degrees: nobody draws the same shape at the same angle twice
ALONE = 0.8  # the largest `Match.ratio` at which an example decides against all the evidence
BACKED, BACKERS = 1.3, 3  # and the largest if this many nearby stored digits have its label
CLOSE = 0.5  # within this, the answer is sure
COMPARED = 5  # stored digits, whose features are worked out again
TINY = 1e-9


class Match(NamedTuple):
    number: int  # of the taught example
    ratio: float  # its distance, as a share of the nearest stored digit's

    @property
    def is_close(self) -> bool:
        return self.ratio <= CLOSE


class Taught:
    """One person's examples, ready to be compared with a drawing."""

    def __init__(self, digits: Digits) -> None:
        self.digits = digits
        self.features = learned.shape_features(digits.bitmaps)
        self.coordinates = learned.apply_map(self.features)

    def deciding(self, bitmap: Array, nearby: Digits) -> Match | None:
        """The example that decides, if any. `nearby` are the nearest stored digits, in order.

        The learned distance ignores much of what makes a shape someone's own, so the ratio is the
        geometric mean of two: by that distance, and by the features before the map.
        """
        versions = [bitmap, *(_tilted(bitmap, degrees) for degrees in TILTS)]
        features = learned.shape_features(np.array(versions))
        coordinates = learned.apply_map(features)
        stored = learned.shape_features(nearby.bitmaps[:COMPARED])
        distances = knn.measure(coordinates[:, None], self.coordinates).min(axis=0)
        number = int(np.flatnonzero(distances == distances.min())[-1])  # of equals, the latest
        to_taught = distances[number] * knn.measure(self.features[number], features).min()
        to_stored = knn.measure(coordinates[0], learned.apply_map(stored)).min()
        to_stored *= knn.measure(features[0], stored).min()
        ratio = float(np.sqrt(to_taught / (to_stored + TINY)))
        is_backed = np.sum(nearby.labels == self.digits.labels[number]) >= BACKERS
        return Match(number, ratio) if ratio <= (BACKED if is_backed else ALONE) else None


def _tilted(bitmap: Array, degrees: float) -> Array:
    large = Image.fromarray(bitmap * np.float32(1)).resize(
        (4 * SIDE,) * 2, Image.Resampling.BILINEAR
    )
    turned = np.asarray(large.rotate(degrees, Image.Resampling.BILINEAR, expand=True))
    return to_bitmap(turned > turned.max() / 2)
