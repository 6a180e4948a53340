"""What the last step did: the banner over the map, and how long it all stays on show."""

from markupsafe import Markup
from msgspec import Struct

from alehouse.core.events import Event
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race.board import kit
from alehouse.games.race.game import Race
from alehouse.games.race.pieces import Stage
from alehouse.games.race.state import RaceState

FLICK, BLINK, GLANCE, LOOK, READ, STARE = 25, 150, 350, 550, 1100, 1800
DEEDS = frozenset({"travelled", "tasted", "bought"})
"""What is worth watching in another's turn. Its fares, prices and dice are in the log."""
LAYING_OUT = (Stage.MARKET, Stage.ROLL, Stage.DEAL)


class Banner(Struct, frozen=True):
    mood: str
    art: Markup
    title: str
    note: str


def banner(state: RaceState, scene: Scene) -> Banner | None:
    """For the weightiest of the step's events, if any is worth one."""
    found = (_banner(state.game, event, scene) for event in reversed(scene.events))
    return min(filter(None, found), key=lambda news: news.mood == "night", default=None)


def _banner(game: Race, event: Event, scene: Scene) -> Banner | None:
    facts = event.facts
    who = "" if event.seat is None else scene.voice.who(event.seat)
    match event.kind:
        case "travelled" if facts["delay"]:
            return Banner("bad", icon("race-train"), "Delayed!", f"{who} lost {facts['delay']} TU")
        case "stranded":
            note = f"{who} waited {facts['time']} TU in vain"
            return Banner("bad", icon("race-hitch"), "No car stops", note)
        case "travelled" if facts["way"] == "hitch":
            note = f"{who} got a lift to {game.place_name(facts['to'])}"
            return Banner("good", icon("race-hitch"), "A car stops!", note)
        case "claimed":
            name = game.map.objectives[facts["card"] - 1].name
            return Banner("won", icon("trophy"), name, f"{who} won it: +{facts['points']}")
        case "cashed":
            return Banner("won", icon("dice"), "A full set!", f"{who} scored {facts['points']}")
        case "toasted":
            note = f"{who} toasted {scene.voice.whom(facts['with'])}"
            return Banner("good", icon("race-toast"), "Santé!", note)
        case "slept" if facts["why"] == "drunk":
            return Banner("bad", icon("race-night"), "One too many", f"{who} fell asleep")
        case "dawned":
            note = f"{facts['length']} TU to spend"
            return Banner("night", icon("race-night"), f"Day {facts['day']} dawns", note)
    return None


def protagonist(state: RaceState, scene: Scene) -> int:
    """Whom a picture is about: the seat that is to choose, or else the one that has just acted."""
    told = (event.seat for event in scene.events if event.text and event.seat is not None)
    return state.mover if scene.moves else next(told, state.mover)


def gain(scene: Scene) -> tuple[int, str] | None:
    """A seat, and what rises from its pawn."""
    for event in scene.events:
        facts, seat = event.facts, event.seat
        if seat is not None and event.kind in ("tasted", "toasted", "drank", "cashed"):
            return seat, f"+{facts['points']}"
        if seat is not None and event.kind == "collected":
            return seat, "Bottle and coaster!" if facts["coaster"] else "Bottle!"
        if seat is not None and event.kind == "bought":
            return seat, f"+{facts['beers']} {facts['colour']}"
    return None


def flash(scene: Scene, news: Banner | None) -> Markup:
    if not news:
        return Markup()
    return kit.render("dock.flash", scene.ply, news.mood, news.art, news.title, news.note)


def hold(state: RaceState, scene: Scene, news: Banner | None) -> int:
    kinds, own = (
        {event.kind for event in scene.events},
        protagonist(state, scene) == scene.view.seat,
    )
    if news:
        return STARE if news.mood == "night" or (own and news.mood != "good") else READ
    if kinds <= {"rolled", "dealt", "priced"}:
        return FLICK if state.stage in LAYING_OUT else BLINK
    if kinds & DEEDS and not scene.view.acting:
        return LOOK
    return GLANCE if own else BLINK
