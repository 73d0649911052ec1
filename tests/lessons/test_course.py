"""Whatever the settings, each part draws a whole figure."""

import json
import re
from html import unescape
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from knn_core import knn
from knn_ui.lessons.chart import Chart
from knn_ui.lessons.controls import Choice, Slider
from knn_ui.lessons.course import CORE, PARTS, contents, reply
from knn_ui.lessons.plane import Plane

EACH_PART = pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)


def settings_of(part):
    """Every combination of the options and of the sliders' ends."""
    choices = {
        control.key: [control.options[0], control.options[-1]]
        if isinstance(control, Slider)
        else control.options
        for control in part.controls
        if isinstance(control, Choice)
    }
    return [dict(zip(choices, map(str, own), strict=True)) for own in product(*choices.values())]


@EACH_PART
def test_every_point_and_curve_lies_within_axes_that_never_move(part, monkeypatch):
    marks, curves = Plane.marks, Chart.curves

    def checked_marks(plane, X, *more, **named):
        assert (np.abs(plane.shares(X) - 0.5) <= 0.5).all(), settings
        marks(plane, X, *more, **named)

    def checked_curves(chart, xs, series, **named):
        for ys in series.values():
            assert chart.up.ticks[0] <= min(ys) and max(ys) <= chart.up.ticks[-1], settings
        curves(chart, xs, series, **named)

    monkeypatch.setattr(Plane, "marks", checked_marks)
    monkeypatch.setattr(Chart, "curves", checked_curves)
    monkeypatch.setattr("knn_ui.lessons.lazy.repeat", lambda *_, **__: [0.001])
    axes = {}
    for settings in settings_of(part):
        figure = part.view(settings).figure
        ElementTree.fromstring(figure.described()["svg"])
        assert figure.legend
        if isinstance(figure, Chart):
            kind = figure.up.title, settings.get("compare")  # other features have other units
            assert axes.setdefault(kind, figure.up) == figure.up
            labels = list(map(figure.up.form.format, figure.up.ticks))
            assert len(set(labels)) == len(labels)


@EACH_PART
def test_nonsense_in_the_address_counts_as_no_setting(part):
    nonsense = {control.key: "9_9_9<b>" for control in part.controls}
    assert str(part.values(nonsense)) == str(part.values({}))
    assert json.dumps(reply({"id": "1", "part": part.title, "settings": nonsense}))


def test_each_core_part_asks_for_a_prediction_that_changes_the_view():
    assert json.dumps(contents())
    for part in CORE:
        question = part.question
        assert question.answer in question.options
        assert str(part.values(question.then)) != str(part.values({}))


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_one_class_few_points_and_k_above_n(count):
    settings = {"data": "Empty", "k": "60", "points": "-".join(["0.5_0.5_2"] * count)}
    outcome = PARTS["Regions"].view(settings).outcome
    assert (f"is a square. k is held at {count}" if count else "No points yet") in outcome


@pytest.mark.parametrize("step", ["1 Measure", "2 Take k", "3 Count"])
def test_the_first_lesson_shows_the_real_source(step):
    (code,) = re.findall("<pre>(.*)</pre>", CORE[0].view({"step": step}).more, re.DOTALL)
    source = Path(knn.__file__).read_text().splitlines()
    assert code.count("def ") == 2 and set(unescape(code).splitlines()) <= set(source)
