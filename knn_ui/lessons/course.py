"""The order of the parts, and the answer to a browser that asks for one.

A part is a function from its settings, which the browser keeps in the address, to a figure. It has
no Streamlit controls, as those act only when they are released.
"""

from dataclasses import asdict
from typing import Any

from knn_ui.lessons import (
    bad_data,
    choosing_k,
    cost,
    digit_as_point,
    distance,
    lazy,
    learned_distance,
    regression,
    scaling,
    the_vote,
    when_to_use,
)
from knn_ui.lessons.part import Part

CORE = [
    the_vote.THE_VOTE,
    digit_as_point.A_POINT,
    digit_as_point.A_SHIFT,
    choosing_k.REGIONS,
    choosing_k.FITTING,
    scaling.SCALING,
    lazy.LAZY,
    when_to_use.WHEN_TO_USE,
]
FURTHER = [
    choosing_k.BAYES,
    distance.FOUR_DISTANCES,
    distance.ADAPTIVE_NEIGHBOURS,
    distance.NOISE_DIMENSIONS,
    learned_distance.LEARNED_DISTANCE,
    bad_data.RARE_CLASS,
    bad_data.WRONG_LABELS,
    regression.CURVE,
    the_vote.SEVERAL_LABELS,
    cost.KD_TREE,
    cost.MANY_DIMENSIONS,
    cost.CONDENSING,
]
PARTS = {part.title: part for part in CORE + FURTHER}


def contents() -> dict[str, list[dict[str, Any]]]:
    """All that the browser needs to show a part, but for its view."""
    routes = {"The core route, about 40 minutes": CORE, "Going further": FURTHER}
    return {route: list(map(_described, parts)) for route, parts in routes.items()}


def reply(request: dict[str, Any]) -> dict[str, Any]:
    """A request holds the part and all of its settings, so any session can answer it."""
    figure, outcome, more = PARTS[request["part"]].view(request["settings"])
    return {"id": request["id"], "figure": figure.described(), "outcome": outcome, "more": more}


def _described(part: Part) -> dict[str, Any]:
    return {
        "lesson": part.lesson,
        "title": part.title,
        "words": part.words,
        "toTry": part.to_try,
        "controls": [control.described() for control in part.controls],
        "question": part.question and asdict(part.question),
    }
