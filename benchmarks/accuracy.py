"""Errors on scanned digits, drawings and pictures. docs/benchmarks.md explains the rows.

Strokes reach the reader as the page passes them on, without a browser. "Real voters" are those that
are not synthetic. 5,000 of MNIST's training digits are among the stored ones, but no test digit.
"""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from benchmarks import handwriting
from benchmarks.common import (
    data_file,
    duration,
    heading,
    line,
    mnist,
    mnist_pictures,
    pen_digits,
    seconds,
    uci,
    web_canvas,
)
from benchmarks.photos import SCENES, photograph
from knn_core import InputError, KNNClassifier, toys
from knn_core.common import Array
from knn_core.data.digit_file import Writing
from knn_core.data.digit_set import DigitSet
from knn_core.digits.answer import Answer, Reading
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.reader import Reader, Shelf
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment

Case = tuple[Callable[[Reader], Reading], str]  # how to read it, and the truth


def scanned(data: DigitSet) -> None:
    """Each time is for classifying the test digits, from bitmaps to answers."""
    experiment = Experiment(data)
    curves = [error_curve(experiment, Method(preset)) for preset in PRESETS]
    cells = [f"{curve.test_errors} (k = {curve.chosen_k})" for curve in curves]
    best_time = seconds(lambda: Experiment(data, curves[0].chosen_k).predictions(Method(), "test"))
    train, test = (part.rows.astype(np.float32) for part in (data.train, data.test))

    def peer() -> Array:
        return KNeighborsClassifier(3).fit(train, data.train.labels).predict(test)

    theirs = np.sum(peer() != data.test.labels)
    times = map(duration, (best_time, seconds(peer)))
    line(
        data.name, f"{len(test):,}", *cells, theirs, f"{curves[0].test_errors / theirs:.2f}", *times
    )


def strokes_case(strokes: handwriting.Strokes, truth: str) -> Case:
    return lambda reader: reader.read_drawing(strokes), truth


def ink_case(ink: Array, truth: str) -> Case:
    return lambda reader: reader.read_writing(Writing("ink", ink)), truth


def file_case(data: bytes, truth: str) -> Case:
    return lambda reader: reader.read(data), truth


def png(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


class Outcomes(NamedTuple):
    """Booleans for each case, and the answers of all the cases."""

    right: Array
    sure: Array
    like_digits: Array
    answers: list[Answer]


def outcomes(cases: Iterable[Case], reader: Reader) -> Outcomes:
    """A refusal counts as an unsure reading of no digits."""
    flags, every_answer = [], []
    for read, truth in cases:
        reading = Reading([])
        with suppress(InputError):
            reading = read(reader)
        answers = reading.answers
        like_digits = all(answer.looks_like_digit for answer in answers)
        flags.append((reading.digits == truth, reading.sure, like_digits))
        every_answer += answers
    right, sure, like_digits = np.array(flags).T
    return Outcomes(right, sure, like_digits, every_answer)


def score(name: str, cases: Iterable[Case], readers: list[Reader]) -> None:
    """The share read right by each reader; then the first one's doubts and voters."""
    cases = list(cases)
    first, *others = (outcomes(cases, reader) for reader in readers)
    shares = [f"{result.right.mean():.2%}" for result in (first, *others)]
    real = [not near.synthetic for answer in first.answers for near in answer.neighbors]
    doubts = f"{1 - first.sure.mean():.1%}", f"{np.mean(first.sure & ~first.right):.2%}"
    line(name, f"{len(cases):,}", *(shares + ["", ""])[:3], *doubts, f"{np.mean(real):.0%}")


def main() -> None:
    splits, pens, rng = uci(), pen_digits(), np.random.default_rng(2027)
    heading(
        "Test set",
        "Digits",
        "`best`",
        "`textbook`",
        "scikit-learn, k = 3",
        "`best` ÷ that",
        "Time of `best`",
        "Time of scikit-learn",
    )
    for data in (*splits.values(), mnist()):
        scanned(data)

    heading("Errors under `nca`", "`best`", "`textbook`")
    for data in splits.values():
        curves = [error_curve(Experiment(data), Method(preset, "nca")) for preset in PRESETS]
        line(data.name, *(f"{curve.test_errors} (k = {curve.chosen_k})" for curve in curves))

    heading("Spheres in 10 dimensions", "Error of 5-NN")
    for metric in ("euclidean", "dann"):
        model = KNNClassifier(5, metric).fit(*toys.spheres(250))
        line(metric, f"{1 - model.score(*toys.spheres(1000, seed=1)):.1%}")

    threadpool_limits(1, user_api="blas")  # one digit at a time gains nothing from more
    shelf = Shelf(splits["test"].train)
    readers = [Reader(shelf), Reader(Shelf()), Reader(shelf, Method("textbook"))]
    heading(
        "Input",
        "Count",
        "`best`",
        "`--data builtin`",
        "`textbook`",
        "Unsure",
        "Wrong and sure",
        "Real voters",
    )
    for name, change in (("on the pad", handwriting.on_pad), ("by mouse", handwriting.by_mouse)):
        score(f"Pen strokes {name}", (strokes_case(change(s, rng), t) for s, t in pens), readers)
    painted = (ink_case(handwriting.in_paint(s, rng), t) for s, t in pens)
    score("By mouse, hairline to marker", painted, readers)
    threes = ([*zip(*pens[n : n + 3], strict=True)] for n in range(0, 3000, 3))
    rows = (strokes_case(handwriting.in_a_row([*s], rng), "".join(t)) for s, t in threes)
    score("Three-digit numbers, all right", rows, readers)
    pictures = (file_case(png(image), t) for image, t in zip(*mnist_pictures("test"), strict=True))
    score("MNIST test digits as PNG files", pictures, readers)
    pictures = (file_case(png(image), t) for image, t in zip(*web_canvas(), strict=True))
    score("Web-canvas drawings as PNG files", pictures, readers)
    real = sorted(data_file("photos").iterdir())
    score("Real photos", (file_case(f.read_bytes(), f.name[0]) for f in real), readers)
    scenes = [(scene, pen) for n, scene in enumerate(SCENES) for pen in pens[50 * n :][:50]]
    photos = (file_case(photograph(s, scene, rng), t) for scene, (s, t) in scenes)
    score("Synthetic photos, in ten scenes", photos, readers[:1])

    heading("No digit", "Count", "Refused, or not like a digit", "Sure")
    doodles = {
        "Scribbles": handwriting.scribble,
        "Narrow scribbles": handwriting.narrow_scribble,
        "Smileys": handwriting.smiley,
    }
    sets = {n: [strokes_case(make(rng), "") for _ in range(500)] for n, make in doodles.items()}
    sets["Photos of nothing"] = [file_case(photograph([], scene, rng), "") for scene in SCENES * 5]
    for name, cases in sets.items():
        result = outcomes(cases, readers[0])
        flagged = result.right | ~result.like_digits
        line(name, len(cases), f"{flagged.mean():.1%}", f"{result.sure.mean():.1%}")


if __name__ == "__main__":
    main()
