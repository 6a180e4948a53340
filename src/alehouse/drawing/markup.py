"""The template engine, set up alike for every board and page."""

from collections.abc import Callable, Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from alehouse.core.caches import sized_cache
from alehouse.core.text import capital, counted, listing
from alehouse.drawing.icons import glyph, icon, sprite

_LETTERS_EACH = 500


def remembered(draw: Callable[..., Markup], most: int = 4096) -> Callable[..., Markup]:
    """A macro that is drawn once for the same hashable values, whoever asks.

    So it must depend on nothing else. In a template: `{% set pawn = remembered(pawn) %}`.
    """
    return sized_cache(most, room=most * _LETTERS_EACH)(draw)


def joined(pieces: Iterable[Markup]) -> Markup:
    return Markup().join(pieces)


@cache
def templates(package: str) -> Environment:
    """The templates in a package's `templates` folder. All that is put into them is escaped."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(icon=icon, glyph=glyph, sprite=sprite)
    environment.globals.update(shared=_shared, remembered=remembered)
    environment.filters.update(capital=capital, counted=counted, listing=listing)
    return environment


def _shared(template: str, package: str = "alehouse.drawing") -> object:
    """The macros of another package's template: `{% set art = shared("art.html", package) %}`."""
    return templates(package).get_template(template).module


@cache
def macro(package: str, template: str, name: str) -> Callable[..., Markup]:
    """One macro of a template in a package's `templates` folder, as a function."""
    found: Callable[..., Markup] = getattr(templates(package).get_template(template).module, name)
    return found
