"""A class on one machine, over loopback: latency under load, then memory over a long lesson."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product

import numpy as np
import psutil

from benchmarks.browser import chromium, running
from benchmarks.common import data_file, duration, heading, line, pen_digits
from benchmarks.handwriting import Strokes, on_pad
from benchmarks.photos import photograph
from benchmarks.visitor import Visitor
from knn_core.data.sources import open_source
from knn_core.digits.reader import Reader, Shelf
from knn_core.methods.metrics import METRICS

DRAWERS, TUNERS, SECONDS, PAUSE = 30, 3, 60, 2
STROKES, UPLOADS = 5000, 60


def drawer(url: str, drawings: list[tuple[Strokes, str]], delay: float) -> list[float]:
    """Each answer must be the one for this visitor's own drawing."""
    time.sleep(delay)
    visitor, times = Visitor(url), []
    for strokes, expected in drawings:
        times.append(visitor.draw(strokes))
        assert f'data-prediction="{expected}"' in visitor.html
        time.sleep(max(0, PAUSE - times[-1]))
    return times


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
    reader = Reader(Shelf(open_source(data)["test"].train))
    pens = [on_pad(strokes, rng) for strokes, _ in pen_digits()[: DRAWERS * SECONDS // PAUSE]]
    drawings = [(s, "".join(answer.label for answer in reader.read_strokes(s))) for s in pens]
    with running(KNN_DIGITS_DATA=str(data)) as server, ThreadPoolExecutor(40) as pool:
        process = psutil.Process(server.pid)

        def memory() -> int:
            return round(process.memory_info().rss / 1e6)

        time.sleep(5)
        drawers = [
            pool.submit(drawer, server.url, drawings[n::DRAWERS], rng.uniform(0, PAUSE))
            for n in range(DRAWERS)
        ]
        tuners = [pool.submit(tuner, server.url, seed) for seed in range(TUNERS)]
        peak = 0
        while wait(drawers, 0.1).not_done or wait(tuners, 0.1).not_done:
            peak = max(peak, memory())
        times = np.concatenate([job.result() for job in drawers])
        changes = sum(job.result() for job in tuners)
        heading("Strokes", "Changes on Evaluate", "Median", "95% within", "Slowest", "Peak memory")
        line(len(times), changes, *map(duration, np.quantile(times, [0.5, 0.95, 1])), f"{peak} MB")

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
                page.locator("input[type=file]").set_input_files(
                    {"name": name, "mimeType": "image/jpeg", "buffer": padded}
                )
                page.locator(".answer", has_text=name).wait_for()
                page.get_by_role("button", name=f"Remove {name}").click()
                page.locator(".invite").wait_for()
                sizes += [memory()] if number % (UPLOADS // 5) == 0 else []
            line(f"{UPLOADS} uploads of 5 MB", *sizes)


if __name__ == "__main__":
    main()
