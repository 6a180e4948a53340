"""The template engine, set up alike for every board and page."""

import marshal
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from alehouse.core.caches import sized_cache
from alehouse.core.text import capital
from alehouse.drawing import phrases
from alehouse.drawing.icons import glyph, icon, sprite
from alehouse.language import by_language, current, listing, number

_LETTERS_EACH = 500


def remembered(draw: Callable[..., Markup], most: int = 4096) -> Callable[..., Markup]:
    """A macro that is drawn once for the same language and hashable values, whoever asks.

    So it must depend on nothing else. In a template: `{% set pawn = remembered(pawn) %}`.
    """
    return by_language(sized_cache(most, room=most * _LETTERS_EACH))(draw)


def joined(pieces: Iterable[Markup]) -> Markup:
    return Markup().join(pieces)


class _Compiled(BytecodeCache):
    """So that a template is compiled once for all languages."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._code:
            bucket.bytecode_from_string(self._code[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()

    def write(self, file: Path) -> None:
        """For a pocket, where compiling them anew at each launch would take seconds."""
        file.write_bytes(marshal.dumps(self._code))

    def read(self, file: Path) -> None:
        with suppress(FileNotFoundError):
            self._code |= marshal.loads(file.read_bytes())


compiled = _Compiled()


@by_language(cache)
def templates(package: str) -> Environment:
    """The templates in a package's `templates` folder. All that is put into them is escaped.

    Each language has its own, so whatever a template sets or remembers is in that language.
    """
    environment = Environment(
        bytecode_cache=compiled,
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(icon=icon, glyph=glyph, sprite=sprite)
    environment.globals.update(shared=_shared, remembered=remembered)
    environment.globals.update(phrases.FUNCTIONS, language=current(), lang_of=phrases.lang_of)
    environment.filters.update(capital=capital, listing=listing, number=number)
    environment.filters.update(named=phrases.named)
    return environment


def _shared(template: str, package: str = "alehouse.drawing") -> object:
    """The macros of another package's template: `{% set art = shared("art.html", package) %}`."""
    return templates(package).get_template(template).module


@by_language(cache)
def macro(package: str, template: str, name: str) -> Callable[..., Markup]:
    """One macro of a template in a package's `templates` folder, as a function."""
    found: Callable[..., Markup] = getattr(templates(package).get_template(template).module, name)
    return found
