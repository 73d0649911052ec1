"""Lesson 4: rare classes, wrong labels and outliers, with their remedies."""

import numpy as np
import streamlit as st

from knn_core import KNNClassifier, edit, thin, toys
from knn_core.common import Array
from knn_ui.caches import remember
from knn_ui.charts import line_chart
from knn_ui.lessons.part import Box, Part, Problem, outcome, points_or_digits, real_digits
from knn_ui.lessons.plane import Plane, regions

REMEDIES: dict[str, dict[str, str]] = {
    "None": {},
    "Distance weights": {"weights": "distance"},
    "Class weights": {"class_weight": "balanced"},
    "Thinning": {},
}
KS = 15


def _remedied(X: Array, y: Array, remedy: str, k: int) -> tuple[Array, KNNClassifier]:
    """The rows that the remedy keeps, and the model fitted to them."""
    kept = thin(X, y) if remedy == "Thinning" else np.arange(len(X))
    model = KNNClassifier(min(k, len(kept))).set_params(**REMEDIES[remedy])
    return kept, model.fit(X[kept], y[kept])


def _edited(X: Array, y: Array) -> Array:
    """Editing can reject every row of a tiny set; then it is no use, and all are kept."""
    kept = edit(X, y, min(5, len(X) - 1))
    return kept if kept.size else np.arange(len(X))


@remember
def recalls(problem: Problem, rare: object, k: int) -> dict[str, tuple[Array, Array]]:
    """For each remedy and each k: the recall of the rare class, and of all the others."""
    X, y, test_X, test_y = problem
    is_rare, results = test_y == rare, {}
    for remedy in REMEDIES:
        right = _remedied(X, y, remedy, k)[1].predict_by_k(test_X) == test_y[:, None]
        right = np.pad(right, ((0, 0), (0, k - right.shape[1])), "edge")  # k is held at n
        own, rest = (right[part].sum(axis=0) / max(1, part.sum()) for part in (is_rare, ~is_rare))
        results[remedy] = own, rest
    return results


def rare_class(picture: Box) -> None:
    digits = points_or_digits("rare_data")
    share = st.slider("Size of the rare class, % of a common one", 1, 50, 8, key="rare_share") / 100
    k = st.slider("k", 1, KS, 9, key="rare_k")
    if digits:
        name, (X, y, test_X, test_y) = real_digits()
        rare = "8" if "8" in y else y[0]
        keep = (y != rare) | (np.cumsum(y == rare) <= max(1, round(share * np.sum(y == rare))))
        results = recalls(Problem(X[keep], y[keep], test_X, test_y), rare, KS)
        with picture:
            series = {remedy: found[0] for remedy, found in results.items()}
            line_chart(series, range(1, KS + 1), "k", "Recall of the rare class")
        outcome(
            f"The rare class is {rare}, with {np.sum(y[keep] == rare)} examples. Tested on {name}."
        )
    else:
        remedy = st.radio("Remedy shown", REMEDIES, key="remedy", horizontal=True)
        X, y = toys.gaussians(round(200 * (1 + share)), 2, share / (1 + share))
        results = recalls(Problem(X, y, *toys.gaussians(2000, 2, seed=1)), 1, KS)
        kept, model = _remedied(X, y, remedy, k)
        plane = Plane()
        plane.shade(regions(X[kept], y[kept], **model.get_params()))
        plane.points(X, y, kept=kept, names=["common", "rare"])
        with picture:
            plane.show()
    rows = [f"|{name}|{own[k - 1]:.0%}|{rest[k - 1]:.0%}|" for name, (own, rest) in results.items()]
    st.markdown("\n".join([f"|Recall at k = {k}|Rare class|The rest|", "|-|-:|-:|", *rows]))


@remember
def errors_by_k(problem: Problem) -> tuple[Array, dict[str, Array]]:
    """The rows that editing keeps, and the test error at each k with and without it."""
    X, y, test_X, test_y = problem
    kept, errors = _edited(X, y), {}
    for name, rows in (("As labelled", np.arange(len(X))), ("After editing", kept)):
        answers = KNNClassifier(min(KS, len(rows))).fit(X[rows], y[rows]).predict_by_k(test_X)
        rates = (answers != test_y[:, None]).mean(axis=0)
        errors[name] = np.pad(rates, (0, KS - len(rates)), "edge")
    return kept, errors


def wrong_labels(picture: Box) -> None:
    digits = points_or_digits("noisy_data")
    share = st.slider("Wrong labels, %", 0, 40, 15, key="wrong_share") / 100
    k = st.slider("k", 1, KS, 1, key="noisy_k")
    if digits:
        name, problem = real_digits()
        problem = problem._replace(y=toys.mislabel(problem.y, share))
    else:
        X, y = toys.moons(200)
        X[: st.slider("Outliers", 0, 30, 6, key="outliers")] *= -1.3  # far into the other moon
        name, problem = "fresh points", Problem(X, toys.mislabel(y, share), *toys.moons(2000, 1))
    kept, errors = errors_by_k(problem)
    X, y = problem.X, problem.y
    if digits:
        with picture:
            line_chart(errors, range(1, KS + 1), "k", "Error rate")
    else:
        rows = kept if st.toggle("Apply Wilson's editing", key="editing") else np.arange(len(X))
        plane = Plane()
        plane.shade(regions(X[rows], y[rows], n_neighbors=k))
        plane.points(X, y, kept=rows)
        with picture:
            plane.show()
    before, after = (rates[k - 1] for rates in errors.values())
    outcome(f"Error on {name} at k = {k}: {before:.1%} as labelled, {after:.1%} once editing has "
            f"dropped {len(X) - len(kept)} of {len(X):,}.")  # fmt: skip


PARTS = [
    Part(
        "A rare class",
        "A rare class is outvoted even on its own ground. Near voters can count for more, rare "
        "voters can count for more, or the common class can be thinned to the same size. What the "
        "rare class gains, the others usually pay for.",
        "Find the remedy with the best recall, and see what it costs the rest.",
        rare_class,
    ),
    Part(
        "Wrong labels",
        "With k = 1, every wrong label or outlier spoils the ground around it. A larger k outvotes "
        "it. Wilson's editing removes it: each point that loses the vote of its 5 neighbours goes.",
        "Get the error down once with k alone, and once with editing alone.",
        wrong_labels,
    ),
]
