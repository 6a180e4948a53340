"""The board's templates as functions, and the small pictures that stand among text."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from alehouse import drawing
from alehouse.core.caches import weak_cache
from alehouse.core.events import Voice
from alehouse.core.text import initials
from alehouse.drawing.board import Scene
from alehouse.drawing.phrases import named
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.map import Place
from alehouse.games.race.rules import beers
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.text import words
from alehouse.language import _, by_language, pgettext

PACKAGE = "alehouse.games.race.board"
_PIECE = Markup(
    '<svg class="race-piece" viewBox="{0} {0} {1} {1}" role="img" aria-label="{2}">{3}</svg>'
)


def render(name: str, *values: Any) -> Markup:
    """The macro with a name such as `dock.cards`."""
    template, _, called = name.partition(".")
    return drawing.macro(PACKAGE, f"{template}.html", called)(*values)


remembered = drawing.remembered(render, 16_384)
"""For parts that are drawn from few, hashable values, and so seldom change."""


@lru_cache(maxsize=512)
def _piece(art: Markup, label: str, size: int = 24) -> Markup:
    return _PIECE.format(-size // 2, size, label, art)


@by_language(lru_cache(16))
def cube(colour: str) -> Markup:
    return _piece(Markup(f'<use href="#race-cube-{colour}"/>'), words.colour(colour))


@by_language(lru_cache(512))
def cubes(handful: beers.Beers) -> Markup:
    counts = beers.by_colour(handful).items()
    return Markup(" ").join(str(count) + cube(colour) for colour, count in counts)


@by_language(lru_cache(512))
def dice(handful: Dice) -> Markup:
    return Markup().join(
        _piece(remembered("art.die", *die), words.die_name(die)) for die in handful
    )


@by_language(weak_cache(512))
def sign(game: RaceBase, way: m.Way) -> Markup:
    colour = game.dice_master.colour_of(m.FOR_DICE[way])
    return _piece(remembered("art.sign", way, 0, 0, 24, colour), words.way(way))


def cap(place: Place) -> Markup:
    return _cap(place.colour)


@by_language(lru_cache(16))
def _cap(colour: str | None) -> Markup:
    label = words.colour(colour) if colour else pgettext("race", "home")
    return _piece(Markup(f'<use href="#race-cap-{colour}"/>'), label, 56)


def name(place: Place) -> Markup:
    return _named(place.name)


_named = lru_cache(1024)(named)


def players(scene: Scene) -> tuple[tuple[str, str], ...]:
    """What each seat is called, and the letter on its pawn."""
    voice = scene.voice
    return _players(replace(voice, names=tuple(voice.names)), scene.view.game.players)


@lru_cache(maxsize=2048)
def _players(voice: Voice, count: int) -> tuple[tuple[str, str], ...]:
    letters = initials(tuple(map(voice.name, range(count))))
    return tuple(zip(map(voice.who, range(count)), letters, strict=True))


def traits(place: Place) -> str:
    """What kind of place it is, such as `red, Trappist, special, cheese`."""
    return _traits(place.number, place.colour, place.trappist, place.special, place.cheese)


@by_language(lru_cache(1024))
def _traits(number: int, colour: str | None, trappist: bool, special: bool, cheese: bool) -> str:
    if not colour:
        return _("start and finish")
    kinds = (
        pgettext("brewery", "Trappist") * trappist,
        pgettext("brewery", "special") * special,
        pgettext("brewery", "cheese") * cheese,
    )
    return ", ".join([_("no. {number}", number=number), words.colour(colour), *filter(None, kinds)])
