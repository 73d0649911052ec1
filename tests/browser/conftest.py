import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium_path, running

IN_FIREFOX_TOO = ("test_draw", "test_map", "test_sheet", "test_teach")


def pytest_generate_tests(metafunc):
    """Touches are sent by a protocol that only Chromium speaks."""
    sends_touches = metafunc.definition.get_closest_marker("touches")
    if metafunc.definition.path.stem in IN_FIREFOX_TOO and not sends_touches:
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="session")
def launch():
    @cache
    def launched(name):
        firefox = shutil.which("firefox-esr") or shutil.which("firefox")
        if not (path := chromium_path() if name == "chromium" else firefox):
            pytest.skip(f"needs {name} on PATH")
        channel = "moz-firefox" if name == "firefox" else None  # Mozilla's own build
        return playwright[name].launch(executable_path=path, channel=channel)

    with sync_playwright() as playwright:
        yield launched


@pytest.fixture
def browser(launch, request):
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture(scope="session")
def server():
    with running() as started:
        yield started


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. No page may throw, or ask another host for anything."""
    contexts, faults = [], []

    def open_page(path="", phone=False, dark=False, at=server):
        context = browser.new_context(
            viewport={"width": 375, "height": 667} if phone else {"width": 1280, "height": 900},
            has_touch=phone,
            color_scheme="dark" if dark else "light",
        )
        contexts.append(context)

        def foreign(route):
            faults.append(route.request.url)
            route.abort()

        context.route(lambda url: not url.startswith(at.url), foreign)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{at.url}/{path}")
        return page

    yield open_page
    for context in contexts:
        faults += [
            t for p in context.pages for t in p.get_by_test_id("stException").all_inner_texts()
        ]
        context.close()
    assert not faults
