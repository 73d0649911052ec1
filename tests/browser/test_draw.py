import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PAD, draw
from knn_core.data.bitmap_text import parse_bitmap
from tests.browser.steps import ANSWER, clear, has_ink, press, reads, upload
from tests.helpers import FIVE, ONE, SEVEN, STAR, ZERO, grey, moved, saved


def test_drawing_undoing_and_clearing_by_mouse(visit):
    page = visit()
    draw(page, moved(SEVEN, 0.5, 0, 60))
    reads(page, "7")
    expect(page.locator(".neighbor img")).to_have_count(5)
    draw(page, moved(ZERO, 0.5, 140, 60))
    reads(page, "70")
    page.locator(".digits button").first.click()
    expect(page.locator(".neighbor b").first).to_have_text("7")
    press(page, "Undo")
    reads(page, "7")
    has_ink(page, False, near=(215, 90))
    clear(page)
    press(page, "Undo")
    reads(page, "7")
    has_ink(page, near=(75, 90))
    clear(page)
    draw(page, FIVE)
    reads(page, "5")


def test_the_first_screen_of_a_laptop(visit):
    page = visit()
    page.set_viewport_size({"width": 1280, "height": 720})
    draw(page, SEVEN)
    for part in (PAD, ANSWER, ".votes", ".neighbor >> nth=4", ".map", ".st-key-draw_k"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.touches
def test_touch_on_a_phone_even_in_the_toolbars_corner(visit, dark):
    page = visit(phone=True, dark=dark)
    draw(page, SEVEN, touch=True)
    reads(page, "7")
    draw(page, [[(285, 8)]], touch=True)
    draw(page, [[(30, 60), (29, 150), (28, 250)]], touch=True)
    reads(page, "17")
    for part in (PAD, ANSWER):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".map").bounding_box()["y"] < 700


def test_the_answer_follows_the_pen_without_scolding_or_moving_the_page(visit):
    page = visit()
    expect(page.locator(".invite")).to_be_visible()
    below, box = page.locator(".st-key-teach").bounding_box(), page.locator(PAD).bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + 150, box["y"] + 250, steps=5)
    reads(page, "1")
    for x, y in STAR[0]:
        page.mouse.move(box["x"] + x, box["y"] + y)
    expect(page.get_by_text("So far")).to_be_visible()
    page.wait_for_timeout(1500)
    expect(page.get_by_text("does not look like a digit")).to_have_count(0)
    page.mouse.up()
    expect(page.get_by_text("does not look like a digit")).to_be_visible()
    assert page.locator(".st-key-teach").bounding_box() == below


def test_the_drawing_and_settings_survive_another_page_back_and_a_reload(visit):
    page = visit()
    draw(page, moved(SEVEN, 0.5, 0, 60))
    reads(page, "7")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".neighbor")).to_have_count(6)
    for come_back in (page.get_by_role("link", name="Draw").click, page.go_back):
        page.get_by_role("link", name="Learn").click()
        page.wait_for_selector(".drawing > svg")
        come_back()
        expect(page.locator(".neighbor")).to_have_count(6)
        expect(page).to_have_url(re.compile("k=6"))
    page.reload()
    reads(page, "7")
    has_ink(page, near=(75, 90))
    draw(page, moved(ONE, 0.5, 140, 60))
    reads(page, "71")
    expect(page.locator(".neighbor")).to_have_count(6)


def test_a_link_carries_the_drawing_and_the_settings(visit):
    page = visit()
    draw(page, ZERO)
    page.get_by_text("Raw pixels", exact=True).click()
    expect(page.locator(ANSWER)).to_contain_text("Raw pixels")
    press(page, "Share")
    link = page.get_by_label("Link to this drawing").input_value()
    assert "preset=textbook" in link
    friend = visit(link.split("/", 3)[3])
    expect(friend.locator(".voters")).to_have_text(page.locator(".voters").text_content())
    clear(friend)
    friend.reload()
    expect(friend.locator(".invite")).to_contain_text("Raw pixels")
    expect(visit("#drawing=<b>-zz").locator(".invite")).to_be_visible()


def test_the_example_and_its_bitmap(visit):
    page = visit()
    press(page, "Try an example")
    expect(page.get_by_text("A synthetic example")).to_be_visible()
    has_ink(page)
    page.get_by_text("Why this answer?").click()
    expect(page.get_by_text("Normalised")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("Download the bitmap").click()
    assert parse_bitmap(download.value.path().read_bytes(), "download").any()


def test_uploads_with_one_bad_file(visit):
    page = visit()
    page.get_by_text("Read a picture").click()
    upload(page, "upload", {"<i>*bad*.png": b"no", "five.heic": saved(grey(FIVE), "HEIF")})
    reads(page, "5")
    expect(page.locator(".problem")).to_contain_text("<i>*bad*.png: neither")
    draw(page, SEVEN)
    reads(page, "7")
