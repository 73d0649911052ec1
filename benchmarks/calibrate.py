"""The evidence for the reader's constants, from tuning data only."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy import Case, file_case, ink_case, outcomes, png, strokes_case
from benchmarks.common import (
    TUNING_MNIST,
    heading,
    line,
    mnist_pictures,
    pen_digits,
    uci,
    web_canvas,
)
from benchmarks.handwriting import by_mouse, in_paint, on_pad
from knn_core.digits import reader as constants
from knn_core.digits.reader import Reader, Shelf

KS = (1, 5, 9)
RIVALS = (2, 3, 4, 6)


def tuning_sets() -> dict[str, list[Case]]:
    rng, pens = np.random.default_rng(0), pen_digits(tuning=True)
    mnist = (part[TUNING_MNIST] for part in mnist_pictures("train"))
    return {
        "Pad": [strokes_case(on_pad(strokes, rng), truth) for strokes, truth in pens],
        "Mouse": [strokes_case(by_mouse(strokes, rng), truth) for strokes, truth in pens],
        "Paint": [ink_case(in_paint(strokes, rng), truth) for strokes, truth in pens],
        "MNIST": [file_case(png(image), truth) for image, truth in zip(*mnist, strict=True)],
        "Web": [
            file_case(png(image), t) for image, t in zip(*web_canvas(tuning=True), strict=True)
        ],
    }


def main() -> None:
    reader, sets = Reader(Shelf(uci()["test"].train)), tuning_sets()
    reaches = "99% have a neighbour within", "And five, on average"
    heading("Tuning set", *(f"Error, k = {k}" for k in KS), *reaches)
    for name, cases in sets.items():
        results = [outcomes(cases, replace(reader, k=k)) for k in KS]
        errors = [f"{1 - result.right.mean():.2%}" for result in results]
        five = np.array([[near.distance for near in one.neighbors] for one in results[1].answers])
        reach = np.quantile([five[:, 0], five.mean(axis=1)], 0.99, axis=1)
        line(name, *errors, *(f"{distance:.2f}" for distance in reach))

    heading("Unsure; wrong and sure", *(f"{count} rivals" for count in RIVALS))
    for name in ("Pad", "Mouse"):
        cells = []
        for count in RIVALS:
            with patch.object(constants, "RIVALS", count):
                result = outcomes(sets[name], reader)
            cells += [f"{1 - result.sure.mean():.1%}; {np.mean(result.sure & ~result.right):.2%}"]
        line(name, *cells)


if __name__ == "__main__":
    main()
