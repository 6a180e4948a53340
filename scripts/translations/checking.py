"""All that can be wrong with the translations, short of their sense."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Message

from scripts.translations import guides
from scripts.translations.catalogues import is_translated, key, languages, wanted
from scripts.translations.compiling import forms, misprints, placeholders, read
from scripts.translations.extracting import GLUED, Use, uses

FREE = "no-glossary"
"""The flag of a message that has a word of the glossary in another sense, or can do without it."""

_NOT_WORDS = re.compile(r"\{[^}]*\}|<[^>]*>|`[^`]*`|(?<!\w)'[^']*'(?!\w)")


def faults(source: Path) -> Iterator[str]:
    found = list(uses(source))
    yield from _in_calls(found)
    folders = wanted(source, found)
    for language in languages(source):
        terms, seen = glossary(source / "locale" / f"{language}.md"), {}
        for folder, messages in folders.items():
            path = folder / f"{language}.po"
            held = {key(each): each for each in read(path) if each.id} if path.exists() else {}
            yield from (f"{path}: missing: {text!r}" for _, text in messages.keys() - held.keys())
            yield from (f"{path}: stale: {text!r}" for _, text in held.keys() - messages.keys())
            for name, message in held.items():
                for fault in _in_message(message, terms):
                    yield f"{path}: {fault}: {message.id!r}"
                if is_translated(message):
                    other, theirs = seen.setdefault(name, (path, message.string))
                    if theirs != message.string:
                        yield f"{path}: {other} has {theirs!r}, so agree or add a context: {name!r}"
        yield from guides.faults(source, language)


def glossary(path: Path) -> dict[re.Pattern[str], list[str]]:
    """The bold English words of its tables, each with the forms that a translation may have."""
    text = path.read_text("utf-8") if path.exists() else ""
    rows = re.findall(r"^\| \*\*(.+?)\*\* \| (.+?) \|", text, re.MULTILINE)
    return {
        re.compile(rf"\b({term.replace(', ', '|')})s?\b", re.IGNORECASE): ours.lower().split(", ")
        for term, ours in rows
    }


def _in_calls(found: Iterable[Use]) -> Iterator[str]:
    for use in found:
        if GLUED in use:
            yield f"{use.path}:{use.line}: a message must be one plain string"
        elif use.given is not None:
            needed = {name for name, _ in placeholders(f"{use.message} {use.plural or ''}")}
            if lacking := needed - use.given:
                yield f"{use.path}:{use.line}: no value is given for {', '.join(sorted(lacking))}"


def _in_message(message: Message, terms: dict[re.Pattern[str], list[str]]) -> Iterator[str]:
    if not is_translated(message):
        yield "not translated"
        return
    english, texts = forms(message.id), forms(message.string)
    yield from misprints(message)
    words, ours = _NOT_WORDS.sub(" ", " ".join(english)), " ".join(texts).lower()
    for term, names in () if FREE in message.flags else terms.items():
        if (used := term.search(words)) and not any(name in ours for name in names):
            yield f"the glossary has {names[0]!r} for {used[0]!r}"
