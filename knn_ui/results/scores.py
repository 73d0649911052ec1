"""Some methods' curves on one data set, and what there is to say about them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from knn_core.common import Array
from knn_core.data.columns import REGRESS
from knn_core.data.table import TableSet
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import Curve, error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.jobs import Progress, no_progress, stage
from knn_core.messages import some
from knn_ui.colours import COLOURS
from knn_ui.escaping import text
from knn_ui.method_names import SAME_RANKING, describe

Curves = dict[Method, Curve]


@dataclass(frozen=True)
class Scores:
    experiment: Experiment[Any]
    folds: int
    curves: Curves
    training: dict[Method, Array] = field(default_factory=dict)  # error rates, where wanted

    @classmethod
    def of(
        cls,
        experiment: Experiment[Any],
        methods: list[Method],
        folds: int,
        k_range: tuple[int, int],
        progress: Progress = no_progress,
        with_training: bool = False,
    ) -> Self:
        scores = cls(experiment, folds, {})
        for number, method in enumerate(methods):
            own = stage(progress, number / len(methods), (number + 1) / len(methods))
            curve = scores.curves[method] = error_curve(experiment, method, folds, k_range, own)
            if with_training:
                wrong = experiment.wrong(method, "training", progress=own)
                scores.training[method] = wrong[:, curve.ks - 1].mean(axis=0)
        return scores

    @property
    def validation(self) -> str:
        return f"{self.folds}-fold" if self.folds else "Leave-one-out"

    def caption(self) -> str:
        """The one sentence under the chart."""
        train = self.experiment.data.train
        spread = "standard deviation over the folds" if self.folds else "standard error"
        return (
            f"{self.validation} validation on the {len(train):,} training {train.NOUN}s chooses k "
            f"(ringed; the band is ± one {spread}), and the test {train.NOUN}s only report."
        )

    def notes(self) -> list[str]:
        data, methods = self.experiment.data, self.curves
        notes = [about_data(self.experiment)]
        notes += [f"{describe(method)}: {curve.verdict()}" for method, curve in methods.items()]
        if not isinstance(data, TableSet):
            notes.append(SAME_RANKING)
        if any(method.scale not in (None, "none") for method in methods):
            notes.append("The scaling never sees the test rows, nor those that validation hides.")
        if any(method.preset == "best" and method.metric != "euclidean" for method in methods):
            notes.append("Shapes may bend only under Euclidean distance; others are rigid.")
        if any(method.metric == "nca" for method in methods):
            notes.append("nca is learned on the training part alone, and again without each fold.")
        return notes

    def cards_html(self, beside: "Scores | None" = None) -> str:
        """`beside` has the same methods' scores on the usual test set."""
        cards = []
        for (method, curve), colour in zip(self.curves.items(), COLOURS, strict=False):
            errors, count, (low, high) = curve.test_errors, len(curve.test_wrong), curve.interval
            cards.append(
                f'<div class="score"><span><i style="background:{colour}"></i>'
                f"<b>{text(describe(method))}</b> <em>at k = {curve.chosen_k}</em></span>"
                f"<strong>{errors:,} <span>error{'s' * (errors != 1)} of {count:,}</span></strong>"
                f"<small>{errors / count:.2%} wrong, 95% interval {low:.2%} to {high:.2%}</small>"
                f"{beside._beside_html(method) if beside else ''}</div>"
            )
        return f'<div class="scores{" many" * (len(cards) > 2)}">{"".join(cards)}</div>'

    def summary_html(self, methods: list[Method]) -> str:
        lines = (
            f"<b>{text(describe(method))}</b>: {curve.test_errors:,} wrong at k = {curve.chosen_k}"
            for method, curve in self.curves.items()
            if method in methods
        )
        return f'<p class="note">{"<br>".join(lines)}</p>'

    def _beside_html(self, method: Method) -> str:
        data, errors = self.experiment.data, self.curves[method].test_errors
        share = f"{errors:,} of {len(data.test):,}, {errors / len(data.test):.2%}"
        return f"<small> On {text(data.name)}: {share}</small>"


def about_data(experiment: Experiment[Any]) -> str:
    data = experiment.data
    repeats = f"Test {data.test.NOUN}s with an exact copy in training: {experiment.repeats:,}."
    return f"{data.note} {repeats}".strip()


def about_columns(data: TableSet) -> str:
    commonest, _ = Counter(data.train.labels).most_common(1)[0]
    errors = np.sum(data.test.labels != commonest)
    sentences = [
        f"Predicting {data.label} from {some(data.features)}.",
        data.left_out,
        f"Always answering {commonest} would get {errors:,} of {len(data.test):,} wrong.",
        f"{data.label} looks like a quantity. {REGRESS}." if data.label_is_quantity else "",
    ]
    return " ".join(filter(None, sentences))
