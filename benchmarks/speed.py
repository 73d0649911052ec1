"""Our core against scikit-learn, with Faiss's binary index as the limit. Results are checked."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import faiss
import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsTransformer

from benchmarks.common import duration, heading, line, mnist, seconds, uci
from knn_core import KNNClassifier
from knn_core.common import Array
from knn_core.data.digit_set import DataSet
from knn_core.digits.presets import Method
from knn_core.evaluation.experiment import Experiment

KS = range(1, 26)


def fastest_type(
    job: Callable[[type[np.generic]], Callable[[], object]], budget: float = 1
) -> float:
    """scikit-learn's time with whichever input type suits it best. Converting is not timed."""
    return min(seconds(job(kind), budget) for kind in (np.float32, np.float64, np.uint8))


def report(job: str, ours: float, theirs: float, limit: float | None = None) -> None:
    line(
        job,
        duration(ours),
        duration(theirs),
        f"{theirs / ours:.1f}×",
        limit and duration(limit) or "",
    )


def fit_predict(model: type, X: Array, y: Array, queries: Array, **how: object) -> Array:
    return model(**how).fit(X, y).predict(queries)


def binary_index(X: Array) -> faiss.IndexBinaryFlat:
    index = faiss.IndexBinaryFlat(X.shape[1])
    index.add(np.packbits(X, axis=1))
    return index


def bits(name: str, data: DataSet) -> None:
    X, y, queries = data.train.rows, data.train.labels.astype(int), data.test.rows

    def theirs(kind: type[np.generic]) -> Callable[[], object]:
        rows, asked = X.astype(kind), queries.astype(kind)
        return partial(fit_predict, KNeighborsClassifier, rows, y, asked, n_neighbors=3)

    def limit() -> Array:
        return binary_index(X).search(np.packbits(queries, axis=1), 3)[0]

    assert np.array_equal(KNNClassifier().fit(X, y).kneighbors(queries)[0], np.sqrt(limit()))
    ours = seconds(partial(fit_predict, KNNClassifier, X, y, queries))
    report(name, ours, fastest_type(theirs), seconds(limit))


def one_query(data: DataSet) -> None:
    X, y, query = data.train.rows, data.train.labels.astype(int), data.test.rows[:1]
    model, index = KNNClassifier().fit(X, y), binary_index(X)

    def theirs(kind: type[np.generic]) -> Callable[[], object]:
        return partial(KNeighborsClassifier(3).fit(X.astype(kind), y).predict, query.astype(kind))

    limit = partial(index.search, np.packbits(query, axis=1), 3)
    assert np.array_equal(model.kneighbors(query)[0], np.sqrt(limit()[0]))
    report(
        "One query", seconds(partial(model.predict, query)), fastest_type(theirs), seconds(limit)
    )


def choosing_k(data: DataSet) -> None:
    X, y = data.train.rows, data.train.labels.astype(int)
    folds = PredefinedSplit(data.train.folds(5))

    def ours() -> Array:
        return Experiment(data).predictions(Method("textbook"), "validation", 5)

    def grid(kind: type[np.generic]) -> Callable[[], object]:
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": KS}, cv=folds, refit=False)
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
    taken = seconds(ours)
    report("k = 1..25, 5-fold, against `GridSearchCV`", taken, fastest_type(grid))
    graphs = fastest_type(lambda kind: partial(on_graphs, X.astype(kind)))
    report("The same, against a precomputed graph", taken, graphs)


def floats(count: int, width: int, metric: str = "euclidean", algorithm: str = "auto") -> None:
    rng = np.random.default_rng(width)
    X, queries = rng.normal(size=(count, width)), rng.normal(size=(count // 10, width))
    y, how = rng.integers(0, 3, count), {"n_neighbors": 5, "metric": metric}
    found = KNNClassifier(5, metric, algorithm=algorithm).fit(X, y).kneighbors(queries)
    assert np.array_equal(found[1], KNeighborsClassifier(**how).fit(X, y).kneighbors(queries)[1])
    ours = seconds(partial(fit_predict, KNNClassifier, X, y, queries, algorithm=algorithm, **how))
    theirs = min(
        seconds(partial(fit_predict, KNeighborsClassifier, rows, y, asked, **how), 0.7)
        for rows, asked in ((X, queries), (X.astype(np.float32), queries.astype(np.float32)))
    )
    notes = [word for word in (metric, algorithm) if word not in ("euclidean", "auto")]
    report(
        ", ".join([f"Floats, {count // 10:,} × {count:,}, {width} features", *notes]), ours, theirs
    )


def main() -> None:
    classic, large = uci()["test"], mnist()
    heading("Job", "knn-digits", "scikit-learn", "Ratio", "Faiss")
    bits("946 testDigits at k = 3", classic)
    one_query(classic)
    choosing_k(classic)
    bits("MNIST bits, 10,000 × 60,000", large)
    for width in (2, 3, 5, 10, 30, 100, 1000):
        floats(20_000, width)
    for width in (2, 10, 30, 100):
        floats(20_000, width, "manhattan")
    floats(20_000, 100, "cosine")
    for algorithm in ("kd_tree", "brute"):
        floats(100_000, 2, algorithm=algorithm)
    tracemalloc.start()
    fit_predict(KNNClassifier, large.train.rows, large.train.labels, large.test.rows)
    peak = tracemalloc.get_traced_memory()[1] + large.train.rows.nbytes + large.test.rows.nbytes
    print(f"\nPeak memory of the MNIST job, with its input: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
