"""Teach every misread digit, let the examples pile up, and see what that does to other digits."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.accuracy import outcomes, strokes_case
from benchmarks.common import heading, line, pen_digits, uci
from benchmarks.handwriting import Strokes, by_mouse, on_pad
from knn_core.digits.reader import Reader, Shelf
from knn_core.digits.taught import from_entries, to_entry

COPIES = 10  # shaky ones, of each taught digit

Pens = list[tuple[Strokes, str]]
Hand = Callable[[Strokes, np.random.Generator], Strokes]


def taught_reader(reader: Reader, pens: Pens, hand: Hand) -> tuple[Reader, Pens]:
    """The reader after each of its mistakes has been corrected in turn, and those digits."""
    rng, entries, taught = np.random.default_rng(0), [], []
    for strokes, truth in pens:
        answers = reader.read_strokes(hand(strokes, rng))
        if len(answers) == 1 and answers[0].label != truth:
            entries.append(to_entry(truth, answers[0].bitmap))
            taught.append((strokes, truth))
            reader = replace(reader, taught=from_entries(entries))
    return reader, taught


def report(name: str, reader: Reader, lessons: Pens, others: Pens, hand: Hand) -> None:
    rng = np.random.default_rng(1)
    after, taught = taught_reader(reader, lessons, hand)
    cases = [strokes_case(hand(strokes, rng), truth) for strokes, truth in others]
    copies = [strokes_case(by_mouse(strokes, rng), truth) for strokes, truth in taught * COPIES]
    was, now = (outcomes(cases, each).right for each in (reader, after))
    shaky = [f"{outcomes(copies, each).right.mean():.0%}" for each in (reader, after)]
    line(name, len(taught), np.sum(~was), np.sum(~now), np.sum(was & ~now), *shaky)


def main() -> None:
    reader = Reader(Shelf(uci()["test"].train))
    heading(
        *("Drawn", "Taught", "Other digits wrong before", "After", "Right ones broken"),
        *("Shaky copies right before", "After"),
    )
    for name, hand in (("On the pad", on_pad), ("By mouse", by_mouse)):
        report(name, reader, pen_digits(tuning=True), pen_digits(), hand)


if __name__ == "__main__":
    main()
