import csv
import re

import psutil
from playwright.sync_api import expect

from benchmarks.browser import draw, running
from benchmarks.pages import CHART
from tests.browser.steps import press, upload
from tests.helpers import SEVEN


def test_a_deep_link_to_a_cold_server_on_loopback(visit, public):
    with running(KNN_DIGITS_DATA=str(public / "digits.zip")) as server:
        page = visit("evaluate", at=server)
        expect(page.get_by_text("errors of 946")).to_have_count(2)
        expect(page.locator(CHART)).to_be_in_viewport()
        sockets = psutil.Process(server.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_a_link_reproduces_the_view_with_its_pins(visit):
    page = visit("evaluate")
    expect(page.locator(".score")).to_have_count(2)
    page.get_by_role("button", name="Pin these curves").click()
    expect(page.get_by_text("Pinned")).to_be_visible()
    page.get_by_text("distance", exact=True).click()
    expect(page.locator(".score")).to_have_count(4)
    page.locator(".st-key-k").get_by_role("slider").press("ArrowRight")
    expect(page.locator("#selected")).to_contain_text("Shapes, weighted at k = 1:")
    page.locator(".matrix button").first.click()
    expect(page.get_by_text("Click the cell again")).to_be_visible()
    expect(page).to_have_url(re.compile("pin=textbook.*cell="))
    copy = visit("evaluate?" + page.url.split("?")[1])
    for part in (".scores", "#selected", ".matrix [aria-pressed=true]"):
        expect(copy.locator(part)).to_have_text(page.locator(part).text_content())


def test_one_press_of_back_returns_to_the_tuned_view(visit):
    page = visit("evaluate?range=2&range=9&validation=5-fold")
    page.get_by_role("button", name="Pin these curves").click()
    expect(page.get_by_text("Pinned")).to_be_visible()
    page.get_by_text("distance", exact=True).click()
    expect(page.locator(".score")).to_have_count(4)
    page.locator(".st-key-preset").get_by_text("Raw pixels").click()
    expect(page.locator("#selected")).to_contain_text("Raw pixels, weighted")
    scores, selected = (page.locator(part).text_content() for part in (".scores", "#selected"))
    page.get_by_role("link", name="Draw").click()
    expect(page.locator(".invite")).to_be_visible()
    assert page.url.endswith("/")
    page.go_back()
    expect(page.locator(".scores")).to_have_text(scores)
    expect(page.locator("#selected")).to_have_text(selected)


def test_the_matrix_filters_the_gallery_and_agrees_with_the_csv(visit):
    page = visit("evaluate?preset=textbook&k=3")
    cell = page.locator(".matrix button").first
    count, _, truth, _, _, answer = cell.get_attribute("aria-label").split()
    cell.click()
    expect(page.locator(".mistake")).to_have_count(int(count))
    expect(page.locator(".mistake").first.locator(".small img")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("button", name="Predictions CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert sum((row["truth"], row["prediction"]) == (truth, answer) for row in rows) == int(count)
    cell.click()
    expect(page.locator(".mistake")).to_have_count(6)


def test_one_click_uses_the_settings_on_draw(visit):
    page = visit("evaluate?preset=textbook&metric=cosine&k=9")
    page.get_by_role("button", name="Use on the Draw page").click()
    draw(page, SEVEN)
    expect(page.locator(".neighbor")).to_have_count(9)
    expect(page.locator(".answer")).to_contain_text("Raw pixels, cosine")


def test_a_reload_keeps_the_k_on_screen_after_the_range_has_narrowed_and_widened(visit):
    page = visit("evaluate?k=20&range=1&range=20")
    expect(page.locator("#selected")).to_contain_text("k = 20:")
    end = page.locator(".st-key-range").get_by_role("slider").last
    end.press("ArrowLeft")
    expect(page.locator("#selected")).not_to_contain_text("k = 20:")
    end.press("ArrowRight")
    expect(page).to_have_url(re.compile("range=20"))
    shown = page.locator("#selected").text_content()
    page.reload()
    expect(page.locator("#selected")).to_have_text(shown)


def test_the_headers_link_leads_back_to_the_last_view(visit):
    page = visit("evaluate?preset=textbook&metric=cosine&k=9&range=1&range=12")
    expect(page.locator("#selected")).to_contain_text("cosine")
    shown = page.locator("#selected").text_content()
    page.get_by_role("link", name="Draw").click()
    draw(page, SEVEN)
    page.get_by_role("link", name="Evaluate").click()
    expect(page.locator("#selected")).to_have_text(shown)
    expect(page).to_have_url(re.compile("range=12"))


def test_a_held_arrow_key_on_the_range(visit):
    page = visit("evaluate")
    expect(page.locator(CHART)).to_be_visible()
    page.locator(".st-key-range").get_by_role("slider").last.focus()
    for pause in [30, 30, 250] * 8:  # the longer ones let a run start, to be cut short
        page.keyboard.down("ArrowLeft")
        page.wait_for_timeout(pause)
    page.keyboard.up("ArrowLeft")
    expect(page.locator(".score").first).to_contain_text("at k = 1")
    expect(page.locator(CHART).get_by_text("Test", exact=True)).to_have_count(3)  # one k: two dots
    expect(page.locator(CHART).get_by_text("Raw pixels")).to_be_visible()
    expect(page.get_by_text("MISS", exact=False).filter(has_text="Cached")).to_have_count(0)


def test_the_gallery_returns_to_its_first_page_when_k_changes(visit):
    page = visit("evaluate?preset=textbook&k=1")
    current = page.locator(".stPagination [aria-current=page]")
    page.locator(".stPagination").get_by_text("2", exact=True).click()
    expect(current).to_have_text("2")
    page.locator(".st-key-k").get_by_role("slider").press("ArrowRight")
    expect(page.locator("#selected")).to_contain_text("k = 2:")
    expect(current).to_have_text("1")


def test_on_a_phone_a_change_shows_beside_its_control(visit):
    page = visit("evaluate", phone=True)
    expect(page.locator(CHART)).to_be_attached()
    page.get_by_text("distance", exact=True).click()
    expect(page.locator(".st-key-brief").get_by_text("Shapes, weighted")).to_be_in_viewport()


def test_a_link_reproduces_a_tables_view_and_the_report_has_it(visit):
    page = visit("evaluate?data=Penguins&label=island&scale=none")
    page.get_by_role("button", name="Choose features").click()
    page.locator("[data-tag]").filter(has_text="year").get_by_role("button").click()
    expect(page.get_by_text("year (not chosen)")).to_be_visible()
    expect(page.locator(CHART)).to_have_count(2)
    expect(page).to_have_url(re.compile("feature=body_mass_g"))
    title = page.locator("#selected").text_content()
    page.reload()
    expect(page.locator("#selected")).to_have_text(title)
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    assert f"<h2>{title}</h2>" in download.value.path().read_text("utf-8")


def test_a_pins_whole_name_shows_and_draw_is_told_that_the_data_stays(visit):
    page = visit("evaluate?pin=textbook,+mahalanobis,+weighted,+balanced&range=1&range=2")
    name = page.locator(".st-key-pins").get_by_text("Raw pixels, mahalanobis, weighted, balanced")
    assert name.evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(page.get_by_text("the data stays here")).to_be_visible()


def test_a_refused_table_can_be_removed(visit):
    page = visit("evaluate?data=Your+own")
    expect(page.get_by_test_id("stFileUploader")).to_be_visible()
    upload(page, "own_zip", {"prices.csv": b"area,price\n1.5,2.5\n3.5,4.5\n5.5,6.5\n"})
    expect(page.locator(".problem")).to_contain_text("none is the label")
    press(page, "Remove it")
    expect(page.locator(".problem")).to_have_count(0)
    upload(page, "own_zip", {"sizes.csv": b"area,kind\n" + b"1.5,a\n3.5,b\n" * 9})
    expect(page.get_by_text("Predicting kind from area")).to_be_visible()
