"""Fit the distance that reads drawings: python -m scripts.learn_distance

It takes about ten minutes and 8 GB, and writes the map and the synthetic digits that are stored.
The only real digits that it sees are those that ship.
"""

import numpy as np

from knn_core.common import Array, blocks
from knn_core.data.builtin import save, shipped
from knn_core.data.digit_set import Digits, numbered
from knn_core.digits import learned
from knn_core.digits.styles import STYLES
from knn_core.digits.synthetic import write
from knn_core.index import Index
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.strokes import pad_ink
from knn_core.methods.nca import learn_map
from scripts.non_digits import doodle
from scripts.touching import pair_and_pieces
from scripts.variations import broken, by_mouse, inked, warped

WARPS = 12  # copies of each real digit
SYNTHETIC, BROKEN, PAIRS, DOODLES = 90_000, 20_000, 10_000, 10_000
DOODLE_LABEL = 10
FIT = {"components": 900, "dimensions": 96, "steps": 10_000, "batch": 1500}

CANDIDATES = 28_000  # of the synthetic digits, for storing
VOTERS = 7  # a little more than the reader's k
MOST_HARM, CREDIT = 4, 0.3  # see `harmless`
SPARE_SHARE = 0.03  # of the candidates are stored unneeded, for styles that few people here wrote
ROUND = 2000


def synthetic(rng: np.random.Generator) -> Digits:
    labels = rng.choice(list(STYLES), SYNTHETIC)
    writing = (write(label, rng) for label in labels)
    bitmaps = [inked(by_mouse(s, rng) if rng.random() < 0.5 else s, rng) for s in writing]
    return Digits(np.array(bitmaps), labels, numbered("synthetic", SYNTHETIC))


def harmless(candidates: Array, labels: Array, real: Array, real_labels: Array) -> Array:
    """Which candidates would seldom get a vote on real digits of another label.

    `real` is (copies, digits, dimensions), with the unwarped digits first.
    """
    index = Index(real[0], real_labels)
    harm = np.zeros(len(candidates))
    squares = (candidates**2).sum(axis=1)
    for copies in real:
        reach = index.nearest(copies, 5).distances[:, -1]  # the digit itself is one of them
        for block in blocks(len(copies), ROUND):
            some = copies[block]
            squared = (some**2).sum(axis=1)[:, None] - 2 * some @ candidates.T + squares
            votes = squared < reach[block, None] ** 2
            same = real_labels[block, None] == labels
            harm += (votes & ~same).sum(axis=0) - CREDIT * (votes & same).sum(axis=0)
    return harm <= MOST_HARM


def needed(candidates: Array, labels: Array, real: Array, real_labels: Array) -> Array:
    """As in condensing: store a candidate if the digits stored so far disagree about it."""
    kept = np.random.default_rng(0).random(len(candidates)) < SPARE_SHARE
    for block in blocks(len(candidates), ROUND):
        stored_labels = np.concatenate([real_labels, labels[kept]])
        index = Index(np.vstack([real, candidates[kept]]), stored_labels)
        votes = stored_labels[index.nearest(candidates[block], VOTERS).indices]
        kept[block] |= (votes != labels[block, None]).any(axis=1)
    return kept


def hard_cases(
    digits: Array, labels: Array, people: Digits, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Digits with broken strokes, touching pairs and their pieces, and doodles."""
    cases = [(broken(digits[n], rng), labels[n]) for n in rng.choice(len(digits), BROKEN)]
    for _ in range(PAIRS):
        cases += pair_and_pieces(people, rng)
    cases += [(to_bitmap(pad_ink(doodle(rng))), DOODLE_LABEL) for _ in range(DOODLES)]
    return np.array([bitmap for bitmap, _ in cases]), np.array([label for _, label in cases])


def main() -> None:
    rng, people = np.random.default_rng(0), shipped("builtin")
    copies = [[warped(bitmap, rng) for bitmap in people.bitmaps] for _ in range(WARPS)]
    made = synthetic(rng)
    real_labels, made_labels = people.labels.astype(int), made.labels.astype(int)
    digits = np.concatenate([made.bitmaps, people.bitmaps, *copies])
    labels = np.r_[made_labels, np.tile(real_labels, WARPS + 1)]
    others, other_labels = hard_cases(digits, labels, people, rng)

    features = learned.shape_features(np.concatenate([digits, others]))
    matrix = learn_map(features - features.mean(axis=0), np.r_[labels, other_labels], **FIT)
    matrix = matrix.astype(np.float16)
    places = learned.mapped(features[: len(digits)], matrix.astype(np.float32))
    real = places[SYNTHETIC:].reshape(WARPS + 1, len(people), -1)

    chosen = np.arange(CANDIDATES)
    chosen = chosen[harmless(places[chosen], made_labels[chosen], real[:3], real_labels)]
    chosen = chosen[needed(places[chosen], made_labels[chosen], real[0], real_labels)]
    save("synthetic", made.bitmaps[chosen], made.labels[chosen], ["synthetic"] * len(chosen))
    coordinates = np.vstack([real[0], places[chosen]]).astype(np.float16)
    np.savez_compressed(learned.FILE, matrix=matrix, coordinates=coordinates)


if __name__ == "__main__":
    main()
