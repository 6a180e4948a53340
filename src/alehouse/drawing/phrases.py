"""Messages in markup. A message may hold tags, and the values that fill it are escaped."""

from collections.abc import Callable

from markupsafe import Markup, escape

from alehouse.core.game import Game
from alehouse.language import _, current, ngettext, npgettext, pgettext, speaks


def named(name: str) -> Markup:
    """A person's name, which a browser must not translate."""
    return Markup(f'<bdi translate="no">{escape(name)}</bdi>')


def lang_of(game: Game | type[Game]) -> Markup:
    """The attribute for an element with a game's own words, if they aren't in the page's."""
    return Markup() if speaks(game.__module__, current()) else Markup(' lang="en"')


def _in_markup(translate: Callable[..., str]) -> Callable[..., Markup]:
    def phrase(*message: object, **values: object) -> Markup:
        safe = {name: v if isinstance(v, int | float) else escape(v) for name, v in values.items()}
        return Markup(translate(*message, **safe))

    return phrase


FUNCTIONS = {each.__name__: _in_markup(each) for each in (_, pgettext, ngettext, npgettext)}
"""What templates have under these names."""
