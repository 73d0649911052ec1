"""The lessons' line charts."""

from collections.abc import Iterable, Mapping, Sequence

import altair as alt
import pandas as pd
import streamlit as st

from knn_ui.colours import COLOURS, DASHES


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
    legend = alt.Legend(title=None, orient="top", columns=2, symbolSize=900, symbolStrokeWidth=3)
    across = alt.X("x:Q", title=x_title).scale(
        type="log" if log_x else "linear", nice=False, zero=False
    )
    ticks = alt.Undefined if len(xs) > 12 else [float(x) for x in xs]
    chart = (
        alt.Chart(pd.DataFrame(points))
        .mark_line(strokeWidth=3)
        .encode(
            across.axis(values=ticks, format=",d", grid=False, labelOverlap=True, tickMinStep=1),
            alt.Y("y:Q", title=y_title).axis(format=".0%", tickCount=6),
            alt.Color("series:N", legend=legend).scale(domain=names, range=COLOURS[: len(names)]),
            alt.StrokeDash("series:N", legend=legend).scale(
                domain=names, range=DASHES[: len(names)]
            ),
            tooltip=["series:N", alt.Tooltip("y:Q", title=y_title, format=".1%")],
        )
        .configure_axis(labelFontSize=15, titleFontSize=16)
        .configure_legend(labelFontSize=15)
    )
    st.altair_chart(chart, width="stretch", height=470)
