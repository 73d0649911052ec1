"""One method at one k: its confusion matrix, its mistakes, and its errors by writer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from knn_core.common import Array
from knn_core.data.table import TableSet
from knn_core.digits.presets import Method
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.statistics import confusion, precision_recall
from knn_core.evaluation.writers import errors_by_writer
from knn_core.jobs import Progress, no_progress
from knn_ui.colours import COLOURS, DIGIT_COLOURS, colour_of
from knn_ui.escaping import text
from knn_ui.method_names import describe
from knn_ui.tables import to_csv, to_html
from knn_ui.tiles import distance_text, row, tile

MOST_FEATURES = 60  # shown of a table's row
WRITER_HEADS = ("Digits", "Errors", "Errors if the others' digits are stored too")


@dataclass(frozen=True)
class Outcome:
    experiment: Experiment[Any]
    method: Method
    k: int

    @cached_property
    def answers(self) -> Array:
        """A class number for each test example."""
        return self.experiment.predictions(self.method, "test")[:, self.k - 1]

    @property
    def mistakes(self) -> Array:
        return np.flatnonzero(self.answers != self.experiment.test_codes)

    @property
    def title(self) -> str:
        return f"{describe(self.method)} at k = {self.k}: {len(self.mistakes):,} wrong"

    @property
    def colours(self) -> list[str]:
        """For each class. A table's few classes are no digits, even if they are called 0 and 1."""
        classes = self.experiment.classes
        are_few = isinstance(self.experiment.data, TableSet) and len(classes) <= len(COLOURS)
        if not are_few and all(label in DIGIT_COLOURS for label in classes):
            return list(map(colour_of, classes))
        return [COLOURS[number % len(COLOURS)] for number in range(len(classes))]

    def cell_of(self, example: int) -> str:
        """Its place in the matrix, as a click on it reports."""
        return f"{self.experiment.test_codes[example]}-{self.answers[example]}"

    def predictions(self, examples: Array | slice = slice(None)) -> list[dict[str, Any]]:
        test = self.experiment.data.test[examples]
        answers = self.experiment.classes[self.answers[examples]]
        return [
            {"file": name, "truth": truth, "prediction": answer, "correct": truth == answer}
            for name, truth, answer in zip(test.names, test.labels, answers, strict=True)
        ]

    def predictions_csv(self) -> str:
        return to_csv(self.predictions())

    def writers_html(self, progress: Progress = no_progress) -> str:
        """Empty unless there are several writers."""
        writers = errors_by_writer(self.experiment, self.method, self.k, progress)
        lines = [list(writer.values()) for writer in writers]
        if not lines:
            return ""
        totals = np.array([line[1:] for line in lines]).sum(axis=0)
        return to_html(
            [[describe(self.method), *WRITER_HEADS], *lines, ["Everyone", *totals]], "writers"
        )

    def matrix_html(self, selected: str | None = None, is_clickable: bool = False) -> str:
        classes = self.experiment.classes
        matrix = confusion(self.experiment.test_codes, self.answers, len(classes))
        worst = max(1, (matrix - np.diag(matrix.diagonal())).max())

        def cell(true: int, read: int) -> str:
            count, value = matrix[true, read], f"{true}-{read}"
            if true == read or not count:
                return f'<td class="right">{count}</td>' if count else "<td></td>"
            style = f'style="--share:{count / worst:.2f}"'
            if not is_clickable:
                return f'<td class="wrong" {style}>{count}</td>'
            return (
                f'<td class="wrong" {style}><button data-value="{value}" '
                f'aria-pressed="{str(value == selected).lower()}" '
                f'aria-label="{count} of {text(classes[true])} read as {text(classes[read])}">'
                f"{count}</button></td>"
            )

        def rate(value: float) -> str:
            return f'<td class="rate">{"–" if np.isnan(value) else f"{100 * value:.3g}"}</td>'

        precision, recall = precision_recall(matrix)
        colours, each = self.colours, range(len(classes))
        heads = [f'<th style="color:{colours[n]}">{text(classes[n])}</th>' for n in each]
        rows = [f"{heads[t]}{''.join(cell(t, r) for r in each)}{rate(recall[t])}" for t in each]
        rows = [f"<td class='rate'></td>{''.join(heads)}<th>R</th>", *rows]
        rows.append(f"<th>P</th>{''.join(map(rate, precision))}")
        caption = "Truth down, answer across. P is precision and R recall, in %."
        caption += " Click a mistake." * (is_clickable and len(self.mistakes) > 0)
        body = "".join(f"<tr>{cells}</tr>" for cells in rows)
        table = f'<table class="matrix"><caption>{caption}</caption>{body}</table>'
        return f'<div class="scroll">{table}</div>'

    def mistake_html(self, example: int) -> str:
        """With its neighbours."""
        data, answer = self.experiment.data, self.experiment.classes[self.answers[example]]
        found = self.experiment.neighbors(self.method, "test")
        distances, indices = (part[example, : self.k] for part in found)
        examples = data.test[[example]] + data.train[indices]
        details = [f"read as {answer}", *map(distance_text, distances)]
        kinds = ["own", *np.where(examples.labels[1:] == examples.labels[0], "", "other")]
        shown = zip(examples.values, examples.labels, examples.names, details, kinds, strict=True)
        if isinstance(data, TableSet):
            lines = [["", data.label, "Answer, distance", *data.features[:MOST_FEATURES]]]
            for values, label, name, detail, _ in shown:
                lines.append([name, label, detail, *map("{:g}".format, values[:MOST_FEATURES])])
            return f'<div class="mistake">{to_html(lines, "rows", ["", *kinds])}</div>'
        own, *neighbors = (
            tile(bitmap, label, detail, kind=kind, hint=name, colour=colour_of(label))
            for bitmap, label, name, detail, kind in shown
        )
        name = f'<small class="name">{text(examples.names[0])}</small>'
        return f'<div class="mistake">{row([own])}<div>{row(neighbors, "small")}{name}</div></div>'
