"""The board's templates as functions, and the small pictures that stand among text."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from alehouse import drawing
from alehouse.core.caches import weak_cache
from alehouse.core.events import Voice
from alehouse.core.text import initials
from alehouse.drawing.board import Scene
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.map import Place
from alehouse.games.race.rules import beers
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase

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


@lru_cache(maxsize=16)
def cube(colour: str) -> Markup:
    return _piece(Markup(f'<use href="#race-cube-{colour}"/>'), colour)


@lru_cache(maxsize=512)
def cubes(handful: beers.Beers) -> Markup:
    counts = beers.by_colour(handful).items()
    return Markup(" ").join(str(count) + cube(colour) for colour, count in counts)


@lru_cache(maxsize=512)
def dice(handful: Dice) -> Markup:
    return Markup().join(
        _piece(remembered("art.die", *die), f"{die.colour} {die.shows}") for die in handful
    )


@weak_cache(512)
def sign(game: RaceBase, way: m.Way) -> Markup:
    colour = game.dice_master.colour_of(m.FOR_DICE[way])
    return _piece(remembered("art.sign", way, 0, 0, 24, colour), way)


def cap(place: Place) -> Markup:
    return _cap(place.colour)


@lru_cache(maxsize=16)
def _cap(colour: str | None) -> Markup:
    return _piece(Markup(f'<use href="#race-cap-{colour}"/>'), colour or "home", 56)


def players(scene: Scene) -> tuple[tuple[str, str], ...]:
    """What each seat is called, and the letter on its pawn."""
    return _players(Voice(tuple(scene.voice.names), scene.voice.you), scene.view.game.players)


@lru_cache(maxsize=2048)
def _players(voice: Voice, count: int) -> tuple[tuple[str, str], ...]:
    letters = initials(tuple(map(voice.name, range(count))))
    return tuple(zip(map(voice.who, range(count)), letters, strict=True))


def traits(place: Place) -> str:
    """What kind of place it is, such as `red, Trappist, special, cheese`."""
    kinds = {"Trappist": place.trappist, "special": place.special, "cheese": place.cheese}
    found = [f"no. {place.number}", str(place.colour), *filter(kinds.get, kinds)]
    return ", ".join(found) if place.is_brewery else "start and finish"
