"""MNIST's IDX files: a short header, then unsigned bytes. Plain or gzipped."""

import gzip
import io
import math
import re
import struct

import numpy as np

from knn_core import limits
from knn_core.common import SIDE, Array, InputError, Progress, decoding
from knn_core.data.digit_set import DataSet, Digits, DigitSet, numbered, split
from knn_core.data.files import File
from knn_core.ink.bitmap import grey_to_bitmap

FILE_NAME = re.compile(
    r"((?:train|t10k|test)-(?:images|labels))[-.]idx\d-ubyte.{0,8}", re.IGNORECASE
)


def read_mnist(files: dict[str, File], progress: Progress) -> DigitSet:
    """`files` is keyed by train-images, train-labels, and the same for t10k or test."""
    parts = {
        part: _read_part(files, part)
        for part in ("train", "t10k", "test")
        if any(key.startswith(part) for key in files)
    }
    if {"t10k", "test"} <= set(parts):
        raise InputError("found MNIST's test files both as t10k and as test; keep one")
    total, done = sum(len(labels) for _, labels in parts.values()), 0
    sets = []
    for part, (images, labels) in parts.items():
        bitmaps = np.empty((len(images), SIDE, SIDE), dtype=bool)
        for number, image in enumerate(images):
            bitmaps[number] = grey_to_bitmap(image)
            progress((done := done + 1) / total)
        sets.append(Digits(bitmaps, labels.astype(str), numbered(part, len(labels))))
    if len(sets) == 1:
        return split("MNIST", sets[0])
    return DataSet("MNIST", train=sets[0], test=sets[1])


def _read_part(files: dict[str, File], part: str) -> tuple[Array, Array]:
    for key in (f"{part}-images", f"{part}-labels"):
        if key not in files:
            raise InputError(f"MNIST's {key} file is missing")
    images, labels = _read(files[f"{part}-images"], 3), _read(files[f"{part}-labels"], 1)
    if len(images) != len(labels):
        raise InputError(f"MNIST's {part} files hold {len(images)} images but {len(labels)} labels")
    return images, labels


def _read(file: File, dimensions: int) -> Array:
    data = file.read()
    with decoding(file.path, "an IDX file"):
        # Browsers unpack a download without always renaming it, so look at the bytes.
        stream = gzip.open(io.BytesIO(data)) if data[:2] == b"\x1f\x8b" else io.BytesIO(data)
        if stream.read(4) != bytes([0, 0, 8, dimensions]):
            raise ValueError(f"its header does not declare {dimensions}-dimensional bytes")
        shape = struct.unpack(f">{dimensions}I", stream.read(4 * dimensions))
        limits.check(file.path, shape[0], limits.MEMBERS, "digits")
        limits.check(file.path, max(shape[1:], default=0), 256, "pixels a side")
        limits.check(file.path, size := math.prod(shape), limits.FILE_BYTES, "bytes unpacked")
        body = stream.read(size + 1)
        if len(body) != size or not size:
            raise ValueError(f"its length does not match its header, which declares {shape}")
    return np.frombuffer(body, dtype=np.uint8).reshape(shape)
