"""How long the pages take in Chromium: starting, answering a stroke, moving a control."""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Browser, Page, Position

from benchmarks.browser import PAD, ROOT, SERVE, chromium, draw, running
from benchmarks.common import data_file, duration, heading, line, pen_digits
from benchmarks.handwriting import on_pad
from knn_ui.lessons.course import PARTS

BARE = [
    *(sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks" / "bare_canvas.py")),
    *("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"),
    "--server.port",
]
CHART = "[data-testid=stVegaLiteChart] :is(canvas, svg.marks)"
ANSWER = "[data-prediction], .voters"
CORNER: Position = {"x": 90, "y": 90}
SWING = 2  # seconds

# Resolves with the milliseconds from the last input to the frame in which the element has changed,
# however long that takes. If the page has finished its run and nothing changed, it gives NaN.
WATCH = """selector => {
  const look = () => [...document.querySelectorAll(selector)].map(e => e.outerHTML).join();
  const isIdle = () => document.querySelector("[data-test-script-state=notRunning]");
  let start, before, busy;
  const mark = () => { start = busy = performance.now(); before = look(); };
  for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, mark, {capture: true, once: true});
  window.taken = new Promise(done => {
    const check = () => {
      const now = performance.now();
      if (!isIdle()) busy = now;
      if (start && look() !== before) done(now - start);
      else if (start && now - busy > 1500) done(NaN);
      else requestAnimationFrame(check);
    };
    check();
  });
}"""


def response(page: Page, selector: str, act: Callable[[], None]) -> float:
    """Seconds; NaN if the action changed nothing."""
    page.evaluate(WATCH, selector)
    act()
    taken = page.evaluate("window.taken") / 1000
    page.wait_for_timeout(300)
    return taken


# Notes when the pen lifts, and every change of some parts of the page.
LOG = """parts => {
  Object.assign(window, {changes: [], lifted: 0});
  addEventListener("pointerup", () => { lifted = performance.now() }, {capture: true});
  const look = () => [...document.querySelectorAll(parts)].map(e => e.outerHTML);
  let before;
  const check = () => {
    const now = look().join();
    if (now !== before) changes.push(performance.now());
    before = now;
    requestAnimationFrame(check);
  };
  check();
}"""


def final_answer(page: Page, act: Callable[[], None]) -> float:
    """Seconds from pen-up to the last change of the answer; 0 if it was already on screen."""
    act()
    page.wait_for_function("changes.at(-1) > lifted - 200")
    page.wait_for_timeout(600)
    return max(0, page.evaluate("changes.at(-1) - lifted") / 1000)


def live_rate(page: Page) -> float:
    """Changes of the answer a second, while the pen draws a spiral without lifting."""
    box = page.locator(PAD).bounding_box()
    assert box
    page.mouse.move(box["x"] + 150, box["y"] + 150)
    page.mouse.down()
    page.evaluate(LOG, ANSWER)
    start = time.perf_counter()
    while (taken := time.perf_counter() - start) < 3:
        radius, angle = 20 + 40 * taken, 4 * taken
        page.mouse.move(
            box["x"] + 150 + radius * np.cos(angle), box["y"] + 150 + radius * np.sin(angle)
        )
    changes = page.evaluate("changes.length - 1")
    page.mouse.up()
    return changes / taken


def drawing(browser: Browser, command: list[str], folder: Path, **settings: str) -> list[float]:
    """Median seconds from the command to a pad, and from pen-up to the answer."""
    starts, answers, rng = [], [], np.random.default_rng(0)
    digits = [strokes for strokes, _ in pen_digits() if len(strokes) == 1]
    for turn in range(5):
        page, start = browser.new_page(), time.perf_counter()
        with running(command, folder, **settings) as server:
            page.goto(server.url)
            page.wait_for_selector(PAD)
            starts.append(time.perf_counter() - start)
            page.wait_for_timeout(2000)
            page.evaluate(LOG, ANSWER)
            for strokes in digits[5 * turn :][:5]:
                act = partial(draw, page, on_pad(strokes, rng))
                answers.append(final_answer(page, act))
                if command is SERVE:
                    page.get_by_role("button", name="Clear").click()
                    page.wait_for_timeout(300)
        page.close()
    return [float(np.median(starts)), float(np.median(answers))]


def controls(page: Page) -> list[float]:
    """Each slider of a part a step on, each option that is not chosen, and a press on the plane."""
    actions: list[Callable[[], None]] = []
    for slider in page.locator(".course input:visible").all():
        actions += [partial(slider.press, "ArrowRight")]
    actions += [
        partial(area.click, position=CORNER) for area in page.locator(".area:visible").all()
    ]
    names = page.locator(".control:not([data-key=points]) [aria-pressed=false]:visible")
    for name in names.all_inner_texts()[::-1]:  # a later control may depend on an earlier one
        actions += [page.locator(".control").get_by_role("button", name=name, exact=True).click]
    return [response(page, ".drawing, .outcome", act) for act in actions]


def drag_rate(page: Page, selector: str, reach: float) -> float:
    """Changes of the figure a second, while the mouse holds an element and swings to and fro."""
    box = page.locator(selector).first.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(LOG, ".drawing")
    start = time.perf_counter()
    while (taken := time.perf_counter() - start) < SWING:
        page.mouse.move(x + reach * np.sin(2 * np.pi * taken / SWING), y)
    page.mouse.up()
    return page.evaluate("changes.length - 1") / taken


def lessons(page: Page, url: str) -> None:
    def enter(part: str, **settings: str) -> None:
        page.goto(f"{url}/learn?{urlencode({'part': part, **settings})}")
        page.wait_for_selector(".course[data-state=shown]")
        page.wait_for_timeout(300)

    times, rates = {}, {}
    for title in PARTS:
        enter(title)
        times[title] = np.array(controls(page))
        if page.locator(".handle:visible").count():
            rates[title] = drag_rate(page, ".handle", 100)
    every = np.concatenate(list(times.values()))
    slowest = max(times, key=lambda title: np.nanmax(times[title]))
    heading("Learn", "Measured")
    line("Controls tried, and those that changed nothing", f"{len(every)}, {np.isnan(every).sum()}")
    line("Median control", duration(np.nanmedian(every)))
    line(f"Slowest control, in {slowest}", duration(np.nanmax(every)))
    spread = f"{min(rates.values()):.0f} to {max(rates.values()):.0f}"
    line(f"Updates a second, dragging the query in {len(rates)} parts", spread)
    for k in ("1", "60"):
        enter("Regions", k=k, points="0.3_0.6_1")
        rate = drag_rate(page, "[aria-label^='Your point']", 100)
        line(f"The same, dragging a point of your own at k = {k}", f"{rate:.0f}")
    enter("Regions", k="30")
    line("The same, holding the slider of k", f"{drag_rate(page, '.course input', 150):.0f}")


def main() -> None:
    data = str(data_file("uci-optdigits.zip"))
    with chromium() as browser, tempfile.TemporaryDirectory() as empty:
        ours = drawing(browser, SERVE, ROOT, KNN_DIGITS_DATA=data)
        bare = drawing(browser, BARE, Path(empty))  # from elsewhere, so with stock settings
        heading("Median", "knn-digits", "Bare canvas page", "Ratio")
        line(
            "Command to pad",
            *map(duration, (ours[0], bare[0])),
            f"{ours[0] / bare[0]:.2f}× as long",
        )
        ratio = f"{bare[1] / ours[1]:.1f}× faster" if ours[1] else "already there"
        line("Pen-up to answer", *map(duration, (ours[1], bare[1])), ratio)

        with running(KNN_DIGITS_DATA=data) as server:
            page = browser.new_page()
            page.goto(server.url)
            page.wait_for_selector(PAD)
            page.wait_for_timeout(5000)
            heading("Draw", "Measured")
            line("Updates a second while the pen is down", f"{live_rate(page):.0f}")

            heading("Evaluate", "Time")
            for name in ("First chart, first visitor", "First chart, later visitors"):
                page, start = browser.new_page(), time.perf_counter()
                page.goto(f"{server.url}/evaluate")
                page.wait_for_selector(CHART)
                line(name, duration(time.perf_counter() - start))
            page.wait_for_selector(".matrix")
            move = partial(page.locator(".st-key-k").get_by_role("slider").press, "ArrowRight")
            moves = [response(page, "#selected", move) for _ in range(12)]
            line("A change of k, median", duration(np.median(moves)))

            lessons(page, server.url)


if __name__ == "__main__":
    main()
