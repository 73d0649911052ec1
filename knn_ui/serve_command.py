"""What `knn-digits serve` does with its options."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import click
from streamlit import net_util
from streamlit.web import cli as streamlit

from knn_core.common import InputError
from knn_ui.library import library
from knn_ui.network import EVERYWHERE, addresses_for_others, url_of
from knn_ui.progress_line import progress_line

USUAL_PORTS = range(8501, 8601)


def serve_app(host: str, port: int | None, public_url: str | None, no_browser: bool) -> None:
    port = _free_port(host, [port] if port else USUAL_PORTS)
    flags = [f"--server.address={host}", f"--server.port={port}"]
    flags += ["--server.headless=true"] if no_browser else []
    if public_url:
        public = urlsplit(public_url)
        if public.scheme not in ("http", "https") or not public.hostname:
            raise click.UsageError(
                f"--public-url must start with http:// or https://: {public_url}"
            )
        flags += [f"--server.corsAllowedOrigins={public.scheme}://{public.netloc}"]
        flags += [f"--server.baseUrlPath={public.path.strip('/')}"]
    with progress_line("Reading the data") as progress:
        if problem := library(progress).source_problem:
            raise InputError(problem)

    own = public_url or url_of("localhost" if host in EVERYWHERE else host, port)
    click.echo(f"knn-digits is starting at {own}. Ctrl+C stops it.")
    if others := addresses_for_others(host, port):
        click.echo(f"Others can open {' or '.join(others)}. Join, on each page, shows a QR code.")
    # To judge a page from an unknown host, Streamlit would ask an outside service for our address.
    net_util.get_external_ip = cache(lambda: None)
    root = Path(__file__).parents[1]
    app = root / "knn_digits_app" / "app.py"  # where a wheel puts it
    app = app if app.exists() else root / "app.py"
    streamlit.main(["run", str(app), *flags], prog_name="streamlit")


def _free_port(host: str, ports: Sequence[int]) -> int:
    """Found here, as the address is printed before Streamlit starts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        with suppress(OSError), socket.create_server((host, port), family=family):
            return port
    raise InputError(
        f"cannot listen on {host} at port {ports[0]}: it is in use, or not this machine's"
    )
