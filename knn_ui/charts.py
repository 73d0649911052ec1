"""Line charts, and the colours that the pages give to series and classes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

COLOURS = ["#3b82f6", "#f97316", "#10a37f", "#c056d8", "#d4a106", "#e5484d", "#0ea5b7", "#8b8d98"]
DASHES: list[list[float]] = [[1, 0], [6, 4], [1.5, 3], [10, 3, 2, 3], [3, 3]]

Point = dict[str, Any]


def line_chart(
    series: Mapping[str, Iterable[float]],
    xs: Sequence[float],
    x_title: str,
    y_title: str,
    log_x: bool = False,
) -> None:
    """Rates, for a projector: large type, and series that differ in dash as well as in colour."""
    points = [
        {"x": float(x), "y": float(y), "series": name}
        for name, ys in series.items()
        for x, y in zip(xs, ys, strict=True)
    ]
    names = list(series)
    legend = {"title": None, "orient": "bottom", "direction": "vertical", "labelLimit": 330}
    ticks = {"values": [float(x) for x in xs]} if log_x else {"tickMinStep": 1}
    # Plain Vega-Lite: building this through Altair would take a third of a control's time.
    spec = {
        "data": {"values": points},
        "mark": {"type": "line", "strokeWidth": 3},
        "encoding": {
            "x": {
                **_field("x", x_title),
                "scale": {"type": "log" if log_x else "linear", "nice": False, "zero": False},
                "axis": {**ticks, "format": ",d", "grid": False, "labelOverlap": True},
            },
            "y": {**_field("y", y_title), "axis": {"format": ".0%", "tickCount": 6}},
            "color": _by_series(names, COLOURS, legend),
            "strokeDash": _by_series(names, DASHES, legend),
            "tooltip": [
                {"field": "series"},
                _field("x", x_title),
                {**_field("y", y_title), "format": ".1%"},
            ],
        },
        "config": {
            "axis": {"labelFontSize": 15, "titleFontSize": 16},
            "legend": {"labelFontSize": 15, "symbolSize": 900, "symbolStrokeWidth": 3},
        },
    }
    st.vega_lite_chart(spec, width="stretch", height=420 + 20 * len(names))


def _field(name: str, title: str) -> Point:
    return {"field": name, "type": "quantitative", "title": title}


def _by_series(names: list[str], values: list[Any], legend: Point) -> Point:
    scale = {"domain": names, "range": values[: len(names)]}
    return {"field": "series", "type": "nominal", "scale": scale, "legend": legend}
