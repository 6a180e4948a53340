"""A guide that follows the house rules: `guide.md` as a Jinja template, which is given `game`."""

import re
from functools import cache

from jinja2 import Environment, StrictUndefined, Template

from alehouse.core.game import Game
from alehouse.core.text import capital
from alehouse.language import by_language, is_singular, listing, number


def filled_guide(game: Game, **more: object) -> str:
    return _template(type(game)).render(game=game, rules=game.rules, **more)


def _counted(n: int, one: str, many: str = "") -> str:
    """`2 | counted("punt", "punten")`. A plural that only adds an s need not be given."""
    return f"{n} {one if is_singular(n) else many or one + 's'}"


def _as_text(value: object) -> str:
    """The names on an owner's map must not become Markdown."""
    return re.sub(r"[\\`*_\[\]<>|#&~!]", r"\\\g<0>", str(value))


@by_language(cache)
def _template(kind: type[Game]) -> Template:
    environment = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_as_text,
    )
    environment.filters.update(capital=capital, counted=_counted, listing=listing, number=number)
    return environment.from_string(kind.guide())
