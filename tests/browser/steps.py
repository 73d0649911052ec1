"""What the Draw page's tests do and look for."""

from playwright.sync_api import expect

from benchmarks.browser import PAD

expect.set_options(timeout=20_000)

ANSWER = "[role=status][data-prediction]"
STORED = "localStorage.getItem('knn-digits.taught.v1')"
HAS_INK = """([pad, x, y, side, wanted]) =>
  pad.getContext('2d').getImageData(x, y, side, side).data.some(Boolean) === wanted"""


def reads(page, digits):
    expect(page.locator(ANSWER)).to_have_attribute("data-prediction", digits)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def has_ink(page, wanted=True, near=None):
    """On the canvas itself: anywhere, or near one point."""
    area = (near[0] - 3, near[1] - 3, 6) if near else (0, 0, 300)
    pad = page.locator("canvas.lower-canvas.dc-canvas").element_handle()
    page.wait_for_function(HAS_INK, arg=[pad, *area, wanted])


def clear(page):
    press(page, "Clear")
    expect(page.get_by_text("Draw a digit", exact=True)).to_be_visible()
    has_ink(page, False)


def open_teaching(page):
    page.get_by_text("Wrong? Teach it").click()


def teach(page, label):
    page.locator(".question").get_by_role("button", name=label).click()
    reads(page, label)


def upload(page, panel, files):
    page.locator(f".st-key-{panel} input[type=file]").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )


def touch(page, kind, fingers, on=PAD):
    """`fingers` maps each finger's number to its place in the element."""
    box = page.locator(on).bounding_box()
    points = [{"id": n, "x": box["x"] + x, "y": box["y"] + y} for n, (x, y) in fingers.items()]
    if not hasattr(page, "touch_session"):
        page.touch_session = page.context.new_cdp_session(page)
    page.touch_session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
