"""Record the README's animation from the running app: python -m scripts.record_demo"""

import io

import numpy as np
from PIL import Image

from benchmarks.browser import PAD, ROOT, chromium, running
from knn_core.digits.synthetic import write


def main() -> None:
    frames: list[tuple[Image.Image, int]] = []
    rng = np.random.default_rng(4)
    with running(KNN_DIGITS_DATA="builtin") as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 620})
        page.goto(server.url)
        box = page.locator(PAD).bounding_box()
        assert box

        def frame(milliseconds: int) -> None:
            page.wait_for_timeout(min(milliseconds, 700))
            frames.append((Image.open(io.BytesIO(page.screenshot())), milliseconds))

        page.wait_for_timeout(2000)
        for digits in ("3", "42"):
            for place, digit in enumerate(digits):
                centre = (box["x"] + 300 * (place + 0.5) / len(digits), box["y"] + 150)
                for stroke in write(digit, rng):
                    for number, (x, y) in enumerate(stroke * 2 / len(digits) ** 0.5 + centre):
                        page.mouse.move(x, y)
                        if not number:
                            page.mouse.down()
                        if number % 4 == 0:
                            frame(60)
                    page.mouse.up()
                frame(1800)
            page.get_by_role("button", name="Clear").click()
            frame(500)
    # Start on an answer, so that a viewer that does not animate still shows one.
    first = next(number for number, (_, pause) in enumerate(frames) if pause > 1000)
    images, pauses = zip(*frames[first:], *frames[:first], strict=True)
    images[0].save(ROOT / "docs" / "demo.gif", append_images=images[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
