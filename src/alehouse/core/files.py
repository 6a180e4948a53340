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

from alehouse.core.errors import InputError
from alehouse.core.text import plain, quoted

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


def read_text(path: Path) -> str:
    """A file's text, whatever its encoding and line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"can't read {plain(str(path))}: {_cause(error)}") from None
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """Bytes as text with plain newlines. `source` names them in an error."""
    if len(data) > MAX_BYTES:
        raise InputError(f"{plain(source)}: larger than the limit of {MAX_BYTES // 10**6} MB")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{plain(source)}: not a text file, or cut off; save it as UTF-8 text")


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
    source = plain(source)
    if not text.strip():
        raise InputError(f"{source}: the file is empty")
    try:
        document = json.loads(text.rstrip(), object_pairs_hook=_folded)
        if not isinstance(document, dict):
            raise InputError("expected a JSON object, which starts with {")
        return dict(_tidy(document))
    except json.JSONDecodeError as error:
        never_closed = "}" not in error.doc[error.pos :] or error.msg.startswith("Unterminated")
        cut_off = never_closed and error.pos > 0 and error.msg != "Extra data"
        cause = "the file is cut off here" if cut_off else f"not valid JSON ({error.msg})"
        raise InputError(f"{source}, line {error.lineno}: {cause}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: {_cause(error)}") from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A TOML document, with its keys in lower case."""
    source = plain(source)
    if len(text) > MAX_TOML_BYTES:
        raise InputError(f"{source}: larger than the limit of {MAX_TOML_BYTES // 1000} kB")
    if _LONG_DOTTED_KEY.search(text):
        raise InputError(f"{source}: {_cause(RecursionError())}")
    try:
        return dict(_tidy(tomllib.loads(_lower_booleans(_plain_spaces(text)))))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source}: not valid TOML: {plain(str(error))}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: {_cause(error)}") from None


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
            raise InputError(f"{quoted(key)} is given twice")
        table[key] = value
    return table


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return f"nested deeper than the limit of {MAX_NESTING} levels"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "a number is too long" if "integer string" in str(error) else plain(str(error))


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
        raise InputError(f"can't write {plain(str(path))}: {_cause(error)}") from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not mind
        raise PermissionError(errno.EACCES, "the file is read-only")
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
