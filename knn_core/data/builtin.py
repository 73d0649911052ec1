"""The digits that ship in the package. scripts/build_builtin.py makes the files."""

from functools import cache
from pathlib import Path

import numpy as np

from knn_core.common import SIDE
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
