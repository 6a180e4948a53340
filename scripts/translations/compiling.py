"""Turns each `.po` into the `.mo` that Alehouse reads. The build runs this alone, with Babel."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE = Path(__file__).parents[2] / "src" / "alehouse"
_MARKUP = re.compile(r'<[^>]*>|&\w+;|[<>"&]')  # a template puts a message into a page as it is


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | Iterable[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def placeholders(text: str) -> set[tuple[str, str]]:
    """Each with its format. A word that elides is the translation's own affair."""
    fields = Formatter().parse(text)
    return {(name, "" if "|" in form else form) for _, name, form, _ in fields if name is not None}


def misprints(message: Message) -> Iterator[str]:
    """What would make a translation break a page. A singular may do without its number."""
    english, texts = forms(message.id), forms(message.string)
    allowed, plural = set().union(*map(placeholders, english)), len(english) > 1
    needed = {field for field in allowed if not (plural and field[0] == "n")}
    try:
        if not all(needed <= placeholders(text) <= allowed for text in texts):
            yield f"other placeholders in {texts}"
        elif not placeholders(english[-1]) <= placeholders(texts[-1]):
            yield "other placeholders in the plural"
    except ValueError as error:
        yield f"unreadable placeholders ({error})"
    markup = [sorted(_MARKUP.findall(text)) for text in english]
    if any(sorted(_MARKUP.findall(text)) not in markup for text in texts):
        yield "other markup"


def _sound(catalogue: Catalog) -> Catalog:
    """Less the messages with a misprint, which are then shown in English."""
    for message in list(catalogue):
        if message.id and any(misprints(message)):
            catalogue.delete(message.id, message.context)
    return catalogue


def compile_catalogues(source: Path = SOURCE) -> None:
    """Those that have changed."""
    for compiled in source.rglob("locale/*.mo"):
        if not compiled.with_suffix(".po").exists():
            compiled.unlink()
    for path in source.rglob("locale/*.po"):
        compiled = path.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= path.stat().st_mtime_ns:
            draft = path.with_suffix(f".{os.getpid()}")  # a running server never reads half of one
            with draft.open("wb") as file:
                write_mo(file, _sound(read(path)))
            draft.replace(compiled)
