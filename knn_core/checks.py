"""Turn what callers pass into clean arrays, or say which value is wrong."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np

from knn_core.common import Array, InputError

LARGEST = 1e150  # the square of anything larger overflows
LARGEST_EXACT = 2**53  # beyond this, floats skip whole numbers


def is_sparse(values: Any) -> bool:
    """Whether it is one of SciPy's sparse tables. Asking SciPy would mean importing it."""
    return hasattr(values, "tocsr")


def as_numbers(values: Any, name: str) -> Array:
    """A real, finite array. Booleans, integers and float32 keep their compact type."""
    array = _as_array(values, name)
    try:
        if array.dtype.kind not in "buifO":
            raise TypeError(f"got {array.dtype} values such as {array.ravel()[:1].tolist()}")
        if array.dtype.kind in "fO" and array.dtype != np.float32:
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be an array of real numbers: {error}") from error
    if array.dtype == bool or not array.size:
        return array
    largest = np.maximum(abs(float(array.min())), abs(float(array.max())))
    if not largest < LARGEST:
        where = np.argwhere(~(np.abs(array, dtype=float) < LARGEST))[0]
        value = array[tuple(where)]
        place = f"{name}{where.tolist()}"
        if hasattr(values, "columns"):
            place += f", in the column {values.columns[where[-1]]!r},"
        if np.isnan(value):
            raise InputError(f"{place} is NaN; fill in missing values, or drop their rows")
        raise InputError(f"{place} is {value}; values must be finite and below {LARGEST:g} in size")
    if largest >= LARGEST_EXACT:
        _refuse_large_integers(values, array, name)
    return array


def as_rows(values: Any, name: str, width: int | None = None) -> Any:
    """A (rows, features) table, which stays sparse if it was.

    Training rows, which have no `width` to match, may not be empty.
    """
    if is_sparse(values):
        rows = values.tocsr(copy=True)
        rows.sum_duplicates()
        rows.data = as_numbers(rows.data, f"{name}.data").astype(float)
        rows.eliminate_zeros()
    else:
        rows = as_numbers(values, name)
    if rows.ndim != 2:
        raise InputError(
            f"{name} must have shape (rows, features), got {rows.shape}. Reshape your data: "
            "(-1, 1) for a single feature, or (1, -1) for a single row"
        )
    if width is None and 0 in rows.shape:
        raise InputError(f"{name} must have a row and a feature at least, got shape {rows.shape}")
    if width is not None and rows.shape[1] != width:
        raise InputError(f"{name} has {rows.shape[1]} features, but the training rows have {width}")
    return rows


def as_labels(y: Any, count: int) -> Array:
    """(rows, outputs): one label for each row, or one in each of several columns."""
    if y is None:
        raise InputError("this requires y to be passed, but the target y is None")
    labels = _as_array(y, "y")
    if labels.ndim not in (1, 2) or len(labels) != count or not labels.size:
        raise InputError(f"y must hold a label for each of {count} rows, got shape {labels.shape}")
    if isinstance(y, list | tuple) and labels.dtype.kind == "U":
        as_given = np.array(y, dtype=object)  # NumPy would turn [1, "a"] into text
        if not all(isinstance(label, str) for label in as_given.flat):
            labels = as_given
    labels = labels.reshape(count, -1)
    if labels.dtype == object:  # pandas' NA is not even unequal to itself
        missing = np.vectorize(lambda label: label is None or str(label == label) != "True")(labels)
    else:
        missing = labels != labels
    if missing.any():
        row, column = np.argwhere(missing)[0]
        raise InputError(f"y[{row}] is {labels[row, column]}; every row needs a label")
    return labels


def number_labels(labels: Array) -> tuple[Array, Array]:
    """The sorted distinct labels, and each row's place among them."""
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:  # labels of mixed types have no order of their own
        _, first, codes = np.unique(list(map(repr, labels)), return_index=True, return_inverse=True)
        return labels[first], codes


def labelled_rows(X: Any, y: Any) -> tuple[Array, Array, Array]:
    """For callers that take one label a row: dense rows, the classes, and each row's class."""
    rows = as_rows(_as_array(X, "X") if is_sparse(X) else X, "X")
    labels = as_labels(y, len(rows))
    if labels.shape[1] > 1:
        raise InputError(f"y must hold one label a row, got shape {labels.shape}")
    return rows, *number_labels(labels[:, 0])


def check_k(k: Any, most: int) -> int:
    if isinstance(k, bool) or not isinstance(k, Integral) or not 1 <= int(k) <= most:
        raise InputError(
            f"k must be a whole number from 1 to {most} with {most} sample(s) to ask, got {k!r}"
        )
    return int(k)


def check_choice(name: str, value: Any, choices: Sequence[Any]) -> None:
    if not isinstance(value, str | None) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")


def _as_array(values: Any, name: str) -> Array:
    """NumPy would drop a mask, and use the values that were hidden behind it."""
    parts = values if isinstance(values, list | tuple) else [values]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise InputError(f"{name} has masked values; fill them in, or drop their rows")
    try:
        return np.asarray(values.toarray() if is_sparse(values) else values)
    except ValueError as error:
        raise InputError(f"{name} must be an array with rows of one length: {error}") from error


def _refuse_large_integers(values: Any, array: Array, name: str) -> None:
    """Looks at the values as given: beside a float column, `array` has already rounded them."""
    as_given = values.astype(object) if hasattr(values, "astype") else values
    large = np.abs(array, dtype=float) >= LARGEST_EXACT
    for value in np.asarray(as_given, dtype=object)[large]:
        if isinstance(value, Integral) and abs(int(value)) > LARGEST_EXACT:
            raise InputError(f"{name} holds {value}, too large to be exact; subtract an offset")
