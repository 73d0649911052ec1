"""The peak memory of `knn-digits classify`, on the largest picture that each format may have."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from benchmarks.common import heading, line
from knn_core import limits

KINDS: list[tuple[str, str, dict[str, Any]]] = [
    ("JPEG", "RGB", {}),
    ("JPEG", "RGB", {"progressive": True, "subsampling": 0}),
    ("PNG", "RGBA", {"compress_level": 1}),
    ("TIFF", "I;16", {"compression": "tiff_lzw"}),
    ("WEBP", "RGBA", {"method": 0}),
    ("AVIF", "RGB", {"speed": 10}),
    ("HEIF", "RGB", {"enc_params": {"preset": "ultrafast"}}),
]
# Linux's own record, since a child's rusage starts from its parent's.
MEASURED = """
import re, sys
from knn_ui.cli import main
main(["classify", "--data=builtin", sys.argv[1]], standalone_mode=False)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def seven(pixels: int, mode: str) -> Image.Image:
    side = int(pixels**0.5)
    image = Image.new("L", (side, side), "white")
    corners = [(side * x, side * y) for x, y in ((0.3, 0.2), (0.7, 0.2), (0.45, 0.8))]
    ImageDraw.Draw(image).line(corners, "black", side // 40)
    return image.convert(mode)


def main() -> None:
    heading("Picture", "Megapixels", "Peak memory")
    with tempfile.TemporaryDirectory() as folder:
        for kind, mode, options in KINDS:
            is_plain_jpeg = kind == "JPEG" and not options
            pixels = limits.PIXELS_BY_FORMAT.get(kind, limits.PIXELS)
            pixels = limits.JPEG_PIXELS if is_plain_jpeg else pixels
            seven(pixels, mode).save(path := Path(folder) / "picture", kind, **options)
            output = subprocess.check_output([sys.executable, "-c", MEASURED, path], text=True)
            name = f"{kind}, {mode}" + ", progressive" * ("progressive" in options)
            line(name, pixels // 10**6, f"{int(output.split()[-1]) / 1000:.0f} MB")


if __name__ == "__main__":
    main()
