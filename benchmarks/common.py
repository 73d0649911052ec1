"""Where the benchmarks find public data, and how they time and print."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.handwriting import Strokes
from knn_core.common import Array
from knn_core.data.contents import Splits
from knn_core.data.digit_set import DataSet, Digits, DigitSet, numbered
from knn_core.data.sources import open_source
from knn_core.ink.bitmap import grey_to_bitmap

TUNING_PENS = 2500  # the first pen digits choose settings; only the rest report
TUNING_MNIST = slice(-8000, None)  # of the training digits; none of them is in the built-in set


def data_file(name: str) -> Path:
    path = Path(os.environ.get("KNN_DIGITS_TEST_DATA", ".")).resolve() / name
    if not path.exists():
        raise SystemExit(
            f"Set KNN_DIGITS_TEST_DATA to a folder with {name}: see docs/benchmarks.md"
        )
    return path


def uci() -> Splits:
    return open_source(data_file("uci-optdigits.zip"))


def pen_digits(tuning: bool = False) -> list[tuple[Strokes, str]]:
    digits = json.loads(data_file("pendigits-train.json").read_text())
    return [
        ([np.array(stroke, dtype=float) for stroke in digit["strokes"]], str(digit["label"]))
        for digit in (digits[:TUNING_PENS] if tuning else digits[TUNING_PENS:])
    ]


def mnist_pictures(part: str) -> tuple[Array, Array]:
    with np.load(data_file(f"mnist-{part}.npz")) as stored:
        return stored["images"], stored["labels"].astype(str)


def web_canvas(tuning: bool = False) -> tuple[Array, Array]:
    """Every other drawing chooses settings, from the first; those between report."""
    half = slice(0 if tuning else 1, None, 2)
    with np.load(data_file("web-canvas.npz")) as stored:
        return stored["images"][half], stored["labels"][half].astype(str)


def mnist_digits(part: str, count: int | None = None) -> Digits:
    images, labels = (array[:count] for array in mnist_pictures(part))
    return Digits(np.array([*map(grey_to_bitmap, images)]), labels, numbered("MNIST", len(labels)))


def mnist() -> DigitSet:
    return DataSet("MNIST", mnist_digits("train"), mnist_digits("test"))


def seconds(work: Callable[[], object], budget: float = 1.5) -> float:
    """The median of as many runs as fit the budget, and at least one."""
    times: list[float] = []
    while sum(times) < budget and len(times) < 200:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def duration(time_taken: float) -> str:
    return f"{time_taken:.3g} s" if time_taken >= 0.9995 else f"{time_taken * 1000:.3g} ms"


def heading(*columns: str) -> None:
    print()
    line(*columns)
    line(*["---"] * len(columns))


def line(*cells: object) -> None:
    """A row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
