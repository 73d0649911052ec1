import pytest
from playwright.sync_api import expect

from benchmarks.browser import PAD, draw, running
from tests.browser.link import Link
from tests.browser.steps import (
    ANSWER,
    button,
    clear,
    has_ink,
    open_teaching,
    press,
    reads,
    teach,
    touch,
    upload,
)
from tests.helpers import FIVE, FOUR, ONE, SEVEN, ZERO, grey, moved, saved, through

LEFT_ONE, RIGHT_SEVEN = moved(ONE, 0.5, -20, 60), moved(SEVEN, 0.5, 100, 60)
# Streamlit sends a batch of changes when a timer fires, which takes a while on a busy machine.
BUSY_BROWSER = """() => {
  const prompt = window.setTimeout;
  window.setTimeout = (action, delay) => prompt(action, delay === 0 ? 500 : delay);
}"""


@pytest.fixture
def link(server):
    link = Link(server)
    yield link
    link.close()


def test_a_new_session_has_the_examples_the_drawing_and_the_settings(visit, link):
    page = visit("?draw_k=7", at=link)
    draw(page, ZERO)
    reads(page, "0")
    open_teaching(page)
    teach(page, "7")
    page.reload()
    reads(page, "7")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".neighbor")).to_have_count(8)
    with running() as restarted:
        link.cut()
        link.server = restarted
        link.mend()
        draw(page, [through((20, 60), (18, 240))])
        reads(page, "17")
        expect(page.locator(".neighbor")).to_have_count(8)
        press(page, "Undo")
        reads(page, "7")
        open_teaching(page)
        with page.expect_download():
            press(page, "Export as a zip")
        clear(page)


def test_evaluate_answers_after_a_restart(visit, link):
    page = visit("evaluate", at=link)
    expect(page.locator(".matrix")).to_be_visible()  # so the page has fetched its scripts
    with running() as restarted:
        link.cut()
        link.server = restarted
        link.mend()
        for state in ("running", "notRunning"):
            expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", state)
        page.locator(".st-key-preset").get_by_text("Raw pixels").click()
        expect(page.locator("#selected")).to_contain_text("Raw pixels")


def test_a_stroke_drawn_during_a_cut_is_read_on_reconnecting(visit, link):
    page = visit(at=link)
    draw(page, LEFT_ONE)
    reads(page, "1")
    link.cut()
    draw(page, RIGHT_SEVEN)
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    link.mend()
    reads(page, "17")
    expect(page.get_by_text("Waiting for the server")).to_be_hidden()


def test_on_a_slow_link_clearing_does_not_cut_off_the_next_stroke(visit, link):
    page = visit(at=link)
    draw(page, ONE)
    reads(page, "1")
    link.round_trip, box = 0.6, page.locator(PAD).bounding_box()
    press(page, "Clear")
    for number, (x, y) in enumerate(ZERO[0]):
        page.mouse.move(box["x"] + x, box["y"] + y)
        if not number:
            page.mouse.down()
        page.wait_for_timeout(50)
    page.mouse.up()
    reads(page, "0")
    has_ink(page, near=(150, 60))
    has_ink(page, False, near=(150, 150))


@pytest.mark.parametrize("thumb", [(-25, 280), (20, 285)], ids=["beside the pad", "on it"])
def test_a_resting_thumb(visit, thumb):
    page = visit(phone=True)
    expect(page.locator(".invite")).to_be_visible()
    page.wait_for_selector(PAD)
    touch(page, "touchStart", {0: thumb})
    for stroke in FOUR:
        for number, point in enumerate(stroke):
            touch(page, "touchMove" if number else "touchStart", {0: thumb, 1: point})
        touch(page, "touchEnd", {1: stroke[-1]})
    reads(page, "4")
    has_ink(page, near=(186, 240))


def test_undo_after_an_upload_and_a_stroke_brings_back_the_first_drawing(visit):
    page = visit()
    draw(page, SEVEN)
    reads(page, "7")
    page.get_by_text("Read a picture").click()
    upload(page, "upload", {"five.png": saved(grey(FIVE))})
    reads(page, "5")
    has_ink(page, False)
    draw(page, ONE)
    reads(page, "1")
    press(page, "Undo")
    reads(page, "7")
    has_ink(page, near=(100, 60))


def test_ink_beyond_the_edge_is_not_read(visit):
    page = visit()
    draw(page, [through((150, 20), (150, 340), (420, 340), (420, 100))])
    reads(page, "1")
    expect(page.locator("[data-sure=true]")).to_be_visible()


def test_two_quick_undos_take_two_strokes(visit):
    page = visit()
    draw(page, [*LEFT_ONE, *RIGHT_SEVEN, *moved(ONE, 0.5, 200, 60)])
    reads(page, "171")
    button(page, "Undo").dblclick()
    reads(page, "1")
    has_ink(page, False, near=(180, 90))


def test_the_pad_takes_no_stroke_before_it_can_keep_it(visit):
    page, held = visit("learn"), []
    page.get_by_role("link", name="Draw").wait_for()
    page.route("**/media/*", lambda route: held.append(route))
    page.get_by_role("link", name="Draw").click()
    page.locator(PAD).wait_for(state="attached")
    expect(page.locator(PAD)).to_be_hidden()
    page.unroute_all()  # lets the held scripts through
    draw(page, SEVEN)
    reads(page, "7")
    assert held


def test_a_setting_counts_when_it_changes_in_the_same_moment_as_the_drawing(visit):
    page = visit()
    draw(page, SEVEN)
    reads(page, "7")
    page.evaluate(BUSY_BROWSER)
    press(page, "Try an example")
    page.get_by_text("Raw pixels", exact=True).click()
    expect(page.locator(ANSWER)).to_contain_text("A synthetic example · Raw pixels")


def test_learn_catches_up_after_a_restart(visit, link):
    page = visit("learn", at=link)
    expect(page.locator(".outcome")).to_contain_text("The answer is triangle")
    with running() as restarted:
        link.cut()
        page.get_by_role("slider").press("ArrowRight")
        expect(page.get_by_text("Waiting for the server")).to_be_visible()
        link.server = restarted
        link.mend()
        expect(page.locator(".outcome")).to_contain_text("A tie")
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator(".outcome")).to_contain_text("The answer is square")
