"""What the last step did: the banner over the map, and how long it all stays on show."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from alehouse.core.events import Voice
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.drawing.phrases import FUNCTIONS, named
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import cards, words
from alehouse.language import _

FLICK, BLINK, GLANCE, LOOK, READ, STARE = 25, 150, 350, 550, 1100, 1800
WATCHED = (e.Travelled, e.Tasted, e.Bought)
"""What is worth watching in another's turn. Its fares, prices and dice are in the log."""
LAYING_OUT = (Stage.MARKET, Stage.ROLL, Stage.DEAL)


class Banner(NamedTuple):
    mood: str
    art: Markup
    title: str
    note: str


class _Teller(Struct, frozen=True):
    """A voice that speaks in markup, so that a browser leaves its names alone."""

    voice: Voice

    def say(self, seat: int, to_them: str, of_them: str, /, **values: object) -> Markup:
        message = to_them if seat == self.voice.you else of_them
        return FUNCTIONS["_"](message, name=named(self.voice.name(seat)), **values)


def banner(game: RaceBase, happened: list[e.Happened], voice: Voice) -> Banner | None:
    """For the weightiest of the step's events, if any is worth one."""
    found = (_banner(game, each, voice) for each in reversed(happened))
    return min(filter(None, found), key=lambda banner: banner.mood == "night", default=None)


def _banner(game: RaceBase, happened: e.Happened, voice: Voice) -> Banner | None:
    teller = _Teller(voice)
    match happened:
        case e.Started(seat):
            note = teller.say(seat, "You won the draw to start", "{name} won the draw to start")
            return Banner("good", icon("flag"), _("And they're off!"), note)
        case e.Travelled(seat, delay=delay) if delay:
            note = teller.say(seat, "You lost {time} TU", "{name} lost {time} TU", time=delay)
            return Banner("bad", icon("race-train"), _("Delayed!"), note)
        case e.Stranded(seat, time=time):
            note = teller.say(
                seat, "You waited {time} TU in vain", "{name} waited {time} TU in vain", time=time
            )
            return Banner("bad", icon("race-hitch"), _("No car stops"), note)
        case e.Travelled(seat, way="hitch", to=to):
            place = game.map.name_of(to)
            note = teller.say(
                seat, "You got a lift to {place}", "{name} got a lift to {place}", place=place
            )
            return Banner("good", icon("race-hitch"), _("A car stops!"), note)
        case e.Claimed(seat, card, points):
            note = teller.say(seat, "You won it: +{n}", "{name} won it: +{n}", n=points)
            return Banner("won", icon("trophy"), cards.name(game, card - 1), note)
        case e.Cashed(seat, points=points):
            note = teller.say(seat, "You scored {n}", "{name} scored {n}", n=points)
            return Banner("won", icon("dice"), _("A full set!"), note)
        case e.Toasted(seat, other=other):
            return Banner("good", icon("race-toast"), _("Santé!"), _toast(voice, seat, other))
        case e.Slept(seat, why="drunk"):
            note = teller.say(seat, "You fell asleep", "{name} fell asleep")
            return Banner("bad", icon("race-night"), _("One too many"), note)
        case e.Dawned(day=day, length=length):
            title, ahead = _("Day {day} dawns", day=day), _("{time} TU to spend", time=length)
            return Banner("night", icon("race-night"), title, ahead)
    return None


def _toast(voice: Voice, seat: int, other: int) -> Markup:
    if other == voice.you:
        return Markup(_("{name} toasted you", name=named(voice.name(seat))))
    guest = named(voice.name(other))
    return _Teller(voice).say(seat, "You toasted {other}", "{name} toasted {other}", other=guest)


def protagonist(state: RaceState, scene: Scene) -> int:
    """Whom a picture is about: the seat that is to choose, or else the one that has just acted."""
    told = (event.seat for event in scene.events if event.text and event.seat is not None)
    return state.mover if scene.moves else next(told, state.mover)


def gain(happened: list[e.Happened]) -> tuple[int, str] | None:
    """A seat, and what rises from its pawn."""
    for each in happened:
        match each:
            case e.Tasted() | e.Toasted() | e.Drank() | e.Cashed():
                return each.seat, f"+{each.points}"
            case e.Collected():
                return each.seat, _("Bottle and coaster!") if each.coaster else _("Bottle!")
            case e.Bought():
                return each.seat, f"+{words.short_beers(each.colour, each.beers)}"
    return None


def hold(state: RaceState, scene: Scene, happened: list[e.Happened], banner: Banner | None) -> int:
    own = protagonist(state, scene) == scene.view.seat
    if banner:
        return STARE if banner.mood == "night" or (own and banner.mood != "good") else READ
    if all(isinstance(each, e.Rolled | e.Dealt | e.Priced) for each in happened):
        return FLICK if state.stage in LAYING_OUT else BLINK
    if any(isinstance(each, WATCHED) for each in happened) and not scene.view.acting:
        return LOOK
    return GLANCE if own else BLINK
