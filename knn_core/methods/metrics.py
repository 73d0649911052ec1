"""Distances. Each is a change of coordinates, followed by `knn.measure` with some power p."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from knn_core.checks import LARGEST, check_choice, is_sparse
from knn_core.common import Array, InputError
from knn_core.fast.sparse import squared_lengths
from knn_core.methods.mahalanobis import whitening
from knn_core.methods.nca import learn_map

METRICS = ("euclidean", "manhattan", "cosine", "mahalanobis", "nca")  # those that the app offers
POWERS = {"euclidean": 2, "l2": 2, "manhattan": 1, "cityblock": 1, "l1": 1, "chebyshev": np.inf}
NAMES = (*POWERS, "minkowski", "hamming", "cosine", "mahalanobis", "nca", "dann")
FROM_LABELS = ("nca", "dann")
UNIT_FREE = ("mahalanobis", "nca")  # scaling a feature changes nothing

DECIMALS = 11  # a matrix product's later ones vary with the number of rows multiplied at once
NOISE = 1e-10  # so a smaller distance between mapped rows is an exact match


def _unchanged(values: Any) -> Any:
    return values


@dataclass(frozen=True)
class Metric:
    p: float = 2
    embed: Callable[[Any], Any] = _unchanged  # rows, in the coordinates that are measured
    finish: Callable[[Array], Array] = _unchanged  # the distance that is reported


def fit_metric(name: str, rows: Any, labels: Array, p: float = 2) -> Metric:
    """`p` is for "minkowski". DANN is no fixed metric: see dann.py."""
    check_choice("metric", name, NAMES)
    if name == "minkowski":
        if not (isinstance(p, Real) and p > 0):
            raise InputError(f"p must be a number above 0, got {p!r}")
        return Metric(p, partial(_within_range, p) if 2 < p < np.inf else _unchanged)
    if name == "hamming":  # the share of the features that differ
        return Metric(0, finish=partial(np.multiply, 1 / rows.shape[1]))
    if name == "cosine":
        return Metric(2, _unit_length, _cosine_distance)
    if name == "mahalanobis":
        return _linear_metric(rows, whitening)
    if name == "nca":
        return _linear_metric(rows, lambda scaled: learn_map(scaled, labels))
    return Metric(POWERS[name])


def _linear_metric(rows: Array, fit: Callable[[Array], Array]) -> Metric:
    """Euclidean distance after a linear map, which `fit` finds for the centred rows.

    Constant features are left out, and the others are scaled to their range. So neither a constant
    nor a change of units has any say in the map.
    """
    origin = rows[0].astype(float)
    span = rows.max(axis=0).astype(float) - rows.min(axis=0)
    used = np.flatnonzero(span)
    matrix = np.zeros((len(span), 1))
    if used.size:
        scaled = rows[:, used] - origin[used]
        scaled /= span[used]
        scaled -= scaled.mean(axis=0)
        fitted = fit(scaled)
        matrix = np.zeros((len(span), fitted.shape[1]))
        matrix[used] = fitted / span[used, None]
    return Metric(2, partial(_mapped, origin, matrix), _without_noise)


def _mapped(origin: Array, matrix: Array, rows: Array) -> Array:
    mapped = np.subtract(rows, origin, dtype=float) @ matrix
    return mapped.round(DECIMALS, out=mapped)


def _without_noise(distances: Array) -> Array:
    return np.where(distances < NOISE, 0.0, distances)


def _within_range(p: float, rows: Array) -> Array:
    largest = np.abs(rows, dtype=float).max(initial=0)
    if 2 * largest > LARGEST ** (2 / p):
        raise InputError(f"{largest:g} to the power p={p} is too large; scale the features down")
    return rows


def _unit_length(rows: Any) -> Any:
    """A zero row has no direction: it gets an axis of its own, at right angles to all others."""
    if is_sparse(rows):
        from scipy.sparse import hstack

        rows = hstack([rows, type(rows)(squared_lengths(rows)[:, None] == 0)], format="csr")
        rows.data /= np.sqrt(squared_lengths(rows)).repeat(np.diff(rows.indptr))
        return rows
    unit = np.empty((len(rows), rows.shape[1] + 1))
    unit[:, :-1], unit[:, -1] = rows, ~rows.any(axis=1)
    unit /= np.maximum(unit.max(axis=1), -unit.min(axis=1))[:, None]  # tiny values square to 0
    unit /= np.sqrt(np.einsum("ij,ij->i", unit, unit))[:, None]
    return unit


def _cosine_distance(chords: Array) -> Array:
    """For unit vectors, |u - v|² = 2 (1 - cos)."""
    return _without_noise(chords) ** 2 / 2
