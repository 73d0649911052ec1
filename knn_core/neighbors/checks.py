"""Turn what callers pass into clean arrays, or say which value is wrong."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.common import Array, InputError

LARGEST = 1e150  # the square of anything larger overflows


def as_numbers(values: ArrayLike, name: str) -> Array:
    """A real, finite array. Booleans, integers and float32 keep their compact type."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "buifO":
            raise TypeError(f"got {array.dtype} values such as {array.ravel()[:1].tolist()}")
        if array.dtype.kind in "fO" and array.dtype != np.float32:
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of real numbers: {error}") from error
    if array.dtype.kind == "f" and array.size:
        if not -LARGEST < float(array.min()) <= float(array.max()) < LARGEST:
            where = np.argwhere(~(np.abs(array, dtype=float) < LARGEST))[0]
            value = array[tuple(where)]
            raise InputError(
                f"{name}{where.tolist()} is {'NaN' if np.isnan(value) else value}; "
                f"values must be finite and below {LARGEST:g} in size"
            )
    if array.dtype.kind in "iu" and array.itemsize == 8 and array.size:
        if (largest := max(int(array.max()), -int(array.min()))) > 2**53:
            raise InputError(f"{name} holds {largest}, too large to be exact; subtract an offset")
    return array


def as_rows(values: ArrayLike, name: str, width: int | None = None) -> Array:
    """A (rows, features) array. Training rows (no `width` to match) may not be empty."""
    rows = as_numbers(values, name)
    if rows.ndim != 2 or (width is None and rows.size == 0):
        raise InputError(f"{name} must have shape (rows, features), got {rows.shape}")
    if width is not None and rows.shape[1] != width:
        raise InputError(f"{name} has {rows.shape[1]} features, but the training rows have {width}")
    return rows


def encode_labels(y: ArrayLike, count: int) -> tuple[Array, Array]:
    """The sorted distinct labels, and each row's position among them."""
    labels = np.asarray(y)
    if labels.shape != (count,):
        raise InputError(f"y must hold one label a row, shape ({count},), got {labels.shape}")
    if isinstance(y, list | tuple) and labels.dtype.kind == "U":
        if not all(isinstance(label, str) for label in y):
            labels = np.array(y, dtype=object)  # NumPy would turn [1, "a"] into text
    if labels.dtype == object:  # pandas' NA is not even unequal to itself
        missing = np.flatnonzero([v is None or str(v == v) != "True" for v in labels])
    else:
        missing = np.flatnonzero(labels != labels)
    if missing.size:
        raise InputError(f"y[{missing[0]}] is {labels[missing[0]]}; every row needs a label")
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:  # labels of mixed types have no order of their own
        _, first, codes = np.unique(list(map(repr, labels)), return_index=True, return_inverse=True)
        return labels[first], codes


def check_k(k: Any, most: int) -> int:
    if isinstance(k, bool) or not isinstance(k, Integral) or not 1 <= int(k) <= most:
        raise InputError(f"k must be a whole number from 1 to {most} for this data, got {k!r}")
    return int(k)


def check_choice(name: str, value: Any, choices: Sequence[Any]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")
