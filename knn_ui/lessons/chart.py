"""A plane with axes. They never rescale, so that a change on screen is a change in the figures."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from knn_core.common import Array
from knn_ui.colours import COLOURS, DASHES
from knn_ui.lessons.figure import GREY, Box, pen
from knn_ui.lessons.plane import DASHED, SHAPES, Plane

WITH_AXES = (125, 20, 635, 480)  # leaves room for a phone's larger type
TICK_GAP, TITLE_GAP = 26, 72  # pixels below the plane


class Axis(NamedTuple):
    title: str
    ticks: Sequence[float]  # from one end to the other
    form: str = "{:,g}"
    is_log: bool = False

    def placed(self, values: Array) -> Array:
        return np.log(values) if self.is_log else values


def rates(title: str, most: int, step: int) -> Axis:
    """`most` and `step` are in percent."""
    return Axis(title, [tick / 100 for tick in range(0, most + 1, step)], "{:.0%}")


class Chart(Plane):
    def __init__(self, across: Axis, up: Axis, box: Box = WITH_AXES) -> None:
        super().__init__(((across.ticks[0], up.ticks[0]), (across.ticks[-1], up.ticks[-1])), box)
        self.across, self.up = across, up
        left, top, width, height = box
        for tick in across.ticks:
            x, _ = self.pixels(np.array([tick, up.ticks[0]]))
            self.words(x, top + height + TICK_GAP, across.form.format(tick))
        for tick in up.ticks:
            _, y = self.pixels(np.array([across.ticks[0], tick]))
            self.words(left - 8, y, up.form.format(tick), "end")
            self.layers.append(f'<path d="M{left} {y:.1f}h{width}" {pen(1, GREY)} opacity=".3"/>')
        self.words(left + width / 2, top + height + TITLE_GAP, across.title)
        self.words(-top - height / 2, 16, up.title, more='transform="rotate(-90)"')

    def shares(self, points: Array) -> Array:
        shares = []
        for axis, values in zip((self.across, self.up), np.moveaxis(points, -1, 0), strict=True):
            low, high = axis.placed(np.array([axis.ticks[0], axis.ticks[-1]]))
            shares.append((axis.placed(values) - low) / (high - low))
        return np.stack(shares, axis=-1)

    def curves(
        self, xs: Iterable[float], series: Mapping[str, Iterable[float]], dots: bool = False
    ) -> None:
        """They differ in dash as well as in colour. A short series ends early."""
        for number, (name, ys) in enumerate(series.items()):
            points = np.array(list(zip(xs, ys, strict=False)))
            dashes = " ".join(str(2 * length) for length in DASHES[number])
            self.lines([points], pen(4, COLOURS[number], dashes), name)
            if dots:
                self.marks(points, SHAPES[0], f'fill="{COLOURS[number]}"', size=0.8)

    def marker(self, x: float, meaning: str) -> None:
        ends = np.array([(x, self.up.ticks[0]), (x, self.up.ticks[-1])])
        self.lines([ends], pen(2, dashes=DASHED), meaning)
