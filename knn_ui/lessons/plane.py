"""The one plane that every lesson draws in. Classes differ in shape as well as in colour."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from knn_core.common import Array
from knn_core.evaluation.regions import cell_middles
from knn_ui.colours import COLOURS
from knn_ui.lessons.figure import GREY, HEIGHT, WIDTH, Box, Figure, pen

Corners = tuple[tuple[float, float], tuple[float, float]]  # bottom left, and top right

USUAL: Corners = ((-4.4, -3.3), (4.4, 3.3))
NAMES = ("circle", "triangle", "square")
SHAPES = (
    "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z",
    "m0-10l10 17h-20z",
    "m-7-7h14v14h-14z",
    "m0-11l10 11l-10 11l-10-11z",
)
CROSS, RING = "m-10-10l20 20m0-20l-20 20", "m-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0"
FADED, SHADE, PATCH = 0.22, 0.2, 0.45  # opacities
DASHED = "9 7"


def grid(columns: int, corners: Corners = USUAL) -> Array:
    """(rows, columns, 2): the middles of a plane's cells, from the top."""
    (left, bottom), (right, top) = corners
    return cell_middles((left, top), (right, bottom), columns, rows=columns * HEIGHT // WIDTH)


class Plane(Figure):
    """Its methods take the data's own coordinates."""

    def __init__(self, corners: Corners = USUAL, box: Box = (0, 0, WIDTH, HEIGHT)) -> None:
        super().__init__()
        self.corners, self.box = corners, box
        self.handle: list[float] | None = None  # where the query can be taken hold of
        self.rectangle(box)

    def at(self, shares: Array) -> Array:
        """The point at a control's place."""
        low, high = np.array(self.corners)
        return low + shares * (high - low)

    def shares(self, points: Array) -> Array:
        low, high = np.array(self.corners)
        return (points - low) / (high - low)

    def pixels(self, points: Array) -> Array:
        left, top, width, height = self.box
        return self.shares(points) * (width, -height) + (left, top + height)

    def shade(self, classes: Array) -> None:
        self.image(self.box, classes + 1, COLOURS, f'opacity="{SHADE}"')

    def patch(self, is_inside: Array, meaning: str) -> None:
        self.image(self.box, is_inside, [GREY], f'opacity="{PATCH}"')
        self.swatch(meaning, GREY, PATCH)

    def points(self, X: Array, y: Array, names: Sequence[str] = NAMES, size: float = 1) -> None:
        for code in np.unique(y):
            self.marks(X[y == code], SHAPES[code], f'fill="{COLOURS[code]}"', names[code], size)

    def faded_points(self, X: Array, y: Array, meaning: str) -> None:
        for code in np.unique(y):
            self.marks(X[y == code], SHAPES[code], f'fill="{COLOURS[code]}" opacity="{FADED}"')
            self.legend[meaning] = (
                f'<path d="M0 0{SHAPES[0]}" fill="{COLOURS[0]}" opacity="{FADED}"/>'
            )

    def marks(self, X: Array, shape: str, style: str, meaning: str = "", size: float = 1) -> None:
        """One path for them all, which a browser draws far sooner than one for each."""
        path = "".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in (self.pixels(X) / size).tolist())
        self.layers.append(f'<path d="{path}" transform="scale({size})" {style}/>')
        if meaning and len(X):
            scale = 0.7 if shape == RING else 1
            self.legend[meaning] = f'<path d="M0 0{shape}" transform="scale({scale})" {style}/>'

    def lines(self, paths: Iterable[Array], style: str = pen(1.5), meaning: str = "") -> None:
        """Cut off at the plane's edge."""
        moves = "".join(
            "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in self.pixels(path).tolist())
            for path in paths
        )
        left, top, width, height = self.box
        self.layers.append(
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}"><path d="{moves}" {style}/></svg>'
        )
        if meaning:
            self.legend[meaning] = f'<path d="M-12 0h24" {style}/>'

    def circle(self, centre: Array, radius: float, meaning: str) -> None:
        turn = np.linspace(0, 2 * np.pi, 90)
        outline = centre + radius * np.c_[np.cos(turn), np.sin(turn)]
        self.lines([outline], pen(2, dashes=DASHED), meaning)

    def label(self, at: Array, words: str) -> None:
        x, y = self.pixels(at)
        self.words(x + 20, y, words, "start")

    def query(self, at: Array, voters: Array, with_lines: bool = True) -> None:
        if with_lines:
            self.lines(np.array([at, voter]) for voter in voters)
        self.marks(voters, RING, pen(1.8), "voter")
        self.marks(at[None], CROSS, pen(10, "white") + ' stroke-linecap="square"')
        self.marks(at[None], CROSS, pen(5, "black"))
        self.legend["query"] = f'<path d="M0 0{CROSS}" {pen(5)}/>'
        self.handle = self.shares(at).tolist()

    def described(self) -> dict[str, Any]:
        box = np.divide(self.box, (WIDTH, HEIGHT, WIDTH, HEIGHT)).tolist()
        return super().described() | {"box": box, "handle": self.handle}
