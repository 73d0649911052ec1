import pytest

from benchmarks.browser import chromium, chromium_path, running


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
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
        page.on("pageerror", faults.append)
        page.goto(f"{at.url}/{path}")
        return page

    yield open_page
    for context in contexts:
        faults += [
            t for p in context.pages for t in p.get_by_test_id("stException").all_inner_texts()
        ]
        context.close()
    assert not faults
