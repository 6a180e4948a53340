"""A game's rules as a piece of a page."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from alehouse.core.game import Game
from alehouse.core.parts.strategy import Card
from alehouse.drawing import macro
from alehouse.language import _
from alehouse.screen.rule_fields import fields


@lru_cache(maxsize=32)
def _lesson(text: str) -> tuple[Markup, Markup]:
    """How to play, and what follows the last `---`: where the rules come from."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    if tokens and tokens[0].tag == "h1":  # the page has its own title
        tokens = tokens[3:]
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which our security policy forbids
    rules = (at for at, token in enumerate(tokens) if token.type == "hr" and not token.level)
    end = max(rules, default=len(tokens))
    lesson, sources = (
        Markup(markdown.renderer.render(part, markdown.options, {}))
        for part in (tokens[:end], tokens[end + 1 :])
    )
    return lesson, sources


def guide(game: Game, card: Card | None = None) -> Markup:
    """How to play, and the house rules as they stand in this game."""
    return macro("alehouse.screen", "guide.html", "guide")(
        game,
        *_lesson(game.how_to_play()),
        card,
        fields(game.rules),
        _(game.blurb),
        _(game.credit),
        _(game.caveat),
    )
