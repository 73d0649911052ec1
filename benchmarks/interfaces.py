"""Each job through Python, the command line and the page, at its usual size and at ten times it."""

import io
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser

from benchmarks.browser import chromium, running
from benchmarks.common import (
    duration,
    heading,
    line,
    mnist_digits,
    mnist_pictures,
    pen_digits,
    seconds,
)
from benchmarks.handwriting import on_a_sheet
from benchmarks.photos import photograph, photograph_page
from benchmarks.tables import FEATURES, synthetic_table
from benchmarks.whole_numbers import groups
from knn_core import InputError, limits
from knn_core.common import blocks
from knn_core.data.bitmap_text import format_bitmap
from knn_core.data.builtin import builtin_set
from knn_core.data.sources import open_contents, open_source, open_table
from knn_core.digits.presets import PRESETS, Method
from knn_core.digits.reader import Reader
from knn_core.digits.taught import export_zip
from knn_core.evaluation.curve import error_curve
from knn_core.evaluation.experiment import Experiment
from knn_core.evaluation.writers import errors_by_writer
from knn_core.ink.bitmap import grey_to_bitmap

Job = tuple[str, list[Path]]
LONGEST = 300_000  # milliseconds to wait for a page


def pictures(folder: Path) -> Iterator[Job]:
    photo = Image.open(
        io.BytesIO(photograph(pen_digits()[0][0], "ruled", np.random.default_rng(1)))
    )
    for size, ending in ((5, "jpg"), (50, "jpg"), (5, "heic"), (50, "png")):
        path, zoom = folder / f"{size}.{ending}", (size * 1e6 / photo.width / photo.height) ** 0.5
        photo.resize((int(photo.width * zoom), int(photo.height * zoom))).convert("RGB").save(path)
        yield f"Read a {size}-megapixel {ending.upper()} photo", [path]
    paths = [folder / f"{number}.png" for number in range(50)]
    for path, image in zip(paths, mnist_pictures("test")[0], strict=False):
        Image.fromarray(image).save(path)
    yield from ((f"Read {count} small pictures", paths[:count]) for count in (5, 50))
    for rows, columns in ((10, 20), (40, 50)):
        rng, lines = np.random.default_rng(2), groups(pen_digits()[2000:], columns, rows)
        strokes = on_a_sheet([digits for digits, _ in lines], 3, rng)
        path = folder / f"sheet-{rows}.jpg"
        path.write_bytes(photograph_page(strokes, 4000, 250 / columns, rng))
        yield f"Read a sheet of {rows * columns:,} digits", [path]
    Image.new("1", (12_000, 12_000)).save(folder / "huge.png")
    yield "Refuse 144 megapixels", [folder / "huge.png"]


def data_sets(folder: Path) -> Iterator[Job]:
    images, labels = mnist_pictures("train")
    for count, ending in ((3000, "txt"), (30_000, "txt"), (300, "png"), (3000, "png")):
        with zipfile.ZipFile(path := folder / f"{count}-{ending}.zip", "w") as archive:
            for number, image in enumerate(images[:count]):
                with archive.open(f"{labels[number]}_{number}.{ending}", "w") as file:
                    if ending == "txt":
                        file.write(format_bitmap(grey_to_bitmap(image)).encode())
                    else:
                        Image.fromarray(image).save(file, "PNG")
        yield f"Evaluate {count:,} {ending.upper()} files", [path]
    for count in (2000, 20_000):
        rows = np.column_stack([labels[:count].astype(int), images[:count].reshape(count, -1)])
        np.savetxt(path := folder / f"{count}.csv", rows, "%d", ",")
        yield f"Evaluate a table of {count:,} digits", [path]
    with zipfile.ZipFile(path := folder / "many.zip", "w") as archive:
        for number in range(2 * limits.MEMBERS):
            archive.writestr(str(number), b"")
    yield f"Refuse {2 * limits.MEMBERS:,} members", [path]


def classes(folder: Path) -> Iterator[Job]:
    """A zip of ten real digits for each writer."""
    digits, paths = mnist_digits("test", 3000), []
    for number, own in enumerate(blocks(len(digits), 10)):
        paths.append(folder / f"writer-{number}.zip")
        paths[-1].write_bytes(export_zip(digits[own]))
    yield from ((f"Score {count} writers' zips", paths[:count]) for count in (30, 300))


def tables(folder: Path) -> Iterator[Job]:
    for count in (1000, 10_000, 100_000):
        synthetic_table(count).to_csv(path := folder / f"table-{count}.csv", index=False)
        yield f"Evaluate a table of {count:,} rows × {FEATURES}", [path]


def read(reader: Reader, paths: list[Path]) -> None:
    with suppress(InputError):
        for path in paths:
            reader.read_file(path.read_bytes(), path.name)


def evaluate(paths: list[Path]) -> None:
    with suppress(InputError):
        experiment = Experiment(open_source(paths)["test"])
        for preset in PRESETS:
            error_curve(experiment, Method(preset))


def evaluate_class(paths: list[Path]) -> None:
    experiment = Experiment(builtin_set()).tested_on(open_contents(paths)["test"])
    errors_by_writer(experiment, Method(), error_curve(experiment, Method()).chosen_k)


def evaluate_table(paths: list[Path]) -> None:
    error_curve(Experiment(open_table(paths).data_set()), Method("textbook"))


def command(*arguments: object) -> float:
    words = [sys.executable, "-m", "knn_ui", *map(str, arguments)]
    return seconds(partial(subprocess.run, words, capture_output=True), 1)


def upload(browser: Browser, url: str, paths: list[Path]) -> float:
    """From choosing the files to the result, or the refusal, for the last of them."""
    page = browser.new_page()
    page.goto(url)
    if "evaluate" not in url:
        page.get_by_text("Read a picture").click()
    box = page.locator("[data-testid=stFileUploader]:visible")
    box.wait_for()
    start = time.perf_counter()
    box.locator("input[type=file]").set_input_files(paths)
    page.locator(".answer, .problem, .matrix").filter(
        has_text="" if "evaluate" in url else paths[-1].name
    ).wait_for(timeout=LONGEST)
    taken = time.perf_counter() - start
    page.close()
    return taken


def main() -> None:
    reader = Reader()
    reader.shelf.index()
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running(KNN_DIGITS_DATA="builtin") as server,
    ):
        heading("Job", "Python", "Command line", "Page")
        for name, paths in pictures(Path(folder)):
            times = [seconds(partial(read, reader, paths), 1)]
            times += [
                command("classify", "--data=builtin", *paths),
                upload(browser, server.url, paths),
            ]
            line(name, *map(duration, times))
        report = f"--report={folder}/report.html"
        for jobs, in_python, options in (
            (data_sets, evaluate, ["--preset=best", "--data"]),
            (classes, evaluate_class, ["--preset=best", "--data=builtin", "--test"]),
            (tables, evaluate_table, [report, "--data"]),
        ):
            for name, paths in jobs(Path(folder)):
                sources = [word for path in paths for word in (options[-1], path)]
                times = [seconds(partial(in_python, paths), 1)]
                times += [command("evaluate", *options[:-1], *sources)]
                times += [upload(browser, f"{server.url}/evaluate?data=Your+own", paths)]
                line(name, *map(duration, times))


if __name__ == "__main__":
    main()
