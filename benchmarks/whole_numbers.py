"""Pictures of several digits: real ones, touching pairs, signs and sheets."""

import csv
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import handwriting
from benchmarks.common import data_file, duration, heading, line, pen_digits, seconds, uci
from benchmarks.handwriting import Strokes
from benchmarks.photos import photograph_page
from knn_core import InputError
from knn_core.data.digit_file import Source
from knn_core.digits.answer import Reading
from knn_core.digits.reader import Reader, Shelf
from knn_core.ink.strokes import pad_ink

SIGNED = ["{}.{}{}", "-{}{}{}", "-{}.{}{}", "{}{},{}", "{}.{} {}", "{}{} -{}"]
SHEETS = [(15, 20, 0), (15, 20, 4), (15, 20, -10), (15, 20, 10), (1, 60, 0), (40, 50, 2)]
PHOTO_SIZE, DIGIT_PENS = 4000, 14  # pixels; a digit is so many pen widths high

Pens = list[tuple[Strokes, str]]


def lines_of(reading: Reading) -> str:
    """Digits alone, with a space between lines."""
    return " ".join(Reading([answers]).digits for answers in reading.lines)


def groups(pens: Pens, size: int, count: int) -> list[tuple[list[Strokes], str]]:
    parts = (pens[size * number :][:size] for number in range(count))
    return [([strokes for strokes, _ in part], "".join(t for _, t in part)) for part in parts]


def score(name: str, reader: Reader, cases: Iterable[tuple[Source, str]], signs: bool) -> None:
    """A refusal counts as an unsure reading of no digits."""
    results = []
    for source, truth in cases:
        reading = Reading([])
        with suppress(InputError):
            reading = reader.read(source)
        results.append(((reading.text if signs else lines_of(reading)) == truth, reading.sure))
    right, sure = np.array(results).T
    line(name, len(right), f"{right.sum()} ({right.mean():.1%})", sure.sum(), np.sum(sure & ~right))


def sheet(reader: Reader, rows: list[tuple[list[Strokes], str]], degrees: float) -> None:
    """A digit is in place if it is read rightly, on its line and in its order."""
    rng, truths = np.random.default_rng(2027), [truth for _, truth in rows]
    strokes = handwriting.on_a_sheet([digits for digits, _ in rows], degrees, rng)
    scale = PHOTO_SIZE / np.ptp(np.concatenate(strokes), axis=0).max()
    read = partial(reader.read, photograph_page(strokes, PHOTO_SIZE, 100 * scale / DIGIT_PENS, rng))
    found = lines_of(read()).split()
    matchers = (SequenceMatcher(None, *pair, False) for pair in zip(found, truths, strict=False))
    in_place = sum(block.size for matcher in matchers for block in matcher.get_matching_blocks())
    share = in_place / max(len("".join(truths)), len("".join(found)))
    name = f"{len(rows)} × {len(truths[0])}, at {degrees}°"
    line(name, len(found), f"{share:.1%}", duration(seconds(read)))


def main(tuning: bool = False) -> None:
    threadpool_limits(1, user_api="blas")
    reader, pens = Reader(Shelf(uci()["test"].train)), pen_digits(tuning)
    rng = np.random.default_rng(2027)

    heading("Pictures", "Count", "Exactly right", "Sure", "Sure and wrong")
    with data_file("numbers/labels.csv").open() as labels:
        real = [(data_file("numbers") / r["file"], r["digits"]) for r in csv.DictReader(labels)]
    score("Real numbers and sheets", reader, real, signs=False)
    cheques = [(file, file.name.split("_")[0]) for file in sorted(data_file("cheques").iterdir())]
    score("Cheque amounts", reader, cheques, signs=False)
    for name, size, count in (("pairs", 2, 500), ("runs of three", 3, 200)):
        runs = ((handwriting.touching(d, rng), truth) for d, truth in groups(pens, size, count))
        score(f"Touching {name}", reader, runs, signs=False)
    rng = np.random.default_rng(2027)
    signed = []
    for number, (digits, truth) in enumerate(groups(pens, 3, 600)):
        text = SIGNED[number % len(SIGNED)].format(*truth)
        signed.append((pad_ink(handwriting.with_signs(digits, text, rng)), text))
    score("Decimals and negative numbers", reader, signed, signs=True)

    heading("Sheet", "Lines found", "Digits in place", "Time")
    for rows, columns, degrees in SHEETS:
        sheet(reader, groups(pens, columns, rows), degrees)


if __name__ == "__main__":
    main()
