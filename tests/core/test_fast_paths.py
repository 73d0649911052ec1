"""Every fast path finds the very rows that knn.py finds, on data that is full of ties."""

import os
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

from knn_core import InputError, knn
from knn_core.fast import bits, manhattan, scan, tree
from knn_core.fast import sparse as sparse_path
from knn_core.fast.options import Options
from knn_core.index import Index

METRICS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "minkowski": 3, "hamming": 0}


def assert_plain(found, queries, rows, labels, p, scale=1):
    for query, distances, indices in zip(queries, *found, strict=True):
        measured = knn.measure(query, rows, p)
        assert indices.tolist() == knn.take_k(measured, rows, labels, len(indices))
        np.testing.assert_allclose(distances * scale, measured[indices], rtol=1e-12)


@pytest.mark.parametrize("algorithm", ["auto", "brute", "kd_tree"])
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("width", [1, 3, 12, 70])
@pytest.mark.parametrize("values", ["bits", "whole", "tenths"])
def test_ties_and_copies(values, width, metric, algorithm):
    rng, p = np.random.default_rng([width, len(values), len(metric)]), METRICS[metric]
    count = rng.integers(1, 250)
    table = {
        "bits": rng.integers(0, 2, (count + 40, width)),
        "whole": rng.integers(-2, 3, (count + 40, width)),
        "tenths": rng.normal(0, 0.4, (count + 40, width)).round(1),
    }[values]
    rows, labels = table[rng.integers(0, count, count)], rng.integers(0, 4, count)
    if algorithm == "kd_tree" and not p:
        with pytest.raises(InputError, match="hamming"):
            Index(rows, labels, metric, options=Options(algorithm))
        return
    index = Index(rows, labels, metric, p=3, options=Options(algorithm))
    for queries in (table[-40:], table[:3]):
        for k in (1, min(6, count), rng.integers(count) + 1):
            assert_plain(index.nearest(queries, k), queries, rows, labels, p, 1 if p else width)


@pytest.mark.parametrize(
    "path, width, values, p",
    [
        (tree.Tree, 3, 12, 3),
        (tree.WholeNumberTree, 3, 12, 2),
        (tree.WholeNumberTree, 5, 6, 1),
        (scan.EuclideanScan, 9, 3, 2),
        (scan.Scan, 9, 3, 3),
        (manhattan.ManhattanScan, 9, 3, 1),
        (bits.BitProductScan, 24, 2, 2),
    ],
)
def test_auto_takes_each_path_across_many_blocks(path, width, values, p, monkeypatch):
    rng, calls, search = np.random.default_rng(0), [], path.search
    monkeypatch.setattr(path, "search", lambda *given: calls.append(1) or search(*given))
    rows, queries = (rng.integers(0, values, (count, width)) for count in (3001, 700))
    labels = rng.integers(0, 3, 3001)
    found = Index(rows, labels, "minkowski", p=p).nearest(queries, 9)
    assert calls
    assert_plain(found, queries, rows, labels, p)


@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize("step", [1, 1000, tree.LARGEST_WHOLE // 9, 10**9])
def test_one_tree_index_serves_whole_and_fractional_queries_in_turn(step, p):
    rng = np.random.default_rng(0)
    rows = step * rng.integers(-8, 9, (400, 3)) + rng.integers(0, 2, (400, 3))
    queries, labels = step * rng.integers(-8, 9, (60, 3)), rng.integers(0, 3, 400)
    index = Index(rows, labels, "minkowski", p, Options("kd_tree"))
    for asked in (queries, queries + 0.49, queries):
        assert_plain(index.nearest(asked, 7), asked, rows, labels, p)


@pytest.mark.parametrize("kind", [np.float32, np.float64, np.int16, np.uint8, np.uint32])
def test_wide_rows_of_any_type_are_sorted_by_value(kind):
    rng = np.random.default_rng(0)
    choices = [0, 1, 2, 200] if np.dtype(kind).kind == "u" else [-300, -1, -0.0, 0, 2]
    rows, labels = rng.choice(choices, (300, 9)).astype(kind), rng.integers(0, 3, 300)
    rows[:, :6] = rows[rng.integers(0, 4, 300), :6]
    expected = sorted(range(300), key=lambda i: (rows[i].tolist(), labels[i]))
    assert Index(rows, labels).order.tolist() == expected


def test_leave_one_out_equals_deleting_the_row():
    rng = np.random.default_rng(0)
    rows, labels = rng.integers(0, 3, (80, 2)), rng.integers(0, 3, 80)
    found = Index(rows, labels).nearest_others(np.arange(80), 5)
    for own, indices in enumerate(found.indices):
        distances = knn.measure(rows[own], rows)
        distances[own] = np.inf
        assert indices.tolist() == knn.take_k(distances, rows, labels, 5)


def test_wide_sparse_rows():
    rng, width = np.random.default_rng(0), sparse_path.WIDE + 1
    table = np.zeros((140, width))
    table[:, ::400] = rng.integers(-1, 2, (140, 6)) * (rng.random((140, 6)) < 0.5)
    rows, queries, labels = table[:100], table[100:], rng.integers(0, 3, 100)
    index = Index(sparse.csr_array(rows), labels)
    assert sparse.issparse(index.rows)
    for asked in (queries, sparse.csr_array(queries)):
        assert_plain(index.nearest(asked, 7), queries, rows, labels, 2)


def test_sparse_queries_that_tie_with_every_row_take_bounded_memory():
    count, width = 40_000, 60_000
    one = Options(n_jobs=1)
    index = Index(sparse.eye(count, width, format="csr"), np.zeros(count, int), options=one)
    tracemalloc.start()
    found = index.nearest(sparse.eye(64, width, k=count, format="csr"), 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.allclose(found.distances, 2**0.5)
    assert peak < 150_000_000  # all the queries at once would take twice that


AWKWARD = {
    "far clusters": lambda rows: rows + 1e9 * (rows[:, :1] > 0),
    "an outlier": lambda rows: np.vstack([rows[1:], rows[:1] * 1e40]),
    "tiny": lambda rows: rows * 1e-60,
    "mixed units": lambda rows: rows * [1e8, 1, 1, 1e-8, 1],
    "a huge constant": lambda rows: np.c_[rows, np.full(len(rows), 1e25)],
    "float32": lambda rows: rows.astype(np.float32),
}


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree"])
@pytest.mark.parametrize("p", [1, 2])
@pytest.mark.parametrize("change", AWKWARD.values(), ids=AWKWARD)
def test_rounding_never_loses_a_neighbour(change, p, algorithm):
    rng = np.random.default_rng(0)
    rows, queries = (change(rng.normal(size=(count, 5))) for count in (300, 80))
    queries, labels = np.vstack([queries, queries[:1].astype(float) * 1e70]), np.zeros(300, int)
    found = Index(rows, labels, "minkowski", p=p, options=Options(algorithm)).nearest(queries, 6)
    assert_plain(found, queries, rows, labels, p)


@pytest.mark.parametrize("width", [2, 40, manhattan.MOST_FEATURES])
@pytest.mark.parametrize("kind", ["normal", "standard_cauchy", "poisson"])
def test_manhattans_rounded_pass_loses_no_neighbour(kind, width, monkeypatch):
    monkeypatch.setattr(manhattan, "CROWDED", 1)
    rng = np.random.default_rng(width)
    rows, queries = np.split(getattr(rng, kind)(size=(1560, width)), [1500])
    rows[::2] = rows[0] + 0.001 * rows[::2]  # a cluster that is about one step wide
    queries, labels = np.vstack([queries, 50 * queries[:5], rows[:9:2] * 1.0001]), np.zeros(1500)
    found = Index(rows, labels.astype(int), "manhattan", options=Options("brute")).nearest(
        queries, 6
    )
    assert_plain(found, queries, rows, labels, 1)


@pytest.mark.parametrize("width", [4095, 4096])
def test_bit_counts_at_the_edge_of_what_one_float_holds(width):
    rows = np.array([[1] * width, [0] * width, [0] + [1] * (width - 1)])
    found = Index(rows, np.arange(3), "manhattan").nearest(np.zeros((20, width)), 3)
    assert (found.distances == [0, width - 1, width]).all()


@pytest.mark.parametrize("far", [1e10, 1e19, 3e19, 1e39, 1e100])
def test_far_rows_that_the_sample_misses_are_found(far):
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(4 * scan.SAMPLED, 9)), np.zeros(4 * scan.SAMPLED, int)
    rows[:, 0] = np.linspace(0, 1, len(rows))  # they stay in this order; every fourth is sampled
    rows[1:40:4, 1:] *= far
    queries = np.vstack([share * rows[:40] for share in (0.4, 0.6, 1.01)])
    assert_plain(Index(rows, labels).nearest(queries, 4), queries, rows, labels, 2)


@pytest.mark.parametrize("k", [1, 7, 50])
def test_a_long_table_is_scored_in_parts_without_losing_a_tie(k, monkeypatch):
    monkeypatch.setattr(scan.EuclideanScan, "PART", 40)
    monkeypatch.setattr(scan.EuclideanScan, "PART_A_NEIGHBOR", 1)
    rng = np.random.default_rng(k)
    rows, queries = np.split(rng.integers(0, 4, (1061, 7)), [1001])
    labels = rng.integers(0, 3, 1001)
    assert_plain(Index(rows, labels).nearest(queries, k), queries, rows, labels, 2)


@pytest.mark.parametrize("n_jobs", [None, 1, 2, -1])
def test_threads_change_no_answer_and_leave_numpys_setting_alone(n_jobs):
    rng, before = np.random.default_rng(0), threadpool_info()
    rows, queries = np.split(rng.normal(size=(6301, 200)), [6000])
    labels = np.zeros(6000, int)
    found = Index(rows, labels, options=Options(n_jobs=n_jobs)).nearest(queries.repeat(3, 0), 3)
    assert threadpool_info() == before
    assert_plain([part[::30] for part in found], queries[::10], rows, labels, 2)


def test_by_default_a_search_keeps_to_numpys_number_of_threads():
    with threadpool_limits(1):
        assert Options().threads == 1
        assert Options(n_jobs=-1).threads == os.cpu_count()
