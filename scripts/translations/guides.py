"""A guide is translated as a whole: `guide.nl.md` beside `guide.md`, which its first line names."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, nodes

_STAMP = re.compile(r"\{# follows guide\.md \w+ -#\}\n")


def stamp(guide: Path) -> str:
    digest = hashlib.sha256(guide.read_text("utf-8").encode()).hexdigest()[:8]
    return f"{{# follows guide.md {digest} -#}}\n"


def start(source: Path, language: str) -> None:
    """A copy of each guide to translate. It has no stamp, and so counts as stale."""
    for guide in source.rglob("guide.md"):
        if not (copy := guide.with_suffix(f".{language}.md")).exists():
            copy.write_bytes(guide.read_bytes())


def faults(source: Path, language: str) -> Iterator[str]:
    for guide in sorted(source.rglob("guide.md")):
        path = guide.with_suffix(f".{language}.md")
        if not path.exists():
            yield f"{path}: missing"
            continue
        english, text = guide.read_text("utf-8"), path.read_text("utf-8")
        if not text.startswith(stamp(guide)):
            why = "stale" if _STAMP.match(text) else "not stamped"
            yield f"{path}: {why}. Once it says what guide.md does, begin it with {stamp(guide)}"
        if _outline(text) != _outline(english):
            yield f"{path}: its headings are not those of guide.md"
        if odd := _facts(text) ^ _facts(english):
            yield f"{path}: it and guide.md differ in using {', '.join(sorted(odd))}"


def _outline(text: str) -> Counter[str]:
    return Counter(re.findall(r"^#+ ", text, re.MULTILINE))


def _facts(text: str) -> set[str]:
    """The rules and numbers that it asks for."""
    return {node.attr for node in Environment().parse(text).find_all(nodes.Getattr)}
