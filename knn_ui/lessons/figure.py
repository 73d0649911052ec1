"""A figure as SVG, with its legend. Places are in pixels from the top left."""

from typing import Any

from knn_core.common import Array
from knn_core.digits.html import INK, png_address
from knn_ui.escaping import text

WIDTH, HEIGHT = 800, 600
GREY = "#808080"
Box = tuple[float, float, float, float]  # left, top, width, height


class Figure:
    def __init__(self) -> None:
        self.layers: list[str] = []
        self.legend: dict[str, str] = {}  # each meaning's mark, drawn within 10 of the origin

    def words(
        self, x: float, y: float, words: object, anchor: str = "middle", more: str = ""
    ) -> None:
        self.layers.append(
            f'<text x="{x:.0f}" y="{y:.0f}" dy=".35em" text-anchor="{anchor}" {more}>'
            f"{text(words)}</text>"
        )

    def rectangle(self, box: Box, style: str = f'fill="{GREY}" opacity=".08"') -> None:
        self.layers.append(f"<rect {_placed(box)} {style}/>")

    def image(self, box: Box, numbers: Array, colours: list[str], style: str) -> None:
        """Colour number 0 is clear."""
        address = png_address(numbers, colours)
        self.layers.append(
            f'<image {_placed(box)} href="{address}" preserveAspectRatio="none" {style}/>'
        )

    def bitmap(self, box: Box, pixels: Array, colours: list[str] | None = None) -> None:
        self.rectangle(box)
        self.image(box, pixels, colours or [INK], 'style="image-rendering:pixelated"')

    def swatch(self, meaning: str, colour: str, opacity: float = 1) -> None:
        self.legend[meaning] = f'<path d="M-8-8H8V8H-8z" fill="{colour}" opacity="{opacity}"/>'

    def described(self) -> dict[str, Any]:
        """For assets/learn/plane.js."""
        return {
            "svg": _svg(f"0 0 {WIDTH} {HEIGHT}", "".join(self.layers)),
            "legend": [[name, _svg("-14 -14 28 28", mark)] for name, mark in self.legend.items()],
        }


def pen(width: float, colour: str = "currentColor", dashes: str = "none") -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'


def _placed(box: Box) -> str:
    return 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*box)


def _svg(view: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill="currentColor" '
        f'font-family="sans-serif" font-size="22">{content}</svg>'
    )
