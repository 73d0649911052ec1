"""Bad input is refused, with the value that is wrong."""

import numpy as np
import pandas as pd
import pytest

from knn_core import InputError, KNNClassifier, KNNRegressor

TABLE = pd.DataFrame({"a": [0], "b": [1]})


MASKED = np.ma.array([[1.0], [2.0]], mask=[[False], [True]])


IDS = pd.DataFrame({"id": [2**53 + 1], "size": [0.5]})


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: KNNClassifier(1).fit([1, 2], [0, 1]), r"\(2,\)"),
        (lambda: KNNClassifier(1).fit([[1], [np.nan]], [0, 1]), r"X\[1, 0\] is NaN"),
        (lambda: KNNClassifier(1).fit(TABLE.assign(b=np.nan), [0]), "column 'b', is NaN; fill"),
        (lambda: KNNClassifier(1).fit([["a"]], [0]), "'a'"),
        (lambda: KNNClassifier(1).fit([[1], [1, 2]], [0, 1]), "rows of one length"),
        (lambda: KNNClassifier(1).fit([[1]], [0, 1, 2]), r"\(3,\)"),
        (lambda: KNNClassifier(1).fit([[1]], [np.nan]), r"y\[0\]"),
        (lambda: KNNClassifier(1).fit([[1], [2]], ["a", None]), r"y\[1\] is None"),
        (lambda: KNNClassifier(1).fit([[1]], pd.Series([None], dtype="string")), "<NA>"),
        (lambda: KNNClassifier(1).fit([[1]], ["0"]).score([[1]], [0]), "labels like"),
        (lambda: KNNClassifier(1).fit([[2**60]], [0]), str(2**60)),
        (lambda: KNNClassifier(1).fit(TABLE, [0]).predict(TABLE[["b", "a"]]), "columns"),
        (lambda: KNNClassifier(1).fit(IDS, [0]), str(2**53 + 1)),
        (lambda: KNNClassifier(1).fit([[-(2**53) - 1, 0.5]], [0]), str(2**53 + 1)),
        (lambda: KNNClassifier(1).fit([[2**70]], [0]), str(2**70)),
        (lambda: KNNClassifier(1).fit([[0, 0]], [0]).predict(IDS), str(2**53 + 1)),
        (lambda: KNNClassifier(1).fit(MASKED, [0, 1]), "X has masked"),
        (lambda: KNNClassifier(1).fit(list(MASKED), [0, 1]), "X has masked"),
        (lambda: KNNClassifier(1).fit([[1], [2]], MASKED[:, 0]), "y has masked"),
        (lambda: KNNRegressor(1).fit([[1], [2]], MASKED), "y has masked"),
        (lambda: KNNClassifier(1).fit([[1], [2]], [1.0, 2.5]), "continuous values such as 2.5"),
        (lambda: KNNClassifier(1, p=-1).fit([[1]], [0]), "got -1"),
        (lambda: KNNClassifier(1, p=200).fit([[1e4]], [0]).predict([[0]]), "scale the features"),
        (lambda: KNNClassifier(1, n_jobs=0).fit([[1]], [0]), "n_jobs"),
        (lambda: KNNClassifier(1, leaf_size=0).fit([[1]], [0]), "leaf_size"),
        (lambda: KNNClassifier(1, metric_params={"w": 1}).fit([[1]], [0]), "'w'"),
        (lambda: KNNClassifier(1, class_weight={"0": 2}).fit([[1]], [0]), "names '0'"),
        (lambda: KNNClassifier(1, class_weight={0: -2}).fit([[1]], [0]), "got -2"),
        (lambda: KNNClassifier(1).fit([[1]], [0]).score([[1]], [0], [1, 1]), "sample_weight"),
        (lambda: KNNClassifier(1).fit([[1]], [0]).score([[1]], [0], [-1]), "negative"),
        (lambda: KNNClassifier(17).fit([[1]], [0]), "17"),
        (lambda: KNNClassifier(0).fit([[1]], [0]), "got 0"),
        (lambda: KNNClassifier(1.5).fit([[1], [2]], [0, 1]), "1.5"),
        (lambda: KNNClassifier(1, "jaccard").fit([[1]], [0]), "jaccard"),
        (lambda: KNNClassifier(1, weights="near").fit([[1]], [0]), "near"),
        (lambda: KNNClassifier(1, class_weight="even").fit([[1]], [0]), "even"),
        (lambda: KNNClassifier(1, "dann", algorithm="kd_tree").fit([[1]], [0]), "kd_tree"),
        (lambda: KNNClassifier(1).fit([[1]], [0]).predict([[1, 2, 3]]), "3 features"),
        (lambda: KNNClassifier(1).fit([[1]], [0]).predict([[np.inf]]), "inf"),
        (lambda: KNNClassifier().predict([[1]]), "fit"),
        (lambda: KNNClassifier().set_params(k=3), "'k'"),
        (lambda: KNNRegressor(1, "nca").fit([[1]], [0]), "nca"),
        (lambda: KNNRegressor(1, "dann").fit([[1]], [0]), "dann"),
        (lambda: KNNRegressor(1).fit([[1]], [0, 1]), r"\(2,\)"),
    ],
)
def test_errors_show_the_offending_value(call, words):
    with pytest.raises(InputError, match=words):
        call()
