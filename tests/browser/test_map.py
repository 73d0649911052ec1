import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.browser import draw
from tests.browser.steps import open_teaching, press, reads, teach, touch
from tests.helpers import ONE, ZERO, through

SOME = re.compile(r"\d\d+")


def place(page):
    expect(page.locator(".map")).to_have_attribute("data-place", SOME)
    page.wait_for_timeout(300)
    return np.array(page.locator(".map").get_attribute("data-place").split(","), dtype=float)


def picture(page):
    page.wait_for_timeout(200)
    return page.locator(".map canvas").first.evaluate("canvas => canvas.toDataURL()")


def test_it_is_there_from_the_start_and_sent_once(visit):
    page = visit()
    expect(page.locator(".map")).to_have_attribute("data-shown", SOME)
    draw(page, ONE)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".neighbor")).to_have_count(6)
    fetched = "performance.getEntriesByType('resource').filter(e => e.name.endsWith('.bin'))"
    (size,) = page.evaluate(f"{fetched}.map(e => e.decodedBodySize)")
    assert 100_000 < size < 1_000_000


def test_a_one_travels_to_the_sevens(visit):
    page = visit()
    draw(page, ONE)
    reads(page, "1")
    start = place(page)
    draw(page, [through((150, 50), (60, 52))])
    reads(page, "7")
    assert np.linalg.norm(place(page) - start) > 0.05


def test_choosing_a_digit_shows_its_label_origin_and_neighbours(visit):
    page = visit()
    draw(page, ZERO)
    reads(page, "0")
    x, y = place(page) * [page.locator(".surface").bounding_box()[s] for s in ("width", "height")]
    page.locator(".surface").click(position={"x": x + 15, "y": y})
    expect(page.locator(".card")).to_contain_text(re.compile(r"Labelled 0 · \w+ #\d+"))
    expect(page.locator(".card .neighbor")).to_have_count(5)
    press(page, "Close")
    expect(page.locator(".card")).to_be_hidden()


def test_taught_examples_appear(visit):
    page = visit()
    draw(page, ZERO)
    reads(page, "0")
    open_teaching(page)
    teach(page, "8")
    page.reload()
    expect(page.locator(".map")).to_have_attribute("data-taught", "1")


@pytest.mark.touches
def test_wheel_drag_keys_and_pinch_change_the_view(visit):
    page = visit(phone=True)
    expect(page.locator(".map")).to_have_attribute("data-shown", SOME)
    page.locator(".map").scroll_into_view_if_needed()
    views = [picture(page)]
    touch(page, "touchStart", {0: (150, 170), 1: (190, 170)}, on=".surface")
    for spread in (30, 60, 90):
        touch(page, "touchMove", {0: (150 - spread, 170), 1: (190 + spread, 170)}, on=".surface")
    touch(page, "touchEnd", {}, on=".surface")
    views.append(picture(page))
    page.locator(".surface").hover()
    page.mouse.wheel(0, -200)
    views.append(picture(page))
    page.mouse.down()
    page.locator(".surface").hover(position={"x": 60, "y": 60})
    page.mouse.up()
    views.append(picture(page))
    page.locator(".surface").press("ArrowLeft")
    views.append(picture(page))
    assert len(set(views)) == 5
    press(page, "Close-up")
    assert picture(page) == views[0]
