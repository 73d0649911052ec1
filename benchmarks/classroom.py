"""A class on one machine, over loopback: latency under load, then memory over a long lesson."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.browser import chromium, running
from benchmarks.common import data_file, duration, heading, line, pen_digits
from benchmarks.handwriting import Strokes, on_pad
from benchmarks.photos import photograph
from benchmarks.visitor import Visitor
from knn_core.data.sources import open_source
from knn_core.digits.answer import Reading
from knn_core.digits.presets import Method
from knn_core.digits.reader import Reader, Shelf
from knn_core.digits.shelf import LEARNED
from knn_core.methods.metrics import METRICS
from knn_ui.method_names import PRESET_LABELS

DRAWERS, TUNERS, SECONDS = 30, 3, 60
PEN_DOWN, PEN_UP = 1.2, 0.8  # seconds, for each drawing
STROKES, UPLOADS = 2000, 30
USUAL = Method(*LEARNED)
METHODS = [USUAL] * 5 + [Method("textbook"), *(Method("best", metric) for metric in METRICS[:4])]


class Lesson(NamedTuple):
    """One visitor's settings and drawings, with the answers that they must get."""

    method: Method
    drawings: list[tuple[Strokes, str]]


def drawer(url: str, lesson: Lesson, delay: float) -> tuple[list[float], int]:
    """The seconds from each pen-up to its answer, and how many live updates there were."""
    time.sleep(delay)
    visitor, times, updates, earliest = Visitor(url), [], 0, 0.0
    visitor.draw([])  # as a page does on opening
    visitor.choose("draw_preset", string_value=PRESET_LABELS[lesson.method.preset])
    visitor.choose("draw_metric", string_value=lesson.method.metric)
    for strokes, expected in lesson.drawings:
        start = time.monotonic()
        lift = start + PEN_DOWN
        while earliest < lift:  # as the page does, wait as long as the server asks
            time.sleep(max(0, earliest - time.monotonic()))
            share = (time.monotonic() - start) / PEN_DOWN
            visitor.draw([stroke[: 1 + int(share * len(stroke))] for stroke in strokes], "down")
            earliest, updates = time.monotonic() + visitor.reply["pause"] / 1000, updates + 1
        time.sleep(max(0, lift - time.monotonic()))
        visitor.draw(strokes)
        earliest = time.monotonic() + visitor.reply["pause"] / 1000
        times.append(time.monotonic() - lift)  # with any wait for a live update
        assert f'data-prediction="{expected}"' in visitor.reply["answer"]
        time.sleep(max(0, PEN_UP - times[-1]))
    return times, updates


def tuner(url: str, seed: int) -> int:
    """Changes a setting every few seconds; many of the changes need a new search."""
    visitor, rng = Visitor(url, "evaluate"), np.random.default_rng(seed)
    changes = [
        *product(["metric"], METRICS),
        *product(["validation"], ["Leave-one-out", "5-fold", "10-fold"]),
        *product(["weights"], ["uniform", "distance"]),
        *product(["data"], ["Standard", "New writers"]),
    ]
    end, count = time.monotonic() + SECONDS, 0
    while time.monotonic() < end:
        key, value = changes[rng.integers(len(changes))]
        visitor.choose(key, string_value=value)
        assert "errors of" in visitor.html
        count += 1
        time.sleep(4)
    return count


def main() -> None:
    rng, data = np.random.default_rng(0), data_file("uci-optdigits.zip")
    shelf, each = Shelf(open_source(data)["test"].train), round(SECONDS / (PEN_DOWN + PEN_UP))
    pens = [on_pad(strokes, rng) for strokes, _ in pen_digits()[: DRAWERS * each]]
    lessons = []
    for number in range(DRAWERS):
        reader, own = Reader(shelf, METHODS[number % len(METHODS)]), pens[number::DRAWERS]
        answers = [Reading([reader.read_strokes(strokes)]).digits for strokes in own]
        lessons.append(Lesson(reader.method, list(zip(own, answers, strict=True))))
    with running(KNN_DIGITS_DATA=str(data)) as server, ThreadPoolExecutor(40) as pool:
        process = psutil.Process(server.pid)

        def memory() -> int:
            return round(process.memory_info().rss / 1e6)

        time.sleep(5)
        delays = rng.uniform(0, PEN_DOWN + PEN_UP, DRAWERS)
        drawers = [
            pool.submit(drawer, server.url, *job) for job in zip(lessons, delays, strict=True)
        ]
        tuners = [pool.submit(tuner, server.url, seed) for seed in range(TUNERS)]
        peak = 0
        while wait(drawers, 0.1).not_done or wait(tuners, 0.1).not_done:
            peak = max(peak, memory())
        times = np.concatenate([job.result()[0] for job in drawers])
        updates = sum(job.result()[1] for job in drawers)
        changes = sum(job.result() for job in tuners)
        counts = "Drawings", "Live updates", "Changes on Evaluate"
        heading(*counts, "Median", "95% within", "Slowest", "Peak memory")
        spans = map(duration, np.quantile(times, [0.5, 0.95, 1]))
        line(len(times), f"{updates:,}", changes, *spans, f"{peak} MB")

        heading("Memory in MB", "Start", "20%", "40%", "60%", "80%", "End")
        visitor, sizes = Visitor(server.url), [memory()]
        for number in range(1, STROKES + 1):
            visitor.draw(pens[number % len(pens)])
            sizes += [memory()] if number % (STROKES // 5) == 0 else []
        line(f"{STROKES:,} strokes", *sizes)

        with chromium() as browser:
            page, sizes = browser.new_page(), [memory()]
            page.goto(server.url)
            page.get_by_text("Read a picture").click()
            padded = photograph(pens[0], "shadow", rng) + bytes(5_000_000)  # a phone photo's size
            for number in range(1, UPLOADS + 1):
                name = f"{number}.jpg"
                page.locator(".st-key-upload input[type=file]").set_input_files(
                    {"name": name, "mimeType": "image/jpeg", "buffer": padded}
                )
                page.locator(".answer", has_text=name).wait_for()
                page.get_by_role("button", name=f"Remove {name}").click()
                page.locator(".invite").wait_for()
                sizes += [memory()] if number % (UPLOADS // 5) == 0 else []
            line(f"{UPLOADS} uploads of 5 MB", *sizes)


if __name__ == "__main__":
    main()
