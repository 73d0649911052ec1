"""Colours of curves, classes and digits. The digits' stand out 3:1 from both backgrounds."""

from knn_core.digits.html import INK

COLOURS = ["#3b82f6", "#f97316", "#10a37f", "#c056d8", "#d4a106", "#e5484d", "#0ea5b7", "#8b8d98"]
DASHES: list[list[float]] = [[1, 0], [6, 4], [1.5, 3], [10, 3, 2, 3], [3, 3]]
DIGIT_COLOURS = {
    "0": "#e5484d",
    "1": "#2f9e44",
    "2": "#4474f0",
    "3": "#d6409f",
    "4": "#a98b00",
    "5": "#0c9bb3",
    "6": "#9a5cf0",
    "7": "#e8690b",
    "8": "#7a8699",
    "9": "#a0663f",
}


def colour_of(label: object) -> str:
    return DIGIT_COLOURS.get(str(label), INK)
