"""Choosing k on a large table, against GridSearchCV with the same scaling, folds and ks."""

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.common import duration, heading, line, seconds
from knn_core.data.cells import Cells
from knn_core.data.table import Table
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment

ROWS, FEATURES, FOLDS, KS = 100_000, 50, 5, range(1, 26)
ONCE = 1e-9  # as a budget of seconds


def synthetic_table(rows: int) -> Cells:
    """Three overlapping classes, in features whose units differ up to a thousandfold."""
    rng = np.random.default_rng(rows)
    classes = rng.integers(3, size=rows)
    values = rng.normal(size=(rows, FEATURES)) + 0.3 * rng.normal(size=(3, FEATURES))[classes]
    cells = pd.DataFrame((values * np.logspace(0, 3, FEATURES)).round(4)).add_prefix("x")
    return cells.assign(kind=np.array(["a", "b", "c"])[classes])


def main() -> None:
    data = Table("synthetic", synthetic_table(ROWS)).data_set()
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(algorithm="brute"))
    folds, ks = PredefinedSplit(data.train.folds(FOLDS)), {"kneighborsclassifier__n_neighbors": KS}
    search, curves = GridSearchCV(model, ks, cv=folds, refit=False, n_jobs=-1), []
    labels = np.unique(data.train.labels, return_inverse=True)[1]
    ours = seconds(
        lambda: curves.append(error_curve(Experiment(data), Method("textbook"), FOLDS)), ONCE
    )
    theirs = seconds(lambda: search.fit(data.train.rows, labels), ONCE)
    error = curves[0].validation_wrong[:, 0].mean()  # at k = 1, where no vote is tied
    assert abs(1 - search.cv_results_["mean_test_score"][0] - error) < 1e-4
    heading("Job", "knn-digits", "`GridSearchCV`", "Ratio")
    job = f"{ROWS:,} rows × {FEATURES} features, k = 1..{KS[-1]}, {FOLDS}-fold"
    line(job, duration(ours), duration(theirs), f"{theirs / ours:.1f}×")


if __name__ == "__main__":
    main()
