"""What the last step did: the banner over the map, and how long it all stays on show."""

from typing import NamedTuple

from markupsafe import Markup

from alehouse.core.events import Voice
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState, Stage

FLICK, BLINK, GLANCE, LOOK, READ, STARE = 25, 150, 350, 550, 1100, 1800
WATCHED = (e.Travelled, e.Tasted, e.Bought)
"""What is worth watching in another's turn. Its fares, prices and dice are in the log."""
LAYING_OUT = (Stage.MARKET, Stage.ROLL, Stage.DEAL)


class Banner(NamedTuple):
    mood: str
    art: Markup
    title: str
    note: str


def banner(game: RaceBase, happened: list[e.Happened], voice: Voice) -> Banner | None:
    """For the weightiest of the step's events, if any is worth one."""
    found = (_banner(game, each, voice) for each in reversed(happened))
    return min(filter(None, found), key=lambda banner: banner.mood == "night", default=None)


def _banner(game: RaceBase, happened: e.Happened, voice: Voice) -> Banner | None:
    who = "" if happened.seat is None else voice.who(happened.seat)
    match happened:
        case e.Started():
            return Banner("good", icon("flag"), "And they're off!", f"{who} won the draw to start")
        case e.Travelled(delay=delay) if delay:
            return Banner("bad", icon("race-train"), "Delayed!", f"{who} lost {delay} TU")
        case e.Stranded(time=time):
            return Banner(
                "bad", icon("race-hitch"), "No car stops", f"{who} waited {time} TU in vain"
            )
        case e.Travelled(way="hitch", to=to):
            note = f"{who} got a lift to {game.map.name_of(to)}"
            return Banner("good", icon("race-hitch"), "A car stops!", note)
        case e.Claimed(_, card, points):
            name = game.map.objectives[card - 1].name
            return Banner("won", icon("trophy"), name, f"{who} won it: +{points}")
        case e.Cashed(points=points):
            return Banner("won", icon("dice"), "A full set!", f"{who} scored {points}")
        case e.Toasted(other=other):
            return Banner(
                "good", icon("race-toast"), "Santé!", f"{who} toasted {voice.whom(other)}"
            )
        case e.Slept(why="drunk"):
            return Banner("bad", icon("race-night"), "One too many", f"{who} fell asleep")
        case e.Dawned(_, day, length):
            return Banner("night", icon("race-night"), f"Day {day} dawns", f"{length} TU to spend")
    return None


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
                return each.seat, "Bottle and coaster!" if each.coaster else "Bottle!"
            case e.Bought():
                return each.seat, f"+{each.beers} {each.colour}"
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
