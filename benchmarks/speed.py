"""Our core against scikit-learn, with Faiss's binary index as the limit. Results are checked."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
from numpy.typing import DTypeLike
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsTransformer

from benchmarks.common import duration, heading, line, mnist, seconds, uci
from benchmarks.faiss_limit import faiss_search
from knn_core import KNNClassifier
from knn_core.common import Array
from knn_core.data.digit_set import DigitSet
from knn_core.digits.presets import Method
from knn_core.evaluation.experiment import Experiment

KS = range(1, 26)


Job = Callable[[], object]
TYPES = (np.float32, np.float64, np.uint8)
SETTINGS = [
    {"algorithm": algorithm, "n_jobs": jobs}
    for algorithm in ("brute", "kd_tree", "ball_tree")
    for jobs in (1, -1)
]
TREE_FEATURES = 10  # with more, its trees are many times slower than its brute force
ROUNDS, LONG = 3, 10  # a job of LONG seconds or more gets one round


def race(ours: Job, theirs: Iterable[Job]) -> tuple[float, float]:
    """Our time, and that of the fastest of theirs. The two take turns, so noise hits both alike."""
    trials = {job: seconds(job, 0.2) for job in theirs}
    fastest, times = min(trials, key=trials.__getitem__), []
    for job in (ours, fastest) * (ROUNDS if trials[fastest] < LONG else 1):
        time.sleep(0.2)  # each library's idle threads spin for a while, and would slow the other
        times.append(seconds(job, 0.4))
    return float(np.median(times[::2])), float(np.median(times[1::2]))


def peers(
    X: Array, y: Array, queries: Array, types: Iterable[DTypeLike], **how: object
) -> Iterator[Job]:
    """scikit-learn with each input type, algorithm and `n_jobs`. Converting is not timed."""
    for kind in types:
        rows, asked = np.asarray(X, kind), np.asarray(queries, kind)
        for setting in SETTINGS:
            if setting["algorithm"] == "brute" or X.shape[1] <= TREE_FEATURES:
                yield partial(fit_predict, KNeighborsClassifier, rows, y, asked, **how, **setting)


def report(job: str, ours: float, theirs: float, limit: float | None = None) -> None:
    faiss_time = duration(limit) if limit else ""
    line(job, duration(ours), duration(theirs), f"{theirs / ours:.1f}×", faiss_time)


def fit_predict(model: type, X: Array, y: Array, queries: Array, **how: object) -> Array:
    return model(**how).fit(X, y).predict(queries)


def bits(name: str, data: DigitSet) -> None:
    X, y, queries = data.train.rows, data.train.labels.astype(int), data.test.rows
    expected, limit = faiss_search(X, queries, 3, time_fitting=True)
    assert np.array_equal(KNNClassifier().fit(X, y).kneighbors(queries).distances, expected)
    ours = partial(fit_predict, KNNClassifier, X, y, queries)
    report(name, *race(ours, peers(X, y, queries, TYPES[:2], n_neighbors=3)), limit)


def one_query(data: DigitSet) -> None:
    X, y, query = data.train.rows, data.train.labels.astype(int), data.test.rows[:1]
    model = KNNClassifier().fit(X, y)

    def theirs(kind: type) -> Job:
        return partial(KNeighborsClassifier(3).fit(X.astype(kind), y).predict, query.astype(kind))

    expected, limit = faiss_search(X, query, 3, time_fitting=False)
    assert np.array_equal(model.kneighbors(query).distances, expected)
    report("One query", *race(partial(model.predict, query), map(theirs, TYPES)), limit)


def choosing_k(data: DigitSet) -> None:
    X, y = data.train.rows, data.train.labels.astype(int)
    folds = PredefinedSplit(data.train.folds(5))

    def ours() -> Array:
        return Experiment(data).predictions(Method("textbook"), "validation", 5)

    def grid(kind: type, jobs: int) -> Job:
        ks = {"n_neighbors": KS}
        search = GridSearchCV(KNeighborsClassifier(), ks, cv=folds, refit=False, n_jobs=jobs)
        return partial(search.fit, X.astype(kind), y)

    def on_graphs(rows: Array) -> None:
        for train, held in folds.split():
            graph = KNeighborsTransformer(n_neighbors=KS[-1])
            stored, asked = graph.fit_transform(rows[train]), graph.transform(rows[held])
            model = KNeighborsClassifier(metric="precomputed").fit(stored, y[train])
            for k in KS:
                model.set_params(n_neighbors=k).predict(asked)

    # At k = 1 only the order of equal distances can make the two differ.
    accuracy = cross_val_score(KNeighborsClassifier(1), X * 1.0, y, cv=folds).mean()
    assert abs(np.mean(ours()[:, 0] == y) - accuracy) < 0.002
    grids = [grid(kind, jobs) for kind in TYPES[:2] for jobs in (1, -1)]
    report("k = 1..25, 5-fold, against `GridSearchCV`", *race(ours, grids))
    graphs = [partial(on_graphs, X.astype(kind)) for kind in TYPES]
    report("The same, against a precomputed graph", *race(ours, graphs))


def table(width: int, metric: str = "euclidean", values: int = 0, count: int = 20_000) -> None:
    """Gaussian features; or, given a number of `values`, whole numbers that tie and repeat."""
    rng, shape = np.random.default_rng(width), (count + count // 10, width)
    rows = rng.integers(0, values, shape).astype(float) if values else rng.normal(size=shape)
    X, queries = np.split(rows, [count])
    y, how = rng.integers(0, 3, count), {"n_neighbors": 5, "metric": metric}
    found = KNNClassifier(5, metric).fit(X, y).kneighbors(queries).distances
    assert np.allclose(found, KNeighborsClassifier(**how).fit(X, y).kneighbors(queries)[0])
    ours = partial(fit_predict, KNNClassifier, X, y, queries, **how)
    name = f"{len(queries):,} × {count:,}, {width} features"
    name += f" of {values} values" if values else ""
    name += f", {metric}" if metric != "euclidean" else ""
    report(name, *race(ours, peers(X, y, queries, TYPES[:2], **how)))


def every_k() -> None:
    """Ten times the k should take about ten times as long."""
    rng = np.random.default_rng(0)
    X, queries = np.split(rng.normal(size=(22_000, 10)), [20_000])
    y = rng.integers(0, 10, len(X))
    few, many = (
        seconds(partial(KNNClassifier(k).fit(X, y).predict_by_k, queries)) for k in (200, 2000)
    )
    heading("2,000 × 20,000, 10 features", "To k = 200", "To k = 2,000", "Ratio")
    line("`predict_by_k`", duration(few), duration(many), f"{many / few:.1f}×")


def main() -> None:
    classic, large = uci()["test"], mnist()
    heading("Job", "knn-digits", "scikit-learn", "Ratio", "Faiss")
    bits("946 testDigits at k = 3", classic)
    one_query(classic)
    choosing_k(classic)
    bits("MNIST bits, 10,000 × 60,000", large)
    for width in (2, 3, 5, 10, 30, 100, 1000):
        table(width)
    for width in (2, 50):
        table(width, count=100_000)
    for width, values in ((2, 5), (3, 10), (5, 3), (5, 10), (2, 100)):
        table(width, values=values)
    for width in (2, 10, 30, 100):
        table(width, "manhattan")
    table(100, "cosine")
    every_k()
    tracemalloc.start()
    fit_predict(KNNClassifier, large.train.rows, large.train.labels, large.test.rows)
    peak = tracemalloc.get_traced_memory()[1] + large.train.rows.nbytes + large.test.rows.nbytes
    print(f"\nPeak memory of the MNIST job, with its input: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
