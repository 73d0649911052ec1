"""A table's decision regions, on two of its features."""

from typing import Any

import altair as alt
import pandas as pd

from knn_core.digits.html import png_address
from knn_core.evaluation.regions import decision_regions
from knn_ui.results.outcome import Outcome

MOST_POINTS = 1000


def regions_chart(outcome: Outcome, names: tuple[str, ...], pair: list[int]) -> tuple[Any, str]:
    """The chart, and its caption. `pair` has the numbers of the two features among `names`."""
    experiment = outcome.experiment
    how = outcome.method, outcome.k, tuple(pair)
    regions = experiment.cache.get(("regions", *how), lambda _: decision_regions(experiment, *how))
    (left, bottom), (right, top) = regions.low, regions.high
    classes, colours = experiment.classes.tolist(), outcome.colours
    across = alt.X("x:Q", title=names[pair[0]]).scale(domain=[left, right], nice=False)
    up = alt.Y("y:Q", title=names[pair[1]]).scale(domain=[bottom, top], nice=False)
    across, up = across.axis(grid=False, tickCount=6), up.axis(grid=False, tickCount=6)

    address = png_address(regions.classes[::-1] + 1, colours)
    corners = pd.DataFrame([{"x": left, "y": bottom, "x2": right, "y2": top}])
    image = alt.Chart(corners).mark_image(url=address, aspect=False, opacity=0.22, aria=False)

    train = experiment.data.train
    some = train.sample(MOST_POINTS)
    x, y = some.values[:, pair].T
    points = pd.DataFrame({"x": x, "y": y, "label": some.labels, "name": some.names})
    by_class = alt.Color("label:N", title=None).scale(domain=classes, range=colours)
    dots = alt.Chart(points).mark_point(size=36, filled=True, opacity=0.9)
    dots = dots.encode(
        across,
        up,
        by_class.legend(orient="top", columns=4),
        alt.Shape("label:N", title=None).scale(domain=classes),
        tooltip=["name:N", "label:N"],
    )
    drawn = f"{len(some):,} of the" if len(some) < len(train) else "the"
    caption = (
        f"The dots are {drawn} training rows. With these two features alone, "
        f"{regions.test_errors:,} of {len(experiment.data.test):,} test rows are wrong."
    )
    return alt.layer(image.encode(across, up, x2="x2:Q", y2="y2:Q"), dots), caption
