import pytest
from playwright.sync_api import expect

from benchmarks.pages import CHART
from knn_ui.lessons import LESSONS

expect.set_options(timeout=20_000)


@pytest.mark.parametrize("phone", [False, True])
def test_clicking_through_every_lesson(visit, phone):
    page = visit("learn", phone=phone)
    expect(page.locator(".st-key-lesson").get_by_text("Cost")).to_be_in_viewport()
    for lesson, parts in LESSONS.items():
        page.locator(".st-key-lesson").get_by_text(lesson).click()
        for part in parts:
            page.locator(".st-key-part").get_by_text(part.title).click()
            expect(page.locator(".st-key-words")).to_contain_text(part.to_try)
            expect(page.locator(f"svg.plane, {CHART}")).to_have_count(1)
            assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(visit("learn?" + page.url.split("?")[1]).get_by_text(part.to_try)).to_be_visible()


def plane_box(page):
    """Found and measured in one step, because each run of the page replaces the plane."""
    measure = "document.querySelector('svg.plane')?.getBoundingClientRect().toJSON()"
    return page.wait_for_function(measure).json_value()


def test_k_and_a_click_change_the_vote(visit):
    page = visit("learn")
    outcome = page.locator(".outcome")
    expect(outcome).to_contain_text("The answer is triangle")
    page.get_by_role("slider").press("ArrowRight")
    expect(outcome).to_contain_text("A tie")
    page.get_by_role("slider").press("ArrowRight")
    expect(outcome).to_contain_text("The answer is square")
    box = plane_box(page)
    page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 0.5 * box["height"])
    expect(outcome).to_contain_text("5 for triangle")


def test_clicking_adds_points(visit):
    page = visit("learn?lesson=Choosing+k")
    page.locator(".st-key-tool").get_by_text("square").click()
    expect(page.get_by_role("radio", name="square")).to_be_checked()
    box = plane_box(page)
    page.mouse.click(box["x"] + box["width"] * 0.525, box["y"] + box["height"] * 0.483)
    expect(page.locator(".outcome")).to_contain_text("The query is a square")
