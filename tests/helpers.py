"""Synthetic digits and files for the tests."""

import hashlib
import io
import threading
import time
import zipfile
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import ncompress
import numpy as np
from PIL import Image

from benchmarks.handwriting import with_signs
from knn_core.data import download
from knn_core.data.bitmap_text import format_bitmap
from knn_core.data.digit_set import Digits, numbered
from knn_core.digits.synthetic import write
from knn_core.ink.bitmap import to_bitmap
from knn_core.ink.strokes import draw, pad_ink


def through(*corners):
    return np.concatenate([np.linspace(a, b, 6) for a, b in pairwise(corners)])


# Drawn for a 300 px pad, and not taken from the shapes that the references come from.
_turn = np.linspace(0, 2 * np.pi, 30)
ZERO = [np.c_[150 + 55 * np.sin(_turn), 150 - 90 * np.cos(_turn)]]
ONE = [through((152, 50), (148, 250))]
FOUR = [through((110, 50), (85, 165), (165, 165)), through((188, 55), (185, 255))]  # in two parts
FIVE = [
    through((105, 70), (98, 140), (160, 132), (195, 175), (175, 235), (120, 250), (85, 228)),
    through((130, 58), (210, 52)),  # a detached bar
]
SEVEN = [through((80, 60), (220, 60), (130, 250))]
THREE = [through((90, 60), (190, 55), (195, 110), (135, 145), (205, 185), (185, 245), (85, 240))]
SHAPES = {"0": ZERO, "1": ONE, "4": FOUR, "5": FIVE, "7": SEVEN}
STAR = [through((150, 40), (215, 250), (40, 115), (260, 115), (85, 250), (150, 40))]


def moved(strokes, scale=1, x=0, y=0):
    return [stroke * scale + (x, y) for stroke in strokes]


def written(text, seed=0):
    """Strokes for a number, with its signs and gaps."""
    digits = [(SHAPES | {"3": THREE})[letter] for letter in text if letter.isdigit()]
    return moved(with_signs(digits, text, np.random.default_rng(seed)), 1, 30, 30)


def grey(strokes, pen=10, size=(300, 300)):
    return Image.fromarray(np.where(draw(strokes, pen, size), 30, 245).astype(np.uint8))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


@cache
def sample(count, start=0):
    """Synthetic digits in order of label, with each label equally often. `start` seeds them."""
    rng = np.random.default_rng([count, start])
    labels = np.array([str(10 * n // count) for n in range(count)])
    bitmaps = [to_bitmap(pad_ink(write(label, rng))) for label in labels]
    return Digits(np.array(bitmaps), labels, numbered("sample", count))


def text_files(digits, pattern="{label}_{n}.txt"):
    return {
        pattern.format(label=label, n=n): format_bitmap(bitmap).encode()
        for n, (label, bitmap) in enumerate(zip(digits.labels, digits.bitmaps, strict=True))
    }


def two_folders():
    train = text_files(sample(40), "trainingDigits/{label}_{n}.txt")
    return train | text_files(sample(20, 1), "testDigits/{label}_{n}.txt")


def uci_files():
    """UCI's layout, holding 100, 50, 20 and 10 synthetic digits."""
    files = {}
    for start, (part, count) in enumerate({"tra": 100, "cv": 50, "wdep": 20, "windep": 10}.items()):
        digits = sample(count, start)
        body = "".join(map("{} {}\n".format, map(format_bitmap, digits.bitmaps), digits.labels))
        header = f"ntot = {count}\n" + "header\n" * 20
        files[f"optdigits-orig.{part}.Z"] = ncompress.compress((header + body).encode())
    return files


def labels_of(answers):
    return "".join(answer.label for answer in answers)


class Mirror(ThreadingHTTPServer):
    """Serves a small archive in UCI's layout, and tells the downloader to expect that one."""

    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.body, self.fault, self.requests = zipped(uci_files()), None, 0
        self.url = f"http://127.0.0.1:{self.server_port}/optdigits.zip"
        self.gate = threading.Event()
        self.gate.set()
        monkeypatch.setattr(download, "SHA256", hashlib.sha256(self.body).hexdigest())
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *details):
        self.gate.set()
        self.fault = None
        self.shutdown()
        super().__exit__(*details)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        server.gate.wait(30)
        body = {"corrupt": server.body[::-1], "endless": bytes(2_000_000)}.get(
            server.fault, server.body
        )
        self.send_response(404 if server.fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body) + 50_000 * (server.fault == "cut")))
        self.end_headers()
        try:
            while server.fault == "trickle":
                self.wfile.write(b"x")
                time.sleep(0.01)
            self.wfile.write(body)
        except ConnectionError:  # the downloader hung up, as it should on an endless body
            pass

    def log_message(self, *details):
        pass
