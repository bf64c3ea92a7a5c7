"""The files in a ZIP, such as a course site makes of all that a class handed in."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from board import _
from metrics import InputError

from . import hand_in

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES, MAX_FILES = 20, 50, 2000
# Python can stop unpacking at a given size only for these.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK")


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise InputError(_("It is larger than {most} MB.", most=MAX_MEGABYTES))


def files(content: bytes) -> Iterator[tuple[str, bytes | InputError]]:
    """Each file's path, with its content or the reason why it was not unpacked."""
    check_size(len(content))
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE:
        raise InputError(_("It is a damaged ZIP, or it has been cut short.")) from None
    members = [one for one in archive.infolist() if not _is_clutter(one.filename)]
    if not members:
        raise InputError(_("It is a ZIP with no files in it."))
    if len(members) > MAX_FILES:
        raise InputError(_("It holds more than {most} files.", most=MAX_FILES))
    sizes = [one.file_size for one in members if one.file_size <= hand_in.MAX_MEGABYTES * 2**20]
    if sum(sizes) > MAX_UNPACKED_MEGABYTES * 2**20:
        raise InputError(_("It unpacks to more than {most} MB.", most=MAX_UNPACKED_MEGABYTES))
    for member in members:
        try:
            yield member.filename, _unpacked(archive, member)
        except InputError as error:
            yield member.filename, error


def _is_clutter(path: str) -> bool:
    """A folder, or a hidden file such as a Mac adds beside each real one."""
    return path.endswith("/") or PurePosixPath(path).name.startswith(".")


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    hand_in.check_size(member.file_size)
    if member.flag_bits & 1 or member.compress_type not in _METHODS:
        raise InputError(_("It has a password or an unusual packing. Unpack the ZIP yourself."))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # whatever it holds, no more than it declared
    except _DAMAGE:
        raise InputError(_("It is damaged inside the ZIP.")) from None
