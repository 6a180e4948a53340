"""Zips as people really make them, opened in memory and within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath

from alehouse.core.errors import InputError, located
from alehouse.core.files import MAX_BYTES
from alehouse.core.text import plain
from alehouse.language import _

MAX_MEMBERS = 500

_MEMBER_MARK = b"PK\x01\x02"
_ENCRYPTED = 1
_AES = 99
_LONG_AGO = (2000, 1, 1, 0, 0, 0)  # so that the same files always make the same zip


def zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name, _LONG_AGO)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def is_zip(name: str) -> bool:
    """By its name, since a spreadsheet's own files are zips inside too."""
    return name.casefold().endswith(".zip")


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file beside somebody's own."""
    path = PureWindowsPath(name)
    return "__MACOSX" in path.parts or path.name.startswith((".", "~$"))


def unzipped(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files, with each zip replaced by those in it, under names like `map.zip/places.csv`."""
    found = {name: data for name, data in files.items() if not is_zip(name)}
    room = MAX_BYTES
    for name in filter(is_zip, files):
        try:
            for inner, data in _members(files[name], room):
                found[f"{name}/{inner}"] = data
                room -= len(data)
        except InputError as error:
            raise InputError(located(plain(name), error)) from None
        # The reader of zips raises all of these for one that is damaged.
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
            cause = _("not a zip, or damaged or cut off; zip the files again")
            raise InputError(located(plain(name), cause)) from None
    return found


def _members(data: bytes, room: int) -> Iterator[tuple[str, bytes]]:
    # Counted before the list of them is read, which takes long if it is long.
    if data.count(_MEMBER_MARK) > MAX_MEMBERS:
        raise InputError(_("the zip holds more than {most} files", most=MAX_MEMBERS))
    if len(data) > MAX_BYTES:
        raise _too_large()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        named = [each for each in archive.infolist() if each.filename[-1:] not in ("", "/", "\\")]
        own = [each for each in named if not is_litter(each.filename)]
        members = [each for each in own if not is_zip(each.filename)]
        if not own:
            raise InputError(_("the zip is empty"))
        if not members:
            raise InputError(_("the zip holds only another zip; unpack it and use that one"))
        if sum(each.file_size for each in members) > room:
            raise _too_large()
        for each in members:
            _check_method(each)
            with archive.open(each) as file:  # never more than it declares, whatever it holds
                yield each.filename, file.read(each.file_size + 1)


def _check_method(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED or member.compress_type == _AES:
        raise InputError(_("the zip has a password; zip the files again without one"))
    # The other methods can't be unpacked a little at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_("the zip is compressed in an unusual way; unpack it and use its files"))


def _too_large() -> InputError:
    size = MAX_BYTES // 10**6
    return InputError(_("the zip holds more than {size} MB; leave out any pictures", size=size))
