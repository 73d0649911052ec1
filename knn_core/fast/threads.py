"""Cut a search into blocks of queries, and share them out among threads."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from knn_core.common import Neighbors, blocks

CORES = os.cpu_count() or 1

Search = Callable[[Any, int], Neighbors]  # from queries and k


def in_blocks(search: Search, queries: Any, k: int, size: int, threads: int = 1) -> Neighbors:
    """Search for up to `size` queries at a time, and stack the answers."""
    count, size = queries.shape[0], max(1, size)
    if count > size:  # give every thread as much to do
        rounds = math.ceil(count / (size * threads))
        size = math.ceil(count / (rounds * threads))
    found = Neighbors.empty(count, k)

    def fill(block: slice) -> None:
        found.put(block, search(queries[block], k))

    for_each(fill, blocks(count, size), threads)
    return found


def for_each(job: Callable[[slice], None], parts: Iterable[slice], threads: int) -> None:
    parts = list(parts)
    if threads == 1 or len(parts) < 2:
        for part in parts:
            job(part)
        return
    # Matrix products start threads of their own, which would compete with ours.
    one_each = _matrix_libraries().limit(limits=1) if numpy_threads() > 1 else nullcontext()
    with one_each, ThreadPoolExecutor(threads) as pool:
        list(pool.map(job, parts))


def numpy_threads() -> int:
    """How many threads NumPy may use: every core, unless the program or its user has set fewer."""
    libraries = _matrix_libraries().lib_controllers
    return min((library.num_threads for library in libraries), default=CORES)


@cache
def _matrix_libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
