"""What `knn-digits evaluate` does with its options."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from knn_core.common import InputError
from knn_core.data.contents import Splits
from knn_core.data.default import open_data
from knn_core.data.digit_set import DataSet, DigitSet, tested_on
from knn_core.data.sources import evaluable, open_contents, open_table, open_table_or_contents
from knn_core.data.table import Table, TableSet
from knn_core.digits.presets import Method
from knn_core.evaluation.curve import Curve
from knn_core.evaluation.experiment import LEAVE_ONE_OUT, Experiment
from knn_core.evaluation.writers import errors_by_writer
from knn_core.jobs import Progress
from knn_core.messages import counted
from knn_ui.escaping import printable
from knn_ui.progress_line import progress_line
from knn_ui.results.outcome import Outcome
from knn_ui.results.scores import Scores, about_columns, about_data
from knn_ui.tables import Rows, to_csv, to_text


@dataclass(frozen=True)
class Evaluation:
    data: str | None
    test: tuple[str, ...]
    split: str
    label: str | None
    feature: tuple[str, ...]
    scale: str | None
    preset: str
    metric: str | None
    weights: str
    class_weight: str | None
    min_k: int
    max_k: int
    folds: int | None
    report: Path | None
    form: str

    def run(self) -> None:
        if self.report and self.report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{self.report}: the report is HTML, so its name must end in .html")
        with progress_line("Getting the data") as progress:
            data = self._open(progress)
        scale = (self.scale or data.train.USUAL_SCALE) if isinstance(data, TableSet) else None
        how = self.metric or "euclidean", self.weights, self.class_weight, scale
        experiment, method = Experiment(data, self.max_k), Method(self.preset, *how)
        with progress_line("Searching") as progress:
            folds, ks = self.folds or LEAVE_ONE_OUT, (self.min_k, self.max_k)
            scores = Scores.of(experiment, [method], folds, ks, progress)
            curve = scores.curves[method]
            writers = errors_by_writer(experiment, method, curve.chosen_k, progress)
        self._print(experiment, curve, writers)
        if self.report:
            _write_report(self.report, scores, Outcome(experiment, method, curve.chosen_k))

    def _open(self, progress: Progress) -> DataSet[Any]:
        wants_table = bool(self.label or self.feature or self.scale)
        found = open_table_or_contents(self.data, wants_table, progress) if self.data else None
        if isinstance(found, Table):
            return self._table_set(found)
        if wants_table:
            raise InputError("--label, --feature and --scale are for a table, and this is none")
        if found is None:
            found = open_data(None, progress)
        elif not self.test:  # with a test set from elsewhere, no digit need be held out
            found = evaluable(found)
        return self._digit_set(found, progress)

    def _table_set(self, table: Table) -> TableSet:
        if self.preset == "best" or self.split != "test":
            raise InputError(
                f"{table.name}: is read as a table; --preset and --split are for digits"
            )
        if self.test:
            table = table.tested_on(open_table(self.test))
        return table.data_set(self.label, self.feature or None)

    def _digit_set(self, splits: Splits, progress: Progress) -> DigitSet:
        if self.split not in splits:
            name = splits["test"].name
            raise InputError(f"--split {self.split} needs UCI's archive; this is {name}")
        if not self.test:
            return splits[self.split]
        return tested_on(splits[self.split], open_contents(self.test, progress)["test"])

    def _print(self, experiment: Experiment[Any], curve: Curve, writers: Rows) -> None:
        data, errors, (low, high) = experiment.data, curve.test_errors, curve.interval
        summary = [
            f"{data.name}: {counted(errors, 'error')} of {len(data.test):,} "
            f"at k = {curve.chosen_k}, "
            f"{errors / len(data.test):.2%} wrong (95% interval {low:.2%} to {high:.2%}).",
            curve.verdict(),
            about_data(experiment),
        ]
        result = {
            "data": data.name,
            "train_size": len(data.train),
            "test_size": len(data.test),
            "chosen_k": curve.chosen_k,
            "test_digits_in_training": experiment.repeats,
            "curve": curve.rows(),
        }
        if isinstance(data, TableSet):
            summary += [about_columns(data), "--label and --feature choose other columns."]
            result |= {"label": data.label, "features": data.features}
        if writers:
            summary += ["", *to_text(writers).splitlines()]
            result["writers"] = writers
        if self.form == "json":
            click.echo(json.dumps(result))
        elif self.form == "csv":
            click.echo(to_csv(curve.rows()), nl=False)
        else:
            click.echo(to_text(curve.rows()) + "\n")
        click.echo("\n".join(map(printable, summary)), err=self.form != "table")


def _write_report(path: Path, scores: Scores, outcome: Outcome) -> None:
    from knn_ui.results.report import report_html  # its libraries are slow to import

    try:
        path.write_text(report_html(scores, outcome), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from error
