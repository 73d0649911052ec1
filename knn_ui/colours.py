"""Each digit's colour, the same on every page. All stand out 3:1 from both themes' backgrounds."""

from knn_core.digits.html import INK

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
