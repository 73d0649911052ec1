"""A bitmap is a row of 1,024 numbers, and so a point. These lessons use the built-in digits."""

import numpy as np

from knn_core import knn
from knn_core.common import SIDE, Array, Neighbors
from knn_core.data.builtin import builtin_set
from knn_core.data.digit_set import Digits
from knn_core.digits.html import INK
from knn_core.digits.index import DigitIndex
from knn_core.digits.presets import features_of
from knn_ui.caches import remember
from knn_ui.lessons.chart import Axis, Chart
from knn_ui.lessons.controls import Choice, Slider
from knn_ui.lessons.figure import Figure, pen
from knn_ui.lessons.part import Part, Question, View
from knn_ui.method_names import PRESET_LABELS
from knn_ui.tiles import ONLY_FIRST, ONLY_SECOND, difference, distance_text

LABEL, EXAMPLE = "3", 39  # a test digit, chosen as it has room to shift and is then misread
STORED = 1500  # training digits
SHIFTS = range(7)
SHOWN = 4  # neighbours
PRESETS = {PRESET_LABELS[preset]: preset for preset in ("textbook", "best")}
TICKS: dict[str, list[float]] = {"textbook": [8, 10, 12, 14, 16], "best": [0, 0.25, 0.5, 0.75, 1]}

LARGE, SMALL, GAP = 224, 120, 34  # pixels: the sides of bitmaps, and between them
BELOW_BITMAPS = (125, 235, 635, 265)
STRIP_LEFT, STRIP_WIDTH, STRIP_HEIGHT = 30, 740, 46
LARGE_TOP, STRIPS_TOP, STRIP_STEP, BITS_TOP = 50, 350, 56, 578
QUERY_LEFT, NEIGHBORS_LEFT, SMALL_TOP = 10, 200, 40
TITLE, CAPTION = 26, 24  # from the middle of the words to what they are over, or under


def example() -> Array:
    test = builtin_set().test
    return test.bitmaps[test.labels == LABEL][EXAMPLE]


@remember
def stored_digits() -> Digits:
    return builtin_set().train.sample(STORED)


def unrolled(other: int, row: int) -> View:
    ours, stored = example(), stored_digits()
    candidates = stored[stored.labels == str(other)]
    theirs = candidates.bitmaps[knn.measure(ours.ravel(), candidates.rows).argmin()]
    pictures = {
        f"This {LABEL}": (ours, [INK]),
        f"The nearest {other}": (theirs, [INK]),
        "They differ": (
            difference(ours, theirs) * (ours != theirs),
            [INK, ONLY_FIRST, ONLY_SECOND],
        ),
    }
    figure, chosen = Figure(), pen(2)
    for number, (title, (pixels, colours)) in enumerate(pictures.items()):
        left, top = STRIP_LEFT + number * (LARGE + GAP), LARGE_TOP
        figure.words(left + LARGE / 2, top - TITLE, title)
        figure.bitmap((left, top, LARGE, LARGE), pixels, colours)
        figure.rectangle((left, top + (row - 1) * LARGE / SIDE, LARGE, LARGE / SIDE), chosen)
        top, piece = STRIPS_TOP + number * STRIP_STEP, STRIP_WIDTH / SIDE
        figure.bitmap((STRIP_LEFT, top, STRIP_WIDTH, STRIP_HEIGHT), pixels.reshape(1, -1), colours)
        figure.rectangle((STRIP_LEFT + (row - 1) * piece, top, piece, STRIP_HEIGHT), chosen)
    figure.words(
        STRIP_LEFT, STRIPS_TOP - TITLE, "The same three, unrolled into 1,024 numbers", "start"
    )
    figure.words(STRIP_LEFT, BITS_TOP - TITLE - CAPTION / 2, f"Row {row} of this {LABEL}:", "start")
    for column, bit in enumerate(ours[row - 1]):
        figure.words(STRIP_LEFT + (column + 1 / 2) * piece, BITS_TOP, int(bit))
    figure.swatch("ink: 1", INK)
    figure.swatch(f"only in this {LABEL}", ONLY_FIRST)
    figure.swatch("only in the other", ONLY_SECOND)
    count, distance = np.sum(ours != theirs), knn.measure(ours.ravel(), theirs.ravel())
    return View(figure, f"{count} pixels differ, so the distance is √{count} = {distance:.1f}.")


@remember
def shifted_neighbors(preset: str) -> tuple[Array, Neighbors]:
    """The example at each shift, and all the stored digits in order of their distance from it."""
    padded = np.pad(example(), ((0, 0), (SIDE, 0)))
    bitmaps = np.array([padded[:, SIDE - shift :][:, :SIDE] for shift in SHIFTS])
    stored = stored_digits()
    index = DigitIndex(stored, features_of(stored.bitmaps, preset), "euclidean")
    return bitmaps, index.nearest(features_of(bitmaps, preset), STORED)


def shifted(shift: int, compare: str) -> View:
    preset = PRESETS[compare]
    stored, (bitmaps, (distances, indices)) = stored_digits(), shifted_neighbors(preset)
    is_right = stored.labels[indices] == LABEL
    right, wrong = (np.where(kind, distances, np.inf).min(axis=1) for kind in (is_right, ~is_right))
    chart = Chart(Axis("Shift, in pixels", SHIFTS), Axis("Distance", TICKS[preset]), BELOW_BITMAPS)
    so_far = slice(shift + 1)
    series = {f"nearest {LABEL}": right[so_far], "nearest other digit": wrong[so_far]}
    chart.curves(SHIFTS[so_far], series, dots=True)
    chart.bitmap((QUERY_LEFT, SMALL_TOP, SMALL, SMALL), bitmaps[shift])
    chart.words(QUERY_LEFT + SMALL / 2, SMALL_TOP / 2, "Query")
    chart.words(NEIGHBORS_LEFT, SMALL_TOP / 2, "Its nearest stored digits", "start")
    for place, near in enumerate(indices[shift, :SHOWN]):
        left = NEIGHBORS_LEFT + place * (SMALL + GAP)
        colour = INK if is_right[shift, place] else ONLY_FIRST
        chart.bitmap((left, SMALL_TOP, SMALL, SMALL), stored.bitmaps[near], [colour])
        caption = f"{stored.labels[near]}: {distance_text(distances[shift, place])}"
        chart.words(left + SMALL / 2, SMALL_TOP + SMALL + CAPTION, caption)
    nearest = stored.labels[indices[shift, 0]]
    words = f"The nearest {LABEL} is at {right[shift]:.2f} and the nearest other digit at "
    return View(chart, f"{words}{wrong[shift]:.2f}, so it is read as {nearest}.")


A_POINT = Part(
    "Digits",
    "A digit is a point",
    "Write a bitmap's 32 rows end to end, and it is a list of 1,024 numbers: a point, with 1,024 "
    "coordinates in place of two. Two digits are near if few of their pixels differ.",
    "Slide through all ten digits. Which is nearest to this 3, and which comes next?",
    unrolled,
    [
        Slider("other", "Compare with a", range(10), 0),
        Slider("row", "Row", range(1, SIDE + 1), 16),
    ],
    Question(
        "In how many of its 1,024 pixels does even the nearest other 3 differ from this one?",
        ["About 10", "About 100", "About 500"],
        "About 100",
        "No two digits match. It is enough that the right one differs least.",
        {"other": LABEL},
    ),
)
A_SHIFT = Part(
    "Digits",
    "Shift a digit",
    "Raw pixels are compared place by place, so a moved stroke counts as missing once and as extra "
    "once. Shapes centres and straightens each digit first, and compares the directions of edges.",
    "Find the first shift that is misread. Then choose Shapes: the stored digits stay the same.",
    shifted,
    [Slider("shift", "Shift", SHIFTS), Choice("compare", "Compare", list(PRESETS))],
    Question(
        "Move this 3 five pixels to the right. What will be nearest then?",
        ["Still a 3", "Another digit"],
        "Another digit",
        "To you it is the same digit. As a point, it has moved far.",
        {"shift": "5"},
    ),
)
