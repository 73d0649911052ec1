"""MNIST's and EMNIST's IDX files: a short header, then unsigned bytes. Plain or gzipped."""

import gzip
import io
import math
import re
import struct

import numpy as np

from knn_core import limits
from knn_core.common import Array, InputError
from knn_core.data.digit_set import DigitSet
from knn_core.data.files import File
from knn_core.data.grey_sets import LARGEST_SIDE, grey_set
from knn_core.jobs import Progress
from knn_core.messages import Unreadable, decoding

FILE_NAME = re.compile(
    r"(?:emnist-\w+-)?((?:train|t10k|test)-(?:images|labels))[-.]idx\d-ubyte.{0,8}", re.IGNORECASE
)


def read_mnist(files: dict[str, File], progress: Progress) -> DigitSet:
    """`files` is keyed by train-images, train-labels, and the same for t10k or test."""
    is_emnist = any(file.parts[-1].lower().startswith("emnist") for file in files.values())
    name, parts = "EMNIST" if is_emnist else "MNIST", {}
    for part in ("train", "t10k", "test"):
        keys = f"{part}-images", f"{part}-labels"
        if not any(key in files for key in keys):
            continue
        if missing := [key for key in keys if key not in files]:
            raise InputError(f"{name}'s {missing[0]} file is missing")
        images, labels = _read(files[keys[0]], 3), _read(files[keys[1]], 1)
        parts[part] = images.swapaxes(1, 2) if is_emnist else images, labels  # it stores columns
    if {"t10k", "test"} <= set(parts):
        raise InputError(f"found {name}'s test files both as t10k and as test; keep one")
    return grey_set(name, parts, progress)


def _read(file: File, dimensions: int) -> Array:
    data = file.read()
    with decoding(file.path, "an IDX file"):
        # Browsers unpack a download without always renaming it, so look at the bytes.
        stream = gzip.open(io.BytesIO(data)) if data[:2] == b"\x1f\x8b" else io.BytesIO(data)
        if stream.read(4) != bytes([0, 0, 8, dimensions]):
            raise Unreadable(f"its header does not declare {dimensions}-dimensional bytes")
        shape = struct.unpack(f">{dimensions}I", stream.read(4 * dimensions))
        limits.check(file.path, shape[0], limits.GREY_DIGITS, "digits")
        limits.check(file.path, max(shape[1:], default=0), LARGEST_SIDE, "pixels a side")
        limits.check(file.path, size := math.prod(shape), limits.FILE_BYTES, "bytes unpacked")
        body = stream.read(size + 1)
        if len(body) != size or not size:
            raise Unreadable(f"its length does not match its header, which declares {shape}")
    return np.frombuffer(body, dtype=np.uint8).reshape(shape)
