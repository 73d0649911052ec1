"""Points in a plane, as SVG. Classes differ in shape as well as in colour."""

from collections.abc import Callable, Iterable

import numpy as np
import streamlit as st

from knn_core import KNNClassifier
from knn_core.common import Array
from knn_core.digits.html import png_address
from knn_ui.caches import remember
from knn_ui.colours import COLOURS
from knn_ui.components import clickable

HALF = np.array([4.0, 3.0])  # the picture shows x from -4 to 4 and y from -3 to 3
NAMES = ["circle", "triangle", "square"]
_SHAPES = [
    "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0z",
    "M0-1.25L1.2 .9H-1.2z",
    "M-.9-.9H.9V.9H-.9z",
]
_FRAME = 'x="-4" y="-3" width="8" height="6"'


def grid(columns: int) -> Array:
    """The centres of the picture's cells, row by row from the top."""
    x, y = np.meshgrid(np.arange(columns), np.arange(columns * 3 // 4))
    return (np.c_[x.ravel(), y.ravel()] + 0.5) * 8 / columns * (1, -1) + HALF * (-1, 1)


@remember
def regions(X: Array, y: Array, units: tuple[float, float] = (1, 1), **how: object) -> Array:
    """The class that wins in each cell. `units` multiply the features."""
    model = KNNClassifier().set_params(**how).fit(X * units, y)
    return model.predict(grid(100) * units).reshape(75, 100)


class Plane:
    def __init__(self) -> None:
        self.layers: list[str] = []
        self.key: dict[str, str] = {}

    def shade(self, classes: Array) -> None:
        self._image(png_address(classes + 1, COLOURS[:3]), 0.2)

    def neighbourhood(self, model: KNNClassifier, query: Array, units: Array | float = 1) -> None:
        """Darken all that is within the k-th neighbour's distance of the query."""
        reach = model.kneighbors([query * units]).distances[0, -1]
        inside = model.index_.distances_from(query * units, grid(320) * units) <= reach
        self._image(png_address(inside.reshape(240, 320), ["#808080"]), 0.45)

    def points(
        self, X: Array, y: Array, size: float = 0.075, kept: Array | None = None,
        names: list[str] = NAMES,
    ) -> None:  # fmt: skip
        """Points that are not among `kept` are drawn faintly."""
        opacities = np.full(len(X), 0.22)
        opacities[slice(None) if kept is None else kept] = 1
        for code in np.unique(y):
            shape = f'd="{_SHAPES[code]}" fill="{COLOURS[code]}"'
            self.key[names[code]] = f"<path {shape}/>"
            self.layers += [
                f'<path {shape} opacity="{opacity}" '
                f'transform="translate({across:.3f} {-up:.3f})scale({size})"/>'
                for across, up, opacity in np.c_[X, opacities][y == code]
            ]

    def voters(self, X: Array) -> None:
        self.key["voter"] = '<circle r="1" fill="none" stroke="currentColor" stroke-width=".2"/>'
        self.layers += [
            f'<circle cx="{x:.3f}" cy="{-y:.3f}" r="0.15" {_pen(0.018)}/>' for x, y in X
        ]

    def lines(
        self, paths: Iterable[Array], width: float = 0.015, colour: str = "currentColor",
        dashed: bool = False, meaning: str = "",
    ) -> None:  # fmt: skip
        moves = "".join("M" + "L".join(f"{x:.3f} {-y:.3f}" for x, y in path) for path in paths)
        dashes = 'stroke-dasharray=".09 .07"' * dashed
        self.layers.append(f'<path d="{moves}" {_pen(width, colour)} {dashes}/>')
        if meaning:
            self.key[meaning] = (
                f'<path d="{"M-1.3 0h1m.6 0h1" if dashed else "M-1.3 0h2.6"}" {_pen(0.4, colour)}/>'
            )

    def circle(self, centre: Array, radius: float, meaning: str = "") -> None:
        turn = np.linspace(0, 2 * np.pi, 90)
        outline = centre + radius * np.c_[np.cos(turn), np.sin(turn)]
        self.lines([outline], dashed=True, meaning=meaning)

    def label(self, at: Array, words: str) -> None:
        place = f"translate({at[0]:.3f} {-at[1]:.3f})scale(.01)"
        self.layers.append(f'<text transform="{place}" dy="7">{words}</text>')

    def query(self, at: Array, voters: Array | None = None) -> None:
        if voters is not None:
            self.lines(np.array([at, voter]) for voter in voters)
            self.voters(voters)
        cross = f'd="M-1-1L1 1M1-1L-1 1" {_pen(0.5)}'
        self.key["query"] = f"<path {cross}/>"
        self.layers.append(f'<path {cross} transform="translate({at[0]} {-at[1]})scale(.1)"/>')

    def show(self, on_click: Callable[[Array], None] | None = None) -> None:
        def clicked(place: list[float]) -> None:
            if on_click:
                on_click(np.clip([place[0], -place[1]], -HALF, HALF).round(2))

        key = "".join(
            f'<span><svg viewBox="-1.4 -1.4 2.8 2.8">{mark}</svg>{meaning}</span>'
            for meaning, mark in self.key.items()
        )
        svg = (
            f'<svg class="plane" viewBox="-4 -3 8 6" role="img" aria-label="Points in a plane" '
            f'{"data-plane" if on_click else ""}><rect {_FRAME} fill="#808080" opacity=".07"/>'
            f'<svg {_FRAME} viewBox="-4 -3 8 6">{"".join(self.layers)}</svg></svg>'
        )
        clickable(f'<p class="key">{key}</p>{svg}', "plane", clicked)

    def _image(self, address: str, opacity: float) -> None:
        self.layers.append(f'<image {_FRAME} href="{address}" opacity="{opacity}"/>')


def movable(name: str, start: tuple[float, float]) -> tuple[Array, Callable[[Array], None]]:
    """A point that the session remembers, and the click handler that moves it."""
    point = st.session_state.setdefault(name, np.array(start, dtype=float))
    return point, lambda at: st.session_state.update({name: at})


def _pen(width: float, colour: str = "currentColor") -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width}"'
