"""kNN does nothing beforehand, and everything at each query."""

from functools import partial
from timeit import repeat

import numpy as np

from knn_core import knn
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.lessons.chart import Axis, Chart
from knn_ui.lessons.controls import Choice, Slider
from knn_ui.lessons.part import Part, Question, View

SIZES = [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000]
FEATURES, K, RUNS = 8, 5, 2
TIME, MEMORY = "Time", "Memory"
ROWS = Axis("Stored examples, n", SIZES[::3], is_log=True)
AXES = {
    TIME: Axis("Milliseconds", [0.01, 0.1, 1, 10, 100], is_log=True),
    MEMORY: Axis("Megabytes", [0.01, 0.1, 1, 10], is_log=True),
}


@remember
def examples() -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    return rng.normal(size=(SIZES[-1], FEATURES)), rng.integers(3, size=SIZES[-1])


def cost_of(count: int) -> tuple[float, float]:
    """Milliseconds for an answer, measured now; and the megabytes that are stored."""
    rows, labels = (part[:count] for part in examples())
    answer = partial(knn.classify, np.zeros(FEATURES), rows, labels, K)
    return 1000 * min(repeat(answer, number=1, repeat=RUNS)), (rows.nbytes + labels.nbytes) / 1e6


def lazy_learning(n: int, show: str) -> View:
    sizes = SIZES[: SIZES.index(n) + 1]
    times, memory = np.transpose([cost_of(size) for size in sizes])
    chart = Chart(ROWS, AXES[show])
    series = {"one answer": times} if show == TIME else {"the model, which is the data": memory}
    chart.curves(sizes, series, dots=True)
    words = f"With {n:,} examples there is no training, the model takes {memory[-1]:.2g} MB, "
    return View(chart, f"{words}and one answer took {times[-1]:.2g} ms just now.")


LAZY = Part(
    "Cost",
    "Lazy learning",
    "The times are those of knn.py on this server, measured as you move the slider, so they vary "
    "a little.",
    "Slide n from end to end, and compare the time with the memory. Each line of the grid is "
    "ten times the last.",
    lazy_learning,
    [Slider("n", "Examples, n", SIZES, 10_000), Choice("show", "Show", [TIME, MEMORY])],
    Question(
        "Store ten times as many examples. What grows?",
        ["Training time", "Memory alone", "Memory and answer time"],
        "Memory and answer time",
        "Both grow about tenfold, while training still takes no time.",
        {"n": "100000"},
        "kNN has no training step: it keeps every example, and puts off the work until it is "
        "asked. Each answer then measures them all.",
    ),
)
