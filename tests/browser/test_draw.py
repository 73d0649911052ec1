import pytest
from playwright.sync_api import expect

from benchmarks.browser import PAD, draw
from knn_core.data.bitmap_text import parse_bitmap
from tests.helpers import FIVE, ONE, SEVEN, ZERO, grey, moved, saved

expect.set_options(timeout=20_000)


def reads(page, digits):
    expect(page.locator("[role=status][data-prediction]")).to_have_attribute(
        "data-prediction", digits
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def clear(page):
    press(page, "Clear")
    expect(page.get_by_text("Draw a digit", exact=True)).to_be_visible()
    page.wait_for_function(
        "pad => !pad.getContext('2d').getImageData(0, 0, 300, 300).data.some(Boolean)",
        arg=page.locator("canvas.lower-canvas.dc-canvas").element_handle(),
    )


def test_drawing_undoing_and_clearing_by_mouse(visit):
    page = visit()
    draw(page, moved(SEVEN, 0.5, 0, 60))
    reads(page, "7")
    expect(page.locator(".neighbor img")).to_have_count(5)
    draw(page, moved(ZERO, 0.5, 140, 60))
    reads(page, "70")
    press(page, "Undo")
    reads(page, "7")
    clear(page)
    press(page, "Undo")
    reads(page, "7")
    clear(page)
    draw(page, FIVE)
    reads(page, "5")


@pytest.mark.parametrize("dark", [False, True])
def test_touch_on_a_phone_even_in_the_toolbars_corner(visit, dark):
    page = visit(phone=True, dark=dark)
    draw(page, SEVEN, touch=True)
    reads(page, "7")
    draw(page, [[(285, 8)]], touch=True)
    draw(page, [[(30, 60), (29, 150), (28, 250)]], touch=True)
    reads(page, "17")
    expect(page.locator(".answer")).to_be_in_viewport()
    box = page.locator(PAD).bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 375


def test_a_stroke_is_sent_without_the_canvass_delay(visit):
    page = visit()
    page.wait_for_selector(".dc-toolbar", state="hidden")
    page.wait_for_selector(PAD)
    # With the canvas's 200 ms timer disabled, only our script can send the stroke.
    page.evaluate(
        "() => { const t = setTimeout; setTimeout = (f, ms, ...a) => ms != 200 && t(f, ms, ...a) }"
    )
    draw(page, SEVEN)
    reads(page, "7")


def test_the_drawing_and_settings_survive_another_page(visit):
    page = visit()
    draw(page, moved(SEVEN, 0.5, 0, 60))
    reads(page, "7")
    page.get_by_text("Settings").click()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".neighbor")).to_have_count(6)
    page.get_by_role("link", name="Learn").click()
    page.wait_for_selector("svg.plane")
    page.get_by_role("link", name="Draw").click()
    reads(page, "7")
    expect(page.locator(".neighbor")).to_have_count(6)
    draw(page, moved(ONE, 0.5, 140, 60))
    reads(page, "71")
    clear(page)


def test_the_example_and_its_bitmap(visit):
    page = visit()
    press(page, "Try an example")
    expect(page.get_by_text("A synthetic example")).to_be_visible()
    page.get_by_text("Why this answer?").click()
    expect(page.get_by_text("Normalised")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download the bitmap")
    assert parse_bitmap(download.value.path().read_bytes(), "download").any()


def test_teaching_is_kept_private_and_portable(visit):
    page, stranger = visit(), visit()
    draw(page, ZERO)
    reads(page, "0")
    page.get_by_text("Wrong? Teach it").click()
    press(page, "7")
    reads(page, "7")
    page.wait_for_function("localStorage.getItem('knn-digits.taught.v1')?.startsWith('7:')")
    page.reload()
    draw(page, moved(ZERO, 0.7, 30, 10))
    reads(page, "7")
    draw(stranger, ZERO)
    reads(stranger, "0")

    page.get_by_text("Wrong? Teach it").click()
    with page.expect_download() as download:
        press(page, "Export as a zip")
    stranger.get_by_text("Wrong? Teach it").click()
    stranger.locator(".st-key-teach input[type=file]").set_input_files(download.value.path())
    reads(stranger, "7")
    press(page, "Remove this 7")
    reads(page, "0")
    page.wait_for_function("localStorage.getItem('knn-digits.taught.v1') === ''")


def test_two_tabs_do_not_overwrite_each_others_examples(visit):
    first = visit()
    second = first.context.new_page()
    second.goto(first.url)
    for page, strokes, label in ((first, ZERO, "3"), (second, ONE, "8")):
        draw(page, strokes)
        page.get_by_text("Wrong? Teach it").click()
        press(page, label)
        reads(page, label)
    for page in (first, second):
        expect(page.get_by_text("2 taught")).to_be_visible()


def test_uploads_with_one_bad_file(visit):
    page = visit()
    page.get_by_text("Read a picture").click()
    files = {"<i>*bad*.png": b"no", "five.heic": saved(grey(FIVE), "HEIF")}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )
    reads(page, "5")
    expect(page.locator(".problem")).to_contain_text("<i>*bad*.png: neither")
    draw(page, SEVEN)
    reads(page, "7")
