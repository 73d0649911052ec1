"""The files in a folder or a zip, as one flat list. Nothing is ever extracted."""

import io
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knn_core import limits
from knn_core.common import InputError
from knn_core.messages import decoding

SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_TEST_NAME = re.compile(r".*(test.*|\.tes)", re.IGNORECASE)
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


def files_in(given: list[tuple[str, bytes]]) -> tuple[list[File], str]:
    """Of files by name: the members of a single zip, or else the files; and a name for them all."""
    (name, data), *others = given
    if not others and not data:
        raise InputError(f"{name}: the file is empty")
    if not others and name.lower().endswith(SPREADSHEETS):
        raise InputError(f"{name}: is a spreadsheet; save its sheet as CSV")
    if not others and (data.startswith(b"PK\3\4") or name.lower().endswith((".zip", ".npz"))):
        return zip_files(data, name), name
    files, seen = [], Counter[str]()
    for own, data in given:  # every student's zip may have the same name
        seen[own] += 1
        stem, ending = os.path.splitext(own)
        unique = own if seen[own] == 1 else f"{stem} ({seen[own]}){ending}"
        files.append(File((unique,), partial(bytes, data)))
    return files, f"{len(files)} files" if others else name


def unpacked(archive: File, folder: str) -> list[File]:
    """The members of a zip, as if they stood in a folder of that name beside it."""
    members = zip_files(archive.read(), archive.path)
    return [File((*archive.parts[:-1], folder, *file.parts), file.read) for file in members]


def training_and_test(files: list[File]) -> list[File]:
    """One file, or a training and then a test file, which are told apart by their names."""
    parts: dict[bool, File] = {}
    for file in files:
        first = parts.setdefault(bool(_TEST_NAME.fullmatch(file.parts[-1])), file)
        if first is not file:
            raise InputError(f"found both {first.path} and {file.path}; keep one")
    return [parts[is_test] for is_test in sorted(parts)]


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
