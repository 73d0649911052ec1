"""Reading digits in one line of Python."""

from functools import cache
from pathlib import Path

from knn_core.data.digit_file import Source
from knn_core.data.sources import open_source
from knn_core.digits.answer import Reading
from knn_core.digits.presets import Method
from knn_core.digits.reader import DEFAULT_K, Reader
from knn_core.digits.shelf import Shelf, usual_metric
from knn_core.digits.taught import open_taught


def read_digits(
    source: Source,
    *,
    k: int = DEFAULT_K,
    preset: str = "best",
    metric: str | None = None,
    weights: str = "uniform",
    class_weight: str | None = None,
    data: str | Path | None = None,
    taught: str | Path | None = None,
) -> Reading:
    """Read the digits in a picture, given as a path, bytes, a PIL image or an array.

    `data` is a folder or zip of training digits, and `taught` a zip exported from the Draw page.
    Without them, the digits that ship are consulted. Nothing is downloaded.
    """
    shelf = _shipped_shelf() if data is None else Shelf(open_source(data)["test"].train)
    method = Method(preset, metric or usual_metric(preset), weights, class_weight)
    examples = None if taught is None else open_taught(taught)
    return Reader(shelf, method, k, examples).read(source)


@cache
def _shipped_shelf() -> Shelf:
    return Shelf()
