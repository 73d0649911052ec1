"""The knn-digits command. Results go to stdout; progress and notes go to stderr."""

import io
import json
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from knn_core.common import InputError
from knn_core.data.default import open_data
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.reader import DEFAULT_K, Reader
from knn_core.digits.shelf import Shelf, usual_metric
from knn_core.digits.taught import open_taught
from knn_core.methods.metrics import METRICS
from knn_core.methods.scaling import SCALES
from knn_core.vote import WEIGHTS
from knn_ui.escaping import printable
from knn_ui.evaluate_command import Evaluation
from knn_ui.progress_line import progress_line
from knn_ui.tables import to_csv, to_text

MAX_K = 200
READING_COLUMNS = ("file", "digits", "sure", "error", "text")

Command = Callable[..., None]

data_option = click.option(
    "--data",
    envvar="KNN_DIGITS_DATA",
    metavar="SOURCE",
    help="A folder, a zip, a file of many digits, or 'builtin'; to evaluate, also a table or "
    "'penguins'.  [default: UCI's archive, downloaded once]",
)
format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table"
)


def method_options(preset: str, usual_metrics: str) -> Callable[[Command], Command]:
    options = [
        click.option("--preset", type=click.Choice(PRESETS), default=preset),
        click.option("--metric", type=click.Choice(METRICS), help=f"[default: {usual_metrics}]"),
        click.option("--weights", type=click.Choice(WEIGHTS), default="uniform"),
        click.option(
            "--class-weight", type=click.Choice(["balanced"]), help="Give rare classes more say."
        ),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a file name's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        warnings.filterwarnings("ignore", module=r"PIL\.")  # about flaws that do not stop a reading
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=Commands, invoke_without_command=True, context_settings={"show_default": True})
@click.version_option(package_name="knn-digits")
@click.pass_context
def main(context: click.Context) -> None:
    """Watch k-nearest neighbours read digits. Without a command, serves the app."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


@main.command()
@data_option
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets your local network in.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8501 or the next free one]")
@click.option("--public-url", metavar="URL", help="The address of a proxy in front of the app.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(data: str | None, **options: Any) -> None:
    """Run the app."""
    from knn_ui.serve_command import serve_app  # only this command needs Streamlit

    if data:
        os.environ["KNN_DIGITS_DATA"] = data
    serve_app(**options)


@main.command(context_settings={"allow_extra_args": True})
@data_option
@method_options("textbook", "euclidean")
@click.option(
    "--test",
    metavar="SOURCE",
    multiple=True,
    help="Score the training part on this instead. A class's zips: repeat it, or give a folder.",
)
@click.option("--label", metavar="COLUMN", help="A table's label.  [default: a guess]")
@click.option(
    "--feature", metavar="COLUMN", multiple=True, help="Repeat it.  [default: those of numbers]"
)
@click.option("--scale", type=click.Choice(SCALES), help="For a table.  [default: standard]")
@click.option("--split", type=click.Choice(["test", "new-writers"]), default="test")
@click.option("--min-k", type=click.IntRange(1, MAX_K), default=1)
@click.option("--max-k", type=click.IntRange(1, MAX_K), default=25)
@click.option(
    "--folds", type=click.IntRange(2), help="Stratified k-fold.  [default: leave-one-out]"
)
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write this HTML file."
)
@format_option
def evaluate(**options: Any) -> None:
    """Count the errors at each k, on digits or a table. Validation chooses k."""
    if extra := click.get_current_context().args:
        raise click.UsageError(printable(f"Give the data as an option: --data {extra[0]}"))
    if options["min_k"] > options["max_k"]:
        raise click.UsageError(f"--min-k {options['min_k']} is above --max-k {options['max_k']}")
    Evaluation(**options).run()


@main.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@data_option
@method_options("best", "nca under best, euclidean under textbook")
@click.option("-k", type=click.IntRange(1), default=DEFAULT_K, help="How many neighbours vote.")
@click.option("--taught", metavar="ZIP", help="Taught examples, as exported from the Draw page.")
@format_option
def classify(
    files: tuple[str, ...], data: str | None, k: int, taught: str | None, form: str, **how: Any
) -> None:
    """Read the digits in pictures and in 32x32 text files."""
    how["metric"] = how["metric"] or usual_metric(how["preset"])
    examples = open_taught(taught) if taught else None
    with progress_line("Getting the data") as progress:
        stored = open_data(data, progress)["test"].train
    reader = Reader(Shelf(stored), Method(**how), k, examples)
    results: list[dict[str, Any]] = []
    with progress_line("Reading") as progress:
        for file in files:
            try:
                reading = reader.read(file)
                read = {"digits": reading.digits, "sure": reading.sure, "text": reading.text}
                results.append({"file": file, **read})
            except InputError as error:
                results.append({"file": file, "error": str(error)})
            progress(len(results) / len(files))
    rows = [dict.fromkeys(READING_COLUMNS, "") | result for result in results]
    if form == "json":
        click.echo(json.dumps(results))
    elif form == "csv":
        click.echo(to_csv(rows), nl=False)
    else:
        click.echo(to_text([line for row in rows for line in _by_line(row)]))
    if any("error" in result for result in results):
        sys.exit(1)


def _by_line(row: dict[str, Any]) -> list[dict[str, Any]]:
    """A row of the table for each line of a picture's text."""
    first, *others = row["text"].split("\n")
    head = {"file": row["file"], "text": first, "sure": row["sure"], "error": row["error"]}
    return [head, *(dict.fromkeys(head, "") | {"text": line} for line in others)]
