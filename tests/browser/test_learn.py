import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from knn_ui.lessons.course import PARTS
from tests.browser.steps import button, press, touch


def shows(page, words):
    expect(page.locator(".outcome")).to_contain_text(words)


def at(page, across, up):
    box = page.locator(".area").bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


@pytest.mark.parametrize("phone", [False, True])
def test_next_leads_through_every_part_with_its_picture_and_main_control_on_screen(visit, phone):
    page = visit("learn", phone=phone)
    for number, part in enumerate(PARTS.values()):
        if number:
            press(page, "Next")
        expect(page.locator(".course")).to_contain_text(part.to_try)
        expect(page.locator(".course")).to_have_attribute("data-state", "shown")
        for area in (".plane", ".main-control"):
            expect(page.locator(area)).to_be_in_viewport(ratio=0.99)
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(button(page, "Next")).to_be_disabled()


def test_a_prediction_comes_before_the_result(visit):
    page = visit("learn")
    shows(page, "The answer is triangle")
    press(page, "Triangle")
    expect(page.locator(".question-box")).to_contain_text("You said “Triangle”")
    shows(page, "The answer is square")
    press(page, "Start over")
    expect(button(page, "Square")).to_be_visible()


def test_the_words_do_not_give_the_prediction_away(visit):
    page = visit("learn?part=Regions")
    shows(page, "The query is")
    expect(page.locator(".words")).not_to_contain_text("smooths")
    press(page, "Smoother")
    expect(page.locator(".words")).to_contain_text("smooths")


def test_the_slider_and_the_query_act_while_they_are_held(visit):
    page = visit("learn")
    shows(page, "2 for triangle")
    box = page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + 0.41 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    shows(page, "3 for square, 2 for triangle")
    page.mouse.up()
    page.mouse.move(*at(page, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*at(page, 0.85, 0.5), steps=5)
    shows(page, "5 for triangle")
    page.mouse.up()
    for _ in range(12):
        page.keyboard.press("Shift+ArrowLeft")
    shows(page, "5 for square")


def test_a_finger_drags_the_query_and_not_the_page(visit):
    page = visit("learn?part=Triangle+or+square?&k=5", phone=True)
    shows(page, "3 for square")
    touch(page, "touchStart", {0: (171, 128)}, on=".area")
    for step in range(1, 7):
        touch(page, "touchMove", {0: (171 + 20 * step, 128 - 3 * step)}, on=".area")
    shows(page, "5 for triangle")
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollTop") == 0


def test_own_points_are_added_dragged_undone_and_linked(visit):
    page = visit("learn?lesson=Choosing+k")
    shows(page, "The query is a triangle")
    press(page, "square")
    for place in ((0.2, 0.2), (0.8, 0.9)):
        page.mouse.click(*at(page, *place))
    page.mouse.move(*at(page, 0.2, 0.2))
    page.mouse.down()
    page.mouse.move(*at(page, 0.52, 0.52), steps=4)
    page.mouse.up()
    shows(page, "The query is a square")
    press(page, "Undo")
    expect(page).to_have_url(re.compile(r"points=0\.5\d*_0\.5\d*_2$"))
    shows(visit("learn?" + page.url.split("?")[1]), "The query is a square")
    press(page, "Remove all")
    shows(page, "The query is a triangle")
    press(page, "Undo")
    shows(page, "The query is a square")


def test_back_returns_to_the_part_just_left_and_settings_survive(visit):
    page = visit("learn")
    page.get_by_role("slider").press("ArrowRight")
    press(page, "Next")
    shows(page, "pixels differ")
    page.get_by_label("Compare with a").press("ArrowRight")
    press(page, "Next")
    shows(page, "is read as 3")
    page.go_back()
    expect(page.get_by_label("Compare with a")).to_have_value("1")
    shows(page, "pixels differ")
    press(page, "Previous")
    shows(page, "A tie")
    page.reload()
    shows(page, "A tie")
    page.get_by_role("link", name="Draw").click()
    expect(page.locator(".invite")).to_be_visible()
    page.go_back()
    shows(page, "A tie")
    page.get_by_role("slider").press("ArrowRight")
    shows(page, "The answer is square")


def test_a_figure_is_saved_on_white_with_its_legend(visit):
    page = visit("learn?part=Noise+dimensions", dark=True)
    shows(page, "noise features")
    with page.expect_download() as download:
        press(page, "Save the figure")
    assert download.value.suggested_filename == "Noise dimensions.png"
    pixels = np.asarray(Image.open(download.value.path()).convert("RGB"))
    assert pixels[0, 0].tolist() == [255] * 3
    for part in (pixels[:-1240], pixels[-1240:]):  # the legend, and the figure
        assert (part == (249, 115, 22)).all(axis=2).any() and (part < 40).all(axis=2).any()
