"""The files in a folder or a zip, as one flat list. Nothing is ever extracted."""

import io
import os
import unicodedata
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knn_core import limits
from knn_core.common import InputError, decoding

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip's member
_LITTER = {"__macosx", "__pycache__", "$recycle.bin", "thumbs.db", "ehthumbs.db", "desktop.ini"}


class File(NamedTuple):
    parts: tuple[str, ...]
    read: Callable[[], bytes]

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def read_file(path: str | Path) -> bytes:
    with decoding(str(path), "a file"), open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        limits.check(str(path), size, limits.FILE_BYTES, "bytes")
        return file.read(size or limits.FILE_BYTES)  # a pipe has no size


def folder_files(root: Path) -> list[File]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot be listed ({error.strerror})")

    files, size = [], 0
    for folder, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not _is_litter(name)]
        parts = Path(folder).relative_to(root).parts
        for name in names:
            if not _is_litter(name):
                path = os.path.join(folder, name)
                with decoding(path, "a file"):
                    size += os.path.getsize(path)
                files.append(File((*parts, name), partial(read_file, path)))
        limits.check(str(root), len(files), limits.MEMBERS, "files or more")
        limits.check(str(root), size, limits.UNPACKED_BYTES, "bytes or more")
    return sorted(files, key=lambda file: file.parts)


def files_in(data: bytes, name: str) -> list[File]:
    """The members of a zip; or a file of any other kind by itself."""
    if data.startswith(b"PK") or name.lower().endswith((".zip", ".npz")):
        return zip_files(data, name)
    return [File((name,), lambda: data)]


def zip_files(data: bytes, name: str) -> list[File]:
    limits.check(name, len(data), limits.FILE_BYTES, "bytes")
    # Each member has one such signature. Counting them is far quicker than listing the members.
    limits.check(name, data.count(b"PK\x01\x02"), limits.MEMBERS, "files")
    with decoding(name, "a zip archive"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    limits.check(name, sum(m.file_size for m in members), limits.UNPACKED_BYTES, "bytes unpacked")

    def read(member: zipfile.ZipInfo) -> bytes:
        limits.check(member.filename, member.file_size, limits.FILE_BYTES, "bytes")
        if member.flag_bits & _ENCRYPTED:
            raise InputError(f"{name}: protected by a password; zip it again without one")
        with decoding(member.filename, f"a member of {name}"), archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # the size is a claim: unpack no more

    files: dict[tuple[str, ...], File] = {}
    for member in members:
        path = _member_name(member).replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
        if parts and not path.endswith("/") and not any(map(_is_litter, parts)):
            if parts in files:
                raise InputError(f"{name}: holds two files named {path}")
            files[parts] = File(parts, partial(read, member))
    return [files[parts] for parts in sorted(files)]


def _member_name(member: zipfile.ZipInfo) -> str:
    """`zip -r` writes UTF-8 without saying so, and macOS splits accents from their letters."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # then it is the old code page that the format prescribes
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _is_litter(name: str) -> bool:
    """What macOS, Windows, Jupyter and editors leave behind."""
    return (
        name.startswith((".", "~$"))
        or name.lower() in _LITTER
        or name.endswith(("Zone.Identifier", "Icon\r", "~"))
    )
