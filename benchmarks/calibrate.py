"""The evidence for the reader's DEFAULT_K, TOO_FAR and TAUGHT_PULL, from tuning data only."""

import numpy as np

from benchmarks.common import TUNING_MNIST, heading, line, mnist_pictures, pen_digits, uci
from benchmarks.handwriting import by_mouse, in_paint, on_pad
from knn_core.common import Array
from knn_core.digits.features import elastic_distances
from knn_core.digits.presets import Features, features_of
from knn_core.digits.reader import Shelf
from knn_core.ink.bitmap import grey_to_bitmap, to_bitmap
from knn_core.ink.segment import one_digit
from knn_core.ink.strokes import pad_ink
from knn_core.vote import Vote

KS = np.array([1, 3, 5, 7, 9])


def encoded(inks: list[Array]) -> Features:
    return features_of(np.array([to_bitmap(one_digit(ink, "ink")) for ink in inks]), "best")


def main() -> None:
    stored, rng = Shelf(uci()["test"].train).index(), np.random.default_rng(0)
    pens = [strokes for strokes, _ in pen_digits(tuning=True)]
    labels = np.array([label for _, label in pen_digits(tuning=True)])
    images, truth = (part[TUNING_MNIST] for part in mnist_pictures("train"))
    sets = {
        "Pad": (encoded([pad_ink(on_pad(strokes, rng)) for strokes in pens]), labels),
        "Paint": (encoded([in_paint(strokes, rng) for strokes in pens]), labels),
        "MNIST": (features_of(np.array([*map(grey_to_bitmap, images)]), "best"), truth),
    }
    heading("Tuning set", *(f"Error, k = {k}" for k in KS), "98% have a neighbour within")
    for name, (queries, right) in sets.items():
        found = stored.nearest(queries, int(KS[-1]))
        distances = found.distances
        answers = Vote(found, stored.labels, "uniform", np.ones(10)).winners_by_k()
        errors = (answers[:, KS - 1] != right.astype(int)[:, None]).mean(axis=0)
        line(name, *(f"{e:.2%}" for e in errors), f"{np.quantile(distances[:, 0], 0.98):.3f}")

    # Teach one shaky copy of each digit, then draw a second copy of every digit.
    taught, again = (encoded([pad_ink(by_mouse(s, rng)) for s in pens[:400]]) for _ in range(2))
    to_taught = elastic_distances(again.compared, taught.rows, np.tile(np.arange(400), (400, 1)))
    ratios = to_taught / stored.nearest(again, 1).distances
    heading("Pull", "Wins its own shape", "Captures another digit")
    for pull in (0.5, 0.6, 0.65, 0.7, 0.8, 1):
        captured = (ratios * pull < 1)[labels[:400, None] != labels[:400]]
        line(pull, f"{np.mean(ratios.diagonal() * pull < 1):.1%}", f"{captured.mean():.2%}")


if __name__ == "__main__":
    main()
