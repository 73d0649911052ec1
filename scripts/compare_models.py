"""Record kNN beside three other classifiers, for the Learn page: python -m scripts.compare_models

All get the same built-in digits and the same features. Each chooses its setting by 5-fold
validation on the training part, which is not timed.
"""

import json
import os
import pickle
import time
from typing import Any

import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.svm import SVC

from knn_core import KNNClassifier
from knn_core.data.builtin import builtin_set
from knn_core.digits.presets import PRESETS, features_of
from knn_ui.lessons.when_to_use import RECORD


def models(preset: str) -> dict[str, tuple[Any, dict[str, list[float]]]]:
    """By name: the model, and the settings to choose among."""
    bayes: tuple[Any, dict[str, list[float]]] = GaussianNB(), {"var_smoothing": [1e-3, 1e-2, 1e-1]}
    if preset == "textbook":
        bayes = BernoulliNB(), {"alpha": [0.01, 0.1, 1]}
    return {
        "kNN": (KNNClassifier(), {"n_neighbors": [1, 3, 5, 7]}),
        "SVM": (SVC(), {"C": [1, 10]}),
        "Naive Bayes": bayes,
        "Linear": (LogisticRegression(max_iter=1000), {"C": [0.01, 0.1, 1, 10]}),
    }


def measured(preset: str) -> dict[str, dict[str, Any]]:
    data, results = builtin_set(), {}
    X, test_X = (features_of(part.bitmaps, preset).rows for part in (data.train, data.test))
    folds = PredefinedSplit(data.train.folds(5))
    for name, (model, choices) in models(preset).items():
        search = GridSearchCV(model, choices, cv=folds, refit=False, n_jobs=-1)
        setting = search.fit(X, data.train.labels).best_params_
        start = time.perf_counter()
        model.set_params(**setting).fit(X, data.train.labels)
        trained, size = time.perf_counter(), len(pickle.dumps(model))
        asked = time.perf_counter()
        answers = model.predict(test_X)
        results[name] = {
            "setting": setting,
            "answering": round(time.perf_counter() - asked, 4),
            "training": round(trained - start, 4),
            "errors": int(np.sum(answers != data.test.labels)),
            "megabytes": round(size / 1e6, 2),
        }
    return results


if __name__ == "__main__":
    record = {
        "machine": f"{os.cpu_count()} cores and scikit-learn {sklearn.__version__}",
        "results": {preset: measured(preset) for preset in PRESETS},
    }
    RECORD.write_text(json.dumps(record, indent=2) + "\n")
