"""Beer Buccaneers in the browser: islands at sea, a tray for the jug and dice, and three racks."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from alehouse.core.game import Game, View
from alehouse.core.text import listing
from alehouse.drawing import macro
from alehouse.drawing.board import Picture, Scene, Score
from alehouse.games.buccaneers import captions, offers, words
from alehouse.games.buccaneers.dice import (
    ALL_DICE,
    BOOT,
    JUG,
    SHIELD,
    SKULL,
    Colour,
    Colours,
    Dice,
    Die,
    Face,
    only,
    without,
)
from alehouse.games.buccaneers.game import seen
from alehouse.games.buccaneers.luck import luck
from alehouse.games.buccaneers.moves import SPARE, Raid
from alehouse.games.buccaneers.offers import Choice, Offer
from alehouse.games.buccaneers.state import BuccaneersState, LastTurn
from alehouse.games.buccaneers.turn import SKULLS_TO_BUST

__all__ = ["cover", "draw", "luck", "still", "tally"]

PACKAGE = "alehouse.games.buccaneers"

HOLDS = {
    "won": (2200, 2200),
    "collapsed": (2600, 2600),
    "bust": (2100, 2100),
    "raided": (900, 1600),
    "banked": (900, 1100),
    "rolled": (1300, 1300),
    "spared": (300, 900),
    "locked": (200, 450),
    "drew": (300, 350),
}
"""Milliseconds for one's own step and for another's, by the first of these that it has."""
LANDING = 600
"""Milliseconds that dice tumble, as in board.css."""

TAGS = {"locked": "Locked", "left": "Left", "boot": "Re-rolls", "skull": "Skull"}


class Shown(NamedTuple):
    """A die on the tray or in a rack."""

    name: str
    colour: str
    fate: str = ""
    tag: str = ""
    pick: str = ""
    marked: bool = False


class Badge(NamedTuple):
    """What last befell an island."""

    kind: str
    text: str


@lru_cache(maxsize=8192)
def _part(name: str, *arguments: object) -> Markup:
    """A macro of the board. Most parts are the same from step to step, and for every watcher."""
    return macro(PACKAGE, "board.html", name)(*arguments)


def still(game: Game) -> Markup:
    return _part("still", game.players, tuple(map(str, Colour)), tuple(map(str, Face)))


def cover() -> Markup:
    return macro(PACKAGE, "art.html", "cover")()


def tally(view: View) -> list[Score]:
    return [Score("Points", tuple(island.score for island in seen(view).islands))]


def draw(scene: Scene) -> Picture:
    state, kinds = seen(scene.view), {event.kind for event in scene.events}
    drawn = state.phase == "roll" and not state.roll
    waits = drawn and state.seat == scene.view.seat and not scene.stopped
    # A finished turn stays on the tray until the next player shakes the jug.
    last = None if state.roll or (drawn and not waits) else state.last_turn
    choices = offers.choices(state, scene) if scene.moves and state.phase == "lock" else []
    turn = last.dice if last else state.turn
    mood = next((kind for kind in HOLDS if kind in kinds), "")
    tips = captions.tips(state) if waits or scene.moves else ()
    said = captions.result(state, last, scene.voice) if last else captions.under_way(state, scene)
    if scene.stopped:
        said = "Game over", scene.stopped
    tray = _tray(state, scene, last, choices) if not waits or last else ()
    motion = "tumbling" if "rolled" in kinds else "rattling" if mood == "drew" and not waits else ""
    active = last.seat if last and not waits else state.seat
    parts = {
        **{
            f"bb-island-{seat}": _island(state, scene, seat, seat == active and not scene.stopped)
            for seat in range(state.game.players)
        },
        "bb-caption": _part("caption", *said, last.outcome if last else ""),
        "bb-jug": _jug(ALL_DICE if waits else turn.jug, motion == "rattling", waits),
        "bb-dice": _part("dice", tray, motion, scene.ply if tray else 0),
        "bb-racks": _racks(state, last, choices, fresh="rolled" in kinds),
        "bb-actions": _actions(state, scene, choices, waits),
        "bb-tips": _part("tips", tuple((kind, captions.TIPS[kind]) for kind in tips)),
        "bb-mood": _part("mood", mood, min(turn.skulls, SKULLS_TO_BUST), scene.ply),
    }
    if not mood:
        return Picture(parts, hold=200, waits=waits)
    own, others = HOLDS[mood]
    hold = own if scene.events[0].seat == scene.view.seat else others
    return Picture(parts, hold, waits, suspense=LANDING if motion == "tumbling" else 0)


def _island(state: BuccaneersState, scene: Scene, seat: int, active: bool) -> Markup:
    island, move = state.islands[seat], Raid(seat)
    promised = state.stopping(state.turn.lock()).score if seat == state.seat else island.score
    raid = None
    if move in scene.moves:
        raid = Offer(str(move), words.describe(state, move, scene.voice), "", move == scene.marked)
    name, target, badge = scene.voice.who(seat), state.game.rules.target, _badge(state, scene, seat)
    return _part("island", seat, name, island, promised, target, active, badge, raid)


def _badge(state: BuccaneersState, scene: Scene, seat: int) -> Badge | None:
    last = state.last_turn
    if seat in state.winners:
        return Badge("won", "Won")
    if any(event.kind == "raided" and event.facts["victim"] == seat for event in scene.events):
        return Badge("raided", "Raided!")
    if not last or last.seat != seat:
        return None
    if last.outcome == "banked":
        return Badge("banked", f"+{last.after.score - last.before.score}")
    return Badge("bust", "Bust!" if last.outcome == "bust" else "Overrun!")


@lru_cache(maxsize=512)
def _jug(jug: Colours, shaking: bool, waits: bool) -> Markup:
    places = tuple(
        (str(colour), place - ALL_DICE.index(colour) < jug.count(colour))
        for place, colour in enumerate(ALL_DICE)
    )
    contents = listing(f"{number} {colour}" for colour, number in Counter(jug).items())
    return _part("jug", places, contents or "nothing", shaking, waits)


@lru_cache(maxsize=1024)
def _shown(die: Die, fate: str = "", tag: str = "", pick: str = "", marked: bool = False) -> Shown:
    return Shown(f"{die.colour} {die.face}", str(die.colour), fate, tag, pick, marked)


def _tray(
    state: BuccaneersState, scene: Scene, last: LastTurn | None, choices: list[Choice]
) -> tuple[Shown, ...]:
    """The roll with what becomes of each die, or between rolls the dice in hand."""
    if last:
        fatal = only(last.roll, SKULL) if last.dice.bust else ()
        return tuple(_shown(die, "fatal" if die in fatal else "") for die in last.roll)
    locked = next((event for event in scene.events if event.kind == "locked"), None)
    if not locked and state.phase in ("draw", "roll"):
        return tuple(Shown(str(colour), str(colour)) for colour in state.turn.hand)
    left = list(locked.facts["left"]) if locked else []
    picks = offers.picks(state.roll) if choices else {}
    advised = next((c.left for c in choices if c.stop.marked or c.again.marked), ())
    tray = []
    for place, die in enumerate(state.roll):
        fate = str(die.face) if die.face in (BOOT, SKULL) else "locked"
        if str(die) in left:
            left.remove(str(die))
            fate = "left"
        stowed = " stowed" if locked and fate in ("locked", "skull") else ""
        tray.append(_shown(die, fate + stowed, TAGS[fate], picks.get(place, ""), place in advised))
    return tuple(tray)


@lru_cache(maxsize=4096)
def _racked(locked: Dice, rolled: Dice, fresh: bool, picking: bool) -> list[tuple[Shown, ...]]:
    picks = offers.picks(rolled) if picking else {}
    return [
        (
            *(_shown(die) for die in without(only(locked, face), rolled)),
            *(
                _shown(die, "new" if fresh else "", pick=picks.get(place, ""))
                for place, die in enumerate(rolled)
                if die.face is face
            ),
        )
        for face in (JUG, SHIELD, SKULL)
    ]


def _racks(
    state: BuccaneersState, last: LastTurn | None, choices: list[Choice], fresh: bool
) -> Markup:
    """What is locked, with the jugs and shields showing for as long as they aren't left."""
    turn, roll = (last.dice, last.roll) if last else (state.turn, state.roll)
    rolled = roll if fresh or choices else ()
    whole = turn.lock()
    racks = _racked(whole.locked, rolled, fresh, bool(choices))
    counts = tuple((choice.when, choice.jugs) for choice in choices) or (("", whole.jugs),)
    if not last:
        shields = [(choice.when, choice.shields) for choice in choices] or [("", len(racks[1]))]
        to_rebuild = tuple((when, captions.to_rebuild(held)) for when, held in shields)
        to_bust = f"{SKULLS_TO_BUST - turn.skulls} to bust"
        return _part("racks", "At stake", counts, to_rebuild, to_bust, *racks)
    banked = (("", last.after.score - last.before.score),)
    stake = ("Spilled", counts) if turn.bust else ("Banked", banked)
    return _part("racks", *stake, (("", "Shields"),), "Skulls", *racks)


def _actions(state: BuccaneersState, scene: Scene, choices: list[Choice], waits: bool) -> Markup:
    if scene.stopped:
        return _part("note", "No more dice will be rolled.")
    if waits:
        return _part("reveal", captions.invitation(state, scene.voice))
    if choices:
        return _part("choices", tuple(choices))
    if scene.moves:
        return _part("raiding", Offer(str(SPARE), "Spare", "raid nobody", scene.marked == SPARE))
    return _part("note", captions.meanwhile(state, scene.voice))
