"""Installed from a wheel or a git URL, the command serves the same app from any folder."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.browser import ROOT, draw, running
from tests.helpers import SEVEN


def call(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_copy(visit, tmp_path, route):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "*_cache", "__pycache__")
    )
    if route == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", cwd=source)
        package = next(source.glob("dist/*.whl"))
    else:
        for command in ("init", "add .", "-c user.name=test -c user.email=test commit -m test"):
            call("git", *command.split(), cwd=source)
        package = f"git+{source.as_uri()}"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    call(sys.executable, "-m", "pip", "install", *offline, package, cwd=tmp_path)
    shutil.rmtree(source)

    command = [str(target / "bin" / "knn-digits"), "serve", "--no-browser", "--port"]
    with running(command, tmp_path, PYTHONPATH=str(target)) as server:
        page = visit(at=server)
        draw(page, SEVEN)
        expect(page.locator("[data-prediction='7']")).to_be_visible(timeout=20_000)
        expect(page.get_by_test_id("stSidebar")).to_have_count(0)  # so the config came along
        page.get_by_role("link", name="Learn").click()
        expect(page.locator(".drawing > svg")).to_be_visible(timeout=20_000)
