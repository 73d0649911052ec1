"""Faiss's binary index, as the limit of what compiled code does on bits.

It runs in a process of its own: once it is imported, scikit-learn uses a single core.
"""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from benchmarks.common import seconds
from knn_core.common import Array


def faiss_search(X: Array, queries: Array, k: int, time_fitting: bool) -> tuple[Array, float]:
    """Euclidean distances to the k nearest, and the seconds that finding them takes."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_search, X, queries, k, time_fitting).result()


def _search(X: Array, queries: Array, k: int, time_fitting: bool) -> tuple[Array, float]:
    import faiss

    def fit() -> faiss.IndexBinaryFlat:
        index = faiss.IndexBinaryFlat(X.shape[1])
        index.add(np.packbits(X, axis=1))
        return index

    fitted = fit()

    def search() -> Array:
        index = fit() if time_fitting else fitted
        return index.search(np.packbits(queries, axis=1), k)[0]

    return np.sqrt(search()), seconds(search)
