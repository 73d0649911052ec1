"""Mangled input gives a result or our own error."""

import struct

import numpy as np
import pytest
from PIL import Image

from knn_core import InputError
from knn_core.data.sources import open_zip
from knn_core.digits.taught import import_zip
from tests.helpers import SEVEN, grey, sample, saved, text_files, uci_files, zipped


def mangled(data, count=40):
    rng = np.random.default_rng(len(data))
    for turn in range(count):
        copy = np.frombuffer(data, np.uint8).copy()
        reach = len(copy) if turn % 2 else min(len(copy), 120)
        copy[rng.integers(0, reach, 3)] = rng.integers(0, 256, 3)
        yield bytes(copy[: rng.integers(len(copy))] if turn % 5 == 0 else copy)


def outcomes(read, inputs):
    for data in inputs:
        try:
            yield bool(read(data, "x"))
        except InputError as error:
            yield bool(str(error))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "kind", ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF", "text"]
)
def test_mangled_files(reader, kind):
    (text,) = text_files(sample(1)).values()
    data = text if kind == "text" else saved(grey(SEVEN).resize((48, 48)), kind)
    assert all(outcomes(reader.read_file, mangled(data)))


@pytest.mark.parametrize("read", [open_zip, import_zip])
def test_mangled_archives(read):
    assert all(outcomes(read, mangled(zipped(text_files(sample(10))), 200)))


def test_mangled_members():
    idx = {
        "t10k-images-idx3-ubyte": struct.pack(">4I", 2051, 10, 32, 32) + bytes(sample(10).rows),
        "t10k-labels-idx1-ubyte": struct.pack(">2I", 2049, 10) + bytes(range(10)),
    }
    for files in (uci_files(), idx):
        for name, data in files.items():
            assert all(
                outcomes(open_zip, (zipped(files | {name: bad}) for bad in mangled(data, 20)))
            )


def test_random_small_pictures(reader):
    rng = np.random.default_rng(0)
    shapes = rng.choice([1, 2, 3, 5, 30, 200], (80, 2))
    pictures = [rng.random(shape) < rng.choice([0.01, 0.5, 0.9]) for shape in shapes]
    assert all(outcomes(reader.read_file, (saved(Image.fromarray(p)) for p in pictures)))
