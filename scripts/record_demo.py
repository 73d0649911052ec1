"""Record the README's animation from the running app: python -m scripts.record_demo"""

import io

import numpy as np
from PIL import Image

from benchmarks.browser import PAD, ROOT, chromium, running

_HALF_TURN = np.linspace(-0.7, 0.55, 16) * np.pi
_BOWS = [np.c_[145 + 52 * np.cos(_HALF_TURN), y + 50 * np.sin(_HALF_TURN)] for y in (98, 198)]
_THREE = np.vstack([_BOWS[0], _BOWS[1][2:], [(112, 236)]])
DRAWINGS = [  # a 1 that becomes a 7, and a 3 that becomes an 8
    [np.linspace((195, 55), (150, 250), 13), np.linspace((195, 55), (85, 57), 10)],
    [_THREE, _THREE * (-1, 1) + (278, 0)],
]


def main() -> None:
    frames: list[tuple[Image.Image, int]] = []
    with running(KNN_DIGITS_DATA="builtin") as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 630})
        page.goto(server.url)
        page.wait_for_selector(PAD)
        box = page.locator(PAD).bounding_box()
        assert box

        def frame(milliseconds: int) -> None:
            page.wait_for_timeout(min(milliseconds, 700))
            frames.append((Image.open(io.BytesIO(page.screenshot())), milliseconds))

        page.wait_for_timeout(2000)
        for drawing in DRAWINGS:
            for stroke in drawing:
                for number, (x, y) in enumerate(stroke):
                    page.mouse.move(box["x"] + x, box["y"] + y)
                    if not number:
                        page.mouse.down()
                    if number % 3 == 0:
                        frame(90)
                page.mouse.up()
                frame(1400)
            page.get_by_role("button", name="Clear").click()
            frame(500)
    # Start on an answer, so that a viewer that does not animate still shows one.
    first = next(number for number, (_, pause) in enumerate(frames) if pause > 1000)
    images, pauses = zip(*frames[first:], *frames[:first], strict=True)
    images[0].save(ROOT / "docs" / "demo.gif", append_images=images[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
