import re
import zipfile

import numpy as np
from playwright.sync_api import expect

from benchmarks.browser import draw
from knn_core.digits.synthetic import write
from tests.browser.steps import button, press
from tests.helpers import SEVEN

PAGE = "evaluate?data=My+handwriting"
STORED = "localStorage['knn-digits.handwriting.v1']"


def write_digits(page, labels, touch=False):
    for label in labels:
        expect(page.locator(".prompt")).to_have_text(f"Write the digit {label}")
        strokes = write(label, np.random.default_rng(1))
        scale = 110 / np.abs(np.concatenate(strokes)).max()
        draw(page, [stroke[::2] * scale + 150 for stroke in strokes], touch, ".sketch")
        press(page, "Next")


def test_a_round_outlasts_a_reload_and_is_scored_mended_and_exported(visit):
    page = visit(PAGE)
    expect(button(page, "Next")).to_be_disabled()
    write_digits(page, "01234")
    page.reload()
    write_digits(page, "56789")
    expect(page.locator(".score").first).to_contain_text(re.compile("of 10.*On the built-in set"))

    press(page, "Write this 3 again")
    draw(page, SEVEN, on=".sketch")
    press(page, "Next")
    expect(page.locator(".matrix").get_by_label("1 of 3 read as 7")).to_be_visible()
    expect(page.locator(".mistake").filter(has_text="your digit #4")).to_contain_text("read as 7")
    assert page.evaluate(STORED).splitlines()[3].startswith("3:[[[80,60],")

    page.get_by_placeholder("Your name").fill("Row 2")
    with page.expect_download() as download:
        press(page, "Export")
    assert download.value.suggested_filename == "Row 2.zip"
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 10

    press(page, "Delete all")
    expect(page.locator(".score")).to_have_count(0)
    page.reload()
    press(page, "Undo deleting")
    expect(page.locator(".score")).to_have_count(2)
    page.get_by_role("link", name="Learn").click()
    expect(page.locator(".score")).to_have_count(0)
    page.go_back()
    expect(page.locator(".score")).to_have_count(2)


def test_on_a_phone_the_prompt_pad_and_button_are_on_one_screen(visit):
    page = visit(PAGE, phone=True)
    for part in (".prompt", ".sketch", ".handwriting .main"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.evaluate(f"{STORED} = 'a line from another version'")
    write_digits(page, "01", touch=True)
    assert [line[0] for line in page.evaluate(STORED).splitlines()] == ["a", "0", "1"]
