"""A game's rules as a piece of a page."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from alehouse.core.game import Game
from alehouse.drawing import macro
from alehouse.language import _
from alehouse.screen.rule_fields import fields


@lru_cache(maxsize=32)
def _lesson(text: str) -> Markup:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    if tokens and tokens[0].tag == "h1":  # the page has its own title
        tokens = tokens[3:]
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which our security policy forbids
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def guide(game: Game) -> Markup:
    """How to play, and the house rules as they stand in this game."""
    return macro("alehouse.screen", "guide.html", "guide")(
        game,
        _lesson(game.how_to_play()),
        fields(game.rules),
        _(game.blurb),
        _(game.credit),
        _(game.caveat),
    )
