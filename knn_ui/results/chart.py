"""Error against k."""

from typing import Any

import altair as alt
import pandas as pd

from knn_ui.colours import COLOURS, DASHES
from knn_ui.method_names import describe
from knn_ui.results.scores import Scores


def error_chart(scores: Scores) -> Any:
    points = _points(scores)
    methods, parts = (points[column].unique().tolist() for column in ("method", "part"))
    colours = alt.Scale(domain=methods, range=COLOURS[: len(methods)])
    dashes = alt.Scale(domain=parts, range=DASHES[: len(parts)])
    names = alt.Legend(title=None, orient="bottom", columns=2, labelLimit=0, symbolOpacity=1)
    base = alt.Chart(points).encode(
        alt.X("k:Q")
        .scale(nice=False, zero=False, padding=12)
        .axis(tickMinStep=1, grid=False, format="d"),
        alt.Y("rate:Q", title="Error rate").axis(format=".2~%", tickCount=6),
        alt.Color("method:N", scale=colours, legend=names),
    )
    band = base.mark_area(opacity=0.13).encode(alt.Y("low:Q"), alt.Y2("high:Q"))
    legend = alt.Legend(title=None, orient="top", symbolSize=300, symbolStrokeColor="gray")
    lines = base.mark_line().encode(alt.StrokeDash("part:N", scale=dashes, legend=legend))
    tips = ["method:N", "part:N", "k:Q", alt.Tooltip("rate:Q", title="error rate", format=".2%")]
    is_one_k = points["k"].nunique() == 1  # then there is no line to draw
    hover = base.mark_circle(size=70 if is_one_k else 260, opacity=1 if is_one_k else 0.001)
    hover = hover.encode(tooltip=tips)
    if is_one_k:
        hover += base.mark_text(align="left", dx=12).encode(text="part:N")
    rings = base.mark_point(size=170, strokeWidth=2.5, opacity=1).transform_filter("datum.chosen")
    only_validation = alt.FieldEqualPredicate(field="part", equal=scores.validation)
    return alt.layer(band.transform_filter(only_validation), lines, rings, hover)


def _points(scores: Scores) -> Any:
    lines = []
    for method, curve in scores.curves.items():
        parts = {"Test": curve.test_wrong.mean(axis=0)}
        parts[scores.validation] = curve.validation_wrong.mean(axis=0)
        if scores.training:
            parts["Training"] = scores.training[method]
        for part, rates in parts.items():
            chooses = part == scores.validation
            line = pd.DataFrame({"method": describe(method), "part": part, "k": curve.ks})
            line["rate"], line["chosen"] = rates, chooses & (curve.ks == curve.chosen_k)
            line["low"] = (rates - chooses * curve.spread).clip(0)
            line["high"] = rates + chooses * curve.spread
            lines.append(line)
    return pd.concat(lines, ignore_index=True)
