"""The first screen of Evaluate: headline figures, and error against k."""

import altair as alt
import pandas as pd
import streamlit as st

from knn_core.common import Array
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import Curve
from knn_ui.charts import COLOURS, DASHES
from knn_ui.layout import text
from knn_ui.method_controls import describe


def score_cards(curves: dict[Method, Curve]) -> None:
    cards = []
    for (method, curve), colour in zip(curves.items(), COLOURS, strict=False):
        errors, count, (low, high) = curve.test_errors, len(curve.test_wrong), curve.interval
        cards.append(
            f'<div class="score"><span><i style="background:{colour}"></i>'
            f"<b>{text(describe(method))}</b> at k = {curve.chosen_k}</span>"
            f"<strong>{errors:,} <span>error{'s' * (errors != 1)} of {count:,}</span></strong>"
            f"<small>{errors / count:.2%}, 95% interval {low:.2%} to {high:.2%}</small></div>"
        )
    st.html(f'<div class="scores{" many" * (len(cards) > 2)}">{"".join(cards)}</div>')


def brief_html(curves: dict[Method, Curve], current: list[Method]) -> str:
    """The curves of the current settings, wherever the pins have put them."""
    lines = (
        f"<b>{text(describe(method))}</b>: {curve.test_errors:,} wrong at k = {curve.chosen_k}"
        for method, curve in curves.items()
        if method in current
    )
    return f'<p class="note">{"<br>".join(lines)}</p>'


def error_chart(
    curves: dict[Method, Curve], training: dict[Method, Array], validation: str
) -> None:
    """`training` holds, where wanted, the training error rate at each of a curve's ks."""
    points = []
    for method, curve in curves.items():
        parts = {
            "Test": curve.test_wrong.mean(axis=0),
            validation: curve.validation_wrong.mean(axis=0),
        }
        parts |= {"Training": training[method]} if training else {}
        for part, rates in parts.items():
            for k, rate, spread in zip(
                curve.ks, rates, curve.spread * (part == validation), strict=True
            ):
                points.append(
                    {
                        "method": describe(method),
                        "part": part,
                        "k": int(k),
                        "rate": float(rate),
                        "low": max(0.0, float(rate - spread)),
                        "high": float(rate + spread),
                        "chosen": bool(part == validation and k == curve.chosen_k),
                    }
                )
    methods = alt.Scale(domain=[*map(describe, curves)], range=COLOURS[: len(curves)])
    dashes = alt.Scale(domain=list(parts), range=DASHES[: len(parts)])
    names = alt.Legend(title=None, orient="bottom", columns=2, labelLimit=0, symbolOpacity=1)
    base = alt.Chart(pd.DataFrame(points)).encode(
        alt.X("k:Q")
        .scale(nice=False, zero=False, padding=12)
        .axis(tickMinStep=1, grid=False, format="d"),
        alt.Y("rate:Q", title="Error rate").axis(format=".1%", tickCount=6),
        alt.Color("method:N", scale=methods, legend=names),
    )
    band = base.mark_area(opacity=0.13).encode(alt.Y("low:Q"), alt.Y2("high:Q"))
    legend = alt.Legend(title=None, orient="top", symbolSize=300, symbolStrokeColor="gray")
    lines = base.mark_line().encode(alt.StrokeDash("part:N", scale=dashes, legend=legend))
    tips = ["method:N", "part:N", "k:Q", alt.Tooltip("rate:Q", title="error rate", format=".2%")]
    is_one_k = len(curve.ks) == 1  # then there is no line to draw
    hover = base.mark_circle(size=70 if is_one_k else 260, opacity=1 if is_one_k else 0.001)
    hover = hover.encode(tooltip=tips)
    if is_one_k:
        hover += base.mark_text(align="left", dx=12).encode(text="part:N")
    rings = base.mark_point(size=170, strokeWidth=2.5, opacity=1).transform_filter("datum.chosen")
    only_validation = alt.FieldEqualPredicate(field="part", equal=validation)
    chart = alt.layer(band.transform_filter(only_validation), lines, rings, hover)
    st.altair_chart(chart, width="stretch", height=430)
