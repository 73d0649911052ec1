"""The digits that ship in the package. CREDITS.md says where they come from."""

from functools import cache
from pathlib import Path

import numpy as np

from knn_core.common import SIDE, Array
from knn_core.data.digit_set import Digits, DigitSet, split

FOLDER = Path(__file__).parent


@cache
def builtin_set() -> DigitSet:
    note = "The built-in set mixes digits from MNIST and UCI; a writer can be in both parts."
    return split("the built-in set", shipped("builtin"), note)


def shipped(name: str) -> Digits:
    """The real digits of "builtin", or those of "synthetic". Each is named after its origin."""
    with np.load(FOLDER / f"{name}.npz") as stored:
        bitmaps = np.unpackbits(stored["bits"], axis=1).view(bool).reshape(-1, SIDE, SIDE)
        names = [f"{origin} #{n}" for n, origin in enumerate(stored["origins"].tolist(), 1)]
        return Digits(bitmaps, stored["labels"], np.array(names, dtype=object))


@cache
def shipped_digits() -> Digits:
    return shipped("builtin") + shipped("synthetic")


def save(name: str, bitmaps: Array, labels: Array, origins: list[str]) -> None:
    """For the scripts that build the files."""
    bits = np.packbits(bitmaps.reshape(len(bitmaps), -1), axis=1)
    np.savez_compressed(FOLDER / name, bits=bits, labels=labels.astype("U1"), origins=origins)
