"""Three ways to keep fewer training rows. Each returns the sorted indices of those it keeps."""

import numpy as np
from numpy.typing import ArrayLike

from knn_core.checks import labelled_rows
from knn_core.common import Array
from knn_core.estimators.classifier import KNNClassifier
from knn_core.fast.ordering import sort_rows
from knn_core.index import Index

BATCH = 256  # rows checked by one search; only those behind an addition are checked again


def condense(X: ArrayLike, y: ArrayLike) -> Array:
    """Hart's rule: add each row that 1-NN on the kept rows gets wrong, until there is none.

    Identical rows with different labels cannot all be right. They are all kept.
    """
    rows, codes, order = _shuffled(X, y, seed=0)
    kept = np.zeros(len(rows), dtype=bool)
    kept[order[0]] = True
    while True:
        before = kept.sum()
        for start in range(0, len(rows), BATCH):
            batch = order[start : start + BATCH]
            batch = batch[~kept[batch]]
            while batch.size:
                nearest = Index(rows[kept], codes[kept]).nearest(rows[batch], 1).indices[:, 0]
                wrong = batch[codes[kept][nearest] != codes[batch]]
                # Adding a row can only put right those of its own label, so one of each is added.
                _, firsts = np.unique(codes[wrong], return_index=True)
                kept[wrong[firsts]] = True
                batch = np.delete(wrong, firsts)  # those that were right wait for the next pass
        if kept.sum() == before:
            return np.flatnonzero(kept)


def edit(X: ArrayLike, y: ArrayLike, n_neighbors: int = 3) -> Array:
    """Wilson's editing: keep the rows whose own label wins the vote of their neighbours."""
    rows, _, codes = labelled_rows(X, y)
    return np.flatnonzero(KNNClassifier(n_neighbors).fit(rows, codes).predict(None) == codes)


def thin(X: ArrayLike, y: ArrayLike, seed: int = 0) -> Array:
    """Keep a random sample of every class, as large as the smallest class."""
    _, codes, order = _shuffled(X, y, seed)
    sizes = np.bincount(codes)
    samples = [order[codes[order] == code][: sizes.min()] for code in range(len(sizes))]
    return np.sort(np.concatenate(samples))


def _shuffled(X: ArrayLike, y: ArrayLike, seed: int) -> tuple[Array, Array, Array]:
    """Rows, class codes, and a random order that does not depend on the order they came in."""
    rows, _, codes = labelled_rows(X, y)
    order, _ = sort_rows(rows, codes)
    return rows, codes, np.random.default_rng(seed).permutation(order)
