"""Run the app on loopback and drive it with Chromium. The browser tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
SERVE = [sys.executable, "-m", "knn_ui", "serve", "--no-browser", "--port"]
PAD = "canvas.upper-canvas"

Stroke = Iterable[Iterable[float]]


class Server(NamedTuple):
    url: str
    pid: int


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@contextmanager
def running(command: list[str] = SERVE, cwd: Path = ROOT, **settings: str) -> Iterator[Server]:
    """`command` gets a free port as its last word; `settings` are environment variables."""
    port, environment = free_port(), os.environ | settings
    process = subprocess.Popen(
        [*command, str(port)], cwd=cwd, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 120
        while not _listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def draw(page: Page, strokes: Iterable[Stroke], touch: bool = False, on: str = PAD) -> None:
    """Strokes are in the pad's pixels."""
    page.locator(on).scroll_into_view_if_needed()
    box = page.locator(on).bounding_box()
    assert box
    for stroke in strokes:
        points = [{"x": box["x"] + x, "y": box["y"] + y} for x, y in stroke]
        if touch:
            send = page.context.new_cdp_session(page).send
            for number, point in enumerate(points):
                kind = "touchMove" if number else "touchStart"
                send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            for number, point in enumerate(points):
                page.mouse.move(point["x"], point["y"])
                if not number:
                    page.mouse.down()
            page.mouse.up()
