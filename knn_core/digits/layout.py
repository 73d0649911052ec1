"""Where digits lie on a flat map, as (x, y) from 0 to 1. It is for looking at: no vote uses it."""

import numpy as np

from knn_core.common import Array
from knn_core.data.builtin import FOLDER, shipped_digits
from knn_core.digits.index import DigitIndex
from knn_core.index import Index

FILE = FOLDER / "layout.npz"
FULL = 0xFFFF  # the file holds 16-bit integers
ANCHORS = 5


def lay_out(index: DigitIndex) -> Array:
    """The digits that ship have their places on file. Others are placed by their neighbours."""
    known = index.stored.places_in(shipped_digits())
    with np.load(FILE) as stored:
        places = stored["places"][known] / FULL
    is_new, rows = known < 0, index.features.rows
    anchors = Index(rows[~is_new], index.labels[~is_new]).nearest(rows[is_new], ANCHORS)
    places[is_new] = among(places[~is_new][anchors.indices])
    return places


def among(neighbors: Array) -> Array:
    """The place of a digit whose neighbours lie at (..., k, 2).

    The median keeps it on the island that holds most of them, where a mean would put it at sea.
    """
    return np.median(neighbors, axis=-2)
