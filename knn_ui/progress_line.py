"""Progress in a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from knn_core.jobs import Progress

QUICK, REWRITE_EVERY, LOG_EVERY = 0.5, 0.1, 2  # seconds


@contextmanager
def progress_line(label: str) -> Iterator[Progress]:
    """Quick work shows nothing. A terminal's line is rewritten; a log gets a line now and then."""
    terminal = sys.stderr.isatty()
    due, shown = time.monotonic() + QUICK, False

    def show(done: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + (REWRITE_EVERY if terminal else LOG_EVERY), True
            click.echo("\r" * terminal + f"{label}: {done:.0%}", nl=not terminal, err=True)

    try:
        yield show
    finally:
        if shown and terminal:
            click.echo("\r" + " " * len(f"{label}: 100%") + "\r", nl=False, err=True)
