"""Oversized input is refused."""

import gzip
import struct
import subprocess
import sys
import zlib

import ncompress
import pytest
from PIL import Image

from knn_core import InputError, limits
from tests.helpers import saved, uci_files, zipped

# A refusal must not first unpack the input: the process has too little memory and time for that.
CAPPED = """
import resource, sys, psutil
from knn_ui.cli import main
room = psutil.Process().memory_info().vms + 150_000_000
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
main(sys.argv[1:])
"""


def png_claiming(side):
    data = bytearray(saved(Image.new("RGB", (1, 1))))
    data[16:24] = struct.pack(">2I", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def zip_claiming(size):
    data = bytearray(zipped({"1_0.txt": b"0"}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, size)
    return bytes(data)


def idx_claiming(count):
    images = gzip.compress(struct.pack(">4I", 2051, count, 28, 28))
    return zipped({"t10k-images-idx3-ubyte.gz": images, "t10k-labels-idx1-ubyte": b""})


OVERSIZED = {
    "pixels": ("classify", lambda: png_claiming(10_000)),
    "many more pixels": ("classify", lambda: png_claiming(60_000)),
    "text": ("classify", lambda: b"0" * 2 * limits.TEXT_BYTES),
    "file size": ("classify", None),
    "members": ("evaluate", lambda: zipped({str(n): b"" for n in range(limits.MEMBERS + 1)})),
    "unpacked size": ("evaluate", lambda: zip_claiming(4_000_000_000)),
    "one member": ("evaluate", lambda: zip_claiming(300 * limits.MB)),
    "idx": ("evaluate", lambda: idx_claiming(10**9)),
    "lzw": (
        "evaluate",
        lambda: zipped(dict.fromkeys(uci_files(), ncompress.compress(bytes(2 * 10**8)))),
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("command, make", OVERSIZED.values(), ids=OVERSIZED)
def test_refusal_under_a_cap_on_memory_and_time(command, make, tmp_path):
    with open(path := tmp_path / "big", "wb") as file:
        file.write(make()) if make else file.truncate(limits.FILE_BYTES + 1)
    arguments = [command, *["--data"] * (command == "evaluate"), path]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 1 and "too large" in done.stdout + done.stderr


def test_a_webp_is_refused_sooner_as_its_decoder_takes_more(reader):
    with pytest.raises(InputError, match="too large"):
        reader.read(saved(Image.new("L", (6100, 6100)), "WEBP", method=0))
