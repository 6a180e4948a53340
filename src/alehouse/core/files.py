"""Reading files as people really save them, and writing them whole or not at all."""

import codecs
import errno
import json
import os
import re
import shutil
import tomllib
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from alehouse.core.errors import InputError, located
from alehouse.core.text import plain, quoted
from alehouse.language import ENGLISH, N_, _, current

MAX_BYTES = 8_000_000
MAX_NESTING = 20
MAX_TOML_BYTES = 500_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SMALL, _CAPITAL = "a-zß-öø-ÿœšž", "A-ZÀ-ÖØ-ÞŒŠŽŸ"
_GARBLED = re.compile(
    rf"""(?=[^\0-~]) (?:                                    # a sign beyond ASCII, as in
        (?<=[{_SMALL}]) [{_CAPITAL}‘“]                      # CafŽ, Zo‘
      | (?<=[{_CAPITAL}]) [{_CAPITAL}] (?=[{_SMALL}])       # LŽon
      | [{_SMALL}] (?=[{_CAPITAL}])                         # díOrval
      | (?<=\w) [^\w\s’´–—] (?=[{_SMALL}{_CAPITAL}])        # Fant™me
      | (?<![aeiou]) [šž] (?![aeiou]) | ž (?=t)             # Kšln, Možt
      | [\ufffdƒˆ˜‰‡ÐÕ]                                     # ƒcaussinnes, Voilˆ
    )""",
    re.VERBOSE,
)
"""What accents turn into when they are read in the wrong encoding."""
# The TOML parser's time grows with the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(rf"^[^#\n=.]*(?:\.[^\n=.]*){{{MAX_NESTING}}}", re.MULTILINE)
_BARE_LIST = re.compile(r"([a-z_]{1,30} ?= ?)(\d{1,3}(?:, ?\d{1,3}){2,20})")
"""Of three or more, since two may be a decimal comma."""
_SYSTEMS_CAUSES = {
    errno.ENOENT: N_("no such file or directory"),
    errno.EACCES: N_("permission denied"),
    errno.EPERM: N_("operation not permitted"),
    errno.EISDIR: N_("is a directory"),
    errno.ENOTDIR: N_("not a directory"),
    errno.EEXIST: N_("file exists"),
    errno.ENAMETOOLONG: N_("file name too long"),
    errno.ENOSPC: N_("no space left on device"),
    errno.EROFS: N_("read-only file system"),
}


def read_text(path: Path) -> str:
    """A file's text, whatever its encoding and line ends."""
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    """No more than it takes to see that a file is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = _("can't read {file}: {cause}", file=plain(str(path)), cause=cause_of(error))
        raise InputError(cause) from None


def decode(data: bytes, source: str) -> str:
    """Bytes as text with plain newlines. `source` names them in an error."""
    if len(data) > MAX_BYTES:
        raise _fault(source, _("larger than the limit of {size} MB", size=MAX_BYTES // 10**6))
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise _fault(source, _("not a text file, or cut off; save it as UTF-8 text"))


def _likely_encodings(data: bytes) -> Iterator[str]:
    if marked := [encoding for mark, encoding in _MARKS if data.startswith(mark)]:
        yield marked[0]
    elif b"\0" in data[:2]:
        yield "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        yield "utf-8"
        # Excel's plain CSV, on Windows and on a Mac. The usual detectors go by whole sentences, and
        # misread a list of names.
        yield min("cp1252", "mac_roman", key=lambda encoding: _garbling(data, encoding))


def _garbling(data: bytes, encoding: str) -> int:
    return len(_GARBLED.findall(data.decode(encoding, "replace")))


def parse_json(text: str, source: str) -> dict[str, Any]:
    """A JSON object, with its keys in lower case."""
    if not text.strip():
        raise _fault(source, _("the file is empty"))
    try:
        document = json.loads(text.rstrip(), object_pairs_hook=_folded)
        if not isinstance(document, dict):
            raise InputError(_("expected a JSON object, which starts with {brace}", brace="{"))
        return dict(_tidy(document))
    except json.JSONDecodeError as error:
        never_closed = "}" not in error.doc[error.pos :] or error.msg.startswith("Unterminated")
        cut_off = never_closed and error.pos > 0 and error.msg != "Extra data"
        detail = f" ({error.msg})" if current() == ENGLISH else ""  # the parser knows no other
        cause = _("the file is cut off here") if cut_off else _("not valid JSON") + detail
        raise _fault(source, cause, error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise _fault(source, cause_of(error)) from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A TOML document, with its keys in lower case."""
    if len(text) > MAX_TOML_BYTES:
        raise _fault(source, _("larger than the limit of {size} kB", size=MAX_TOML_BYTES // 1000))
    if _LONG_DOTTED_KEY.search(text):
        raise _fault(source, cause_of(RecursionError()))
    try:
        return dict(_tidy(tomllib.loads(_lower_booleans(_plain_spaces(text)))))
    except tomllib.TOMLDecodeError as error:
        raise _bad_toml(source, text, error) from None
    except (ValueError, RecursionError) as error:
        raise _fault(source, cause_of(error)) from None


def _bad_toml(source: str, text: str, error: tomllib.TOMLDecodeError) -> InputError:
    """The parser's words are English. Other readers get just the line that they name."""
    found = re.search(r"line (\d+), column \d+\)$", str(error))
    number = int(found[1]) if found else None
    line = "".join(text.split("\n")[number - 1 : number]) if number else ""
    if bare := _BARE_LIST.fullmatch(line.strip()):
        cause = _("a list needs square brackets, as in {line}", line=f"{bare[1]}[{bare[2]}]")
        return _fault(source, cause, number)
    if current() == ENGLISH:
        return _fault(source, f"not valid TOML: {plain(str(error))}")
    return _fault(source, _("not valid TOML"), number)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def _plain_spaces(text: str) -> str:
    """Text that is pasted from a web page brings no-break spaces, which TOML doesn't know."""
    return text.replace("\xa0", " ")


def _lower_booleans(text: str) -> str:
    """TOML knows only `true` and `false`; people also write `True` and `FALSE`."""
    pattern = r"(?im)^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b"
    return re.sub(pattern, lambda found: found[1] + found[2].lower(), text)


def _tidy(value: Any, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _tidy(item, depth + 1) for key, item in _folded(value.items()).items()}
    if isinstance(value, list):
        return [_tidy(item, depth + 1) for item in value]
    return value


def _folded(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if (key := key.strip().lower()) in table:
            raise InputError(_("{name} is given twice", name=quoted(key)))
        table[key] = value
    return table


def _fault(source: str, cause: str, line: int | None = None) -> InputError:
    return InputError(located(plain(source), cause, line))


def cause_of(error: Exception) -> str:
    """Why a file could not be read or written. The system's rarer causes are in its own words."""
    if isinstance(error, RecursionError):
        return _("nested deeper than the limit of {most} levels", most=MAX_NESTING)
    if isinstance(error, OSError) and error.errno in _SYSTEMS_CAUSES:
        return _(_SYSTEMS_CAUSES[error.errno])
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return _("a number is too long") if "integer string" in str(error) else plain(str(error))


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError) as error:
        cause = _("can't write {file}: {cause}", file=plain(str(path)), cause=cause_of(error))
        raise InputError(cause) from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not mind
        raise InputError(_("the file is read-only"))
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
