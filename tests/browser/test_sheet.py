import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.browser import draw
from knn_core.digits.taught import import_zip
from tests.browser.steps import ANSWER, STORED, button, press, reads, upload
from tests.helpers import FIVE, ONE, SEVEN, ZERO, grey, moved, saved, through

POINT = [through((262, 245), (264, 247))]
LINES = SEVEN + POINT + moved(FIVE, 1, 240) + moved(ONE, 1, 0, 300) + moved(ZERO, 1, 130, 300)
SHEET = {"<b>page.png": saved(grey(LINES, size=(520, 600)))}


def with_sheet(page, files=SHEET):
    page.get_by_text("Read a picture").click()
    upload(page, "upload", files)
    return page.get_by_role("textbox", name="The text")


@pytest.mark.parametrize("phone", [False, True])
def test_a_sheet_is_shown_corrected_saved_and_taught(visit, phone):
    page = visit(phone=phone)
    text = with_sheet(page)
    expect(text).to_have_value("7.5\n10")
    button(page, "Digit 2: 5, sure").click()
    expect(page.locator(ANSWER)).to_contain_text("2nd digit: Read as 5")
    expect(page.locator(".voters .neighbor b").first).to_have_text("5")
    page.locator(".sheet").get_by_role("button", name="6", exact=True).click()
    button(page, "Digit 3: 1, sure").click()
    press(page, "No digit")
    expect(text).to_have_value("7.6\n0")
    with page.expect_download() as download:
        press(page, "Save as a data set")
    expect(page.get_by_text("Saved 3 digits. The reader chose 2 of the labels")).to_be_visible()
    entries = import_zip(download.value.path().read_bytes(), "saved")
    assert sorted(entry[0] for entry in entries) == [*"067"]
    press(page, "Teach all")
    reads(page, "7610")
    assert sorted(page.evaluate(STORED).split("\n")) == sorted(entries)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_corrections_by_keyboard_outlast_a_setting_and_a_reload(visit):
    page = visit()
    text = with_sheet(page)
    button(page, "Digit 1: 7, sure").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("9")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".neighbor")).to_have_count(6)
    expect(text).to_have_value("7.9\n10")
    page.reload()
    expect(with_sheet(page)).to_have_value("7.9\n10")


def test_a_mark_that_was_not_read_shows_its_neighbours_and_can_be_named(visit):
    page = visit()
    scrawl = np.random.default_rng(0).uniform((270, 50), (450, 250), (25, 2))
    picture = grey([*SEVEN, scrawl, *moved(ZERO, 1, 410)], 6, (700, 300))
    text = with_sheet(page, {"scrawl.png": saved(picture)})
    expect(text).to_have_value("7 0")
    press(page, "Next in doubt")
    expect(page.locator(ANSWER)).to_contain_text("This mark was not read")
    expect(button(page, "Digit 2: no digit, unread")).to_be_focused()
    page.keyboard.press("8")
    expect(text).to_have_value("780")
    expect(page.locator(ANSWER)).to_contain_text("Read as 0")  # typing moves on
    press(page, "Teach all")
    reads(page, "780")


def test_an_added_picture_comes_to_the_front_and_outlasts_a_visit_to_another_page(visit):
    page = visit()
    text = with_sheet(page)
    expect(text).to_have_value("7.5\n10")
    upload(page, "upload", {"next.png": saved(grey(FIVE + moved(ZERO, 1, 170), size=(500, 300)))})
    expect(text).to_have_value("50")
    page.get_by_role("link", name="Learn").click()
    page.wait_for_selector(".drawing > svg")
    page.get_by_role("link", name="Draw").click()
    expect(text).to_have_value("50")
    with page.expect_download() as download:
        press(page, "Save as a data set")
    assert download.value.suggested_filename == "next-digits.zip"


def test_the_map_returns_on_request_and_with_the_next_drawing(visit):
    page = visit()
    text = with_sheet(page)
    press(page, "Show the map")
    expect(text).to_be_hidden()
    press(page, "Show the picture")
    expect(text).to_be_visible()
    draw(page, SEVEN)
    expect(text).to_be_hidden()


def test_a_hundred_digits_keep_the_page_short(visit):
    page = visit()
    marks = [s for n in range(120) for s in moved(SEVEN, 0.3, 70 * (n % 12), 90 * (n // 12))]
    text = with_sheet(page, {"many.png": saved(grey(marks, 4, (880, 920)))})
    expect(text).to_have_value("\n".join(["7" * 12] * 10))
    expect(page.locator(".sheet .box")).to_have_count(120)
    assert page.get_by_test_id("stMainBlockContainer").bounding_box()["height"] < 1400
