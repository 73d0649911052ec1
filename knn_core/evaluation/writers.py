"""A class's handwriting: each writer's errors, and what the other writers' digits would change."""

import numpy as np

from knn_core.common import Neighbors
from knn_core.data.digit_set import Kind
from knn_core.data.writers import writers_of
from knn_core.digits.presets import Method, features_of
from knn_core.evaluation.experiment import LEAVE_ONE_OUT, Experiment
from knn_core.evaluation.searches import Search, gathered
from knn_core.jobs import Progress, no_progress

STORED_ONLY = -1  # as a fold


def errors_by_writer(
    experiment: Experiment[Kind], method: Method, k: int, progress: Progress = no_progress
) -> list[dict[str, str | int]]:
    """Empty unless the test digits come from several writers' zips.

    "errors_with_others" also stores the test digits of every writer but the one who is scored.
    """
    train, test = experiment.data.train, experiment.data.test
    writers, fold = np.unique(writers_of(test), return_inverse=True)
    if len(writers) < 2:
        return []

    def find(progress: Progress) -> Neighbors:
        everyone, most = test + train, experiment.largest_k(LEAVE_ONE_OUT)
        search = Search(everyone, features_of(everyone.values, method.preset), method, most)
        folds = np.concatenate([fold, np.full(len(train), STORED_ONLY)])
        return gathered(search.by_folds(folds), len(test), most, progress)

    key = method.preset, method.metric, "other writers"
    found = experiment.cache.get(key, find, progress).first(k)
    labels = np.concatenate([experiment.test_codes, experiment.train_codes])
    wrong_with_others = experiment.vote(found, labels, method).winners() != experiment.test_codes
    wrong = experiment.wrong(method, "test")[:, k - 1]
    return [
        {
            "writer": str(writer),
            "digits": int(np.sum(fold == number)),
            "errors": int(wrong[fold == number].sum()),
            "errors_with_others": int(wrong_with_others[fold == number].sum()),
        }
        for number, writer in enumerate(writers)
    ]
