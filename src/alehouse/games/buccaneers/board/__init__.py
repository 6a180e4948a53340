"""Beer Buccaneers in the browser: islands at sea, a tray for the jug and dice, and three racks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from alehouse.core.game import Step, View
from alehouse.drawing import macro
from alehouse.drawing.board import Board, Compared, Luck, Picture, Scene, Score
from alehouse.drawing.icons import sprite
from alehouse.games.buccaneers.board import buttons, captions
from alehouse.games.buccaneers.house_rules import SIDES
from alehouse.games.buccaneers.rules import events as ev
from alehouse.games.buccaneers.rules.dice import (
    ALL_DICE,
    Colour,
    Colours,
    Dice,
    Die,
    Face,
    only,
    without,
)
from alehouse.games.buccaneers.rules.moves import SPARE, Draw, Lock, Raid, Roll
from alehouse.games.buccaneers.rules.odds import bust_risk
from alehouse.games.buccaneers.rules.state import seen
from alehouse.games.buccaneers.rules.turn import SKULLS_TO_BUST
from alehouse.games.buccaneers.text.dice import colour_name, named, so_many
from alehouse.games.buccaneers.text.prompts import describe
from alehouse.language import N_, _, by_language, listing, pgettext

PACKAGE = __name__

HOLDS: dict[type[ev.Happened], tuple[int, int]] = {
    ev.Won: (2200, 2200),
    ev.Collapsed: (2600, 2600),
    ev.Bust: (2100, 2100),
    ev.Raided: (900, 1600),
    ev.Banked: (900, 1100),
    ev.Rolled: (1300, 1300),
    ev.Spared: (300, 900),
    ev.Locked: (200, 450),
    ev.Drew: (300, 350),
}
"""Milliseconds for one's own step and for another's, by the first of these that it has."""
LANDING = 600
"""Milliseconds that dice tumble, as in board.css."""

ROLLED = (N_("Jugs rolled"), N_("Shields rolled"), N_("Boots rolled"), N_("Skulls rolled"))


class BuccaneersBoard(Board):
    stylesheet = "board/board.css"

    def still(self) -> Markup:
        return _part("still", self.game.players, tuple(map(str, Colour)), tuple(map(str, Face)))

    def draw(self, scene: Scene) -> Picture:
        return _Drawing(scene).picture()

    def cover(self) -> Markup:
        return sprite(PACKAGE) + macro(PACKAGE, "art.html", "cover")()

    def tally(self, view: View) -> list[Score]:
        return [Score(_("Points"), tuple(island.score for island in seen(view).islands))]

    def luck(self, steps: Sequence[Step], seat: int) -> list[Luck]:
        """Each draw is set beside the jug that it came from, and each roll beside the hand."""
        got, expected = defaultdict[str, float](float), defaultdict[str, float](float)
        greens, busts, rolled = _("Green dice drawn"), _("Busts"), [*map(_, ROLLED)]
        for step in steps:
            state, move = seen(step.before.view(None)), step.move
            turn, sides = state.turn, state.game.sides
            if state.seat == seat and isinstance(move, Draw):
                got[greens] += move.colours.count(Colour.GREEN)
                expected[greens] += turn.jug.count(Colour.GREEN) / len(turn.jug) * len(move.colours)
            elif state.seat == seat and isinstance(move, Roll):
                for face, label in zip(Face, rolled, strict=True):
                    got[label] += len(only(move.dice, face))
                    expected[label] += sum(sides[colour][face] for colour in turn.hand) / SIDES
                got[busts] += turn.roll(move).bust
                expected[busts] += bust_risk(turn, sides)
        return [Luck(label, got[label], expected[label]) for label in (greens, *rolled, busts)]


class ShownDie(NamedTuple):
    """A die on the tray or in a rack. One in hand has no face."""

    colour: Colour
    face: Face | None = None
    fate: str = ""
    pick: str = ""
    marked: bool = False
    stowed: bool = False

    @property
    def name(self) -> str:
        if self.face is None:
            return colour_name(self.colour)
        return named(Die(self.colour, self.face))

    @property
    def art(self) -> str:
        return str(self.colour) if self.face is None else f"{self.colour}-{self.face}"


@by_language(lru_cache(maxsize=8192))
def _part(name: str, *arguments: object) -> Markup:
    """A macro of the board. Most parts are the same from step to step, and for every watcher."""
    return macro(PACKAGE, "board.html", name)(*arguments)


def _joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))  # `Markup.join` would look for something to escape in each


def _at_ply(part: Markup, ply: int) -> Markup:
    """What animates needs new ids at each step. It shows no names, so it has no other `{ply}`."""
    return Markup(str.replace(part, "{ply}", str(ply)))


class _Drawing:
    """One picture in the making."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.state = scene, (state := seen(scene.view))
        self.happened = [ev.EVENTS.read(event) for event in scene.events]
        drawn = state.phase == "roll" and not state.roll
        self.waits = drawn and state.seat == scene.view.seat and not scene.stopped
        # A finished turn stays on the tray until the next player shakes the jug.
        self.last = None if state.roll or (drawn and not self.waits) else state.last_turn
        self.turn = self.last.dice if self.last else state.turn
        locking = scene.moves and state.phase == "lock"
        self.compared = {each.move: each for each in scene.compared()}
        self.choices = buttons.choices(state, scene) if locking and not self.compared else []

    def picture(self) -> Picture:
        scene, state, last, waits = self.scene, self.state, self.last, self.waits
        kinds = {type(each) for each in self.happened}
        mood, rolled = next((kind for kind in HOLDS if kind in kinds), None), ev.Rolled in kinds
        motion = "tumbling" if rolled else "rattling" if mood is ev.Drew and not waits else ""
        tips = captions.tips(state) if waits or scene.moves else ()
        tray = self.tray() if not waits or last else ()
        dice = _joined(_part("on_tray", place, die, motion) for place, die in enumerate(tray, 1))
        glow = _part("mood", mood.kind() if mood else "", min(self.turn.skulls, SKULLS_TO_BUST))
        parts = {
            **{f"bb-island-{seat}": self.island(seat) for seat in range(state.game.players)},
            "bb-caption": _part("caption", *self.caption(), last.outcome if last else ""),
            "bb-jug": _jug(ALL_DICE if waits else self.turn.jug, motion == "rattling", waits),
            "bb-dice": _at_ply(dice, scene.ply) if tray else _part("no_dice"),
            "bb-racks": self.racks(fresh=rolled),
            "bb-actions": self.actions(),
            "bb-tips": _part("tips", tuple((kind, _(captions.TIPS[kind])) for kind in tips)),
            "bb-mood": _at_ply(glow, scene.ply),
        }
        if not mood:
            return Picture(parts, hold=200, waits=waits)
        own, others = HOLDS[mood]
        hold = own if scene.events[0].seat == scene.view.seat else others
        return Picture(parts, hold, waits, suspense=LANDING if rolled else 0)

    def caption(self) -> tuple[str, str]:
        if self.scene.stopped:
            return _("Game over"), self.scene.stopped
        if self.last:
            return captions.result(self.last, self.state.game.rules.target, self.scene.voice)
        return captions.under_way(self.state, self.happened, self.scene.voice)

    def island(self, seat: int) -> Markup:
        scene, state, move, raid = self.scene, self.state, Raid(seat), None
        island, name, target = state.islands[seat], scene.voice.who(seat), state.game.rules.target
        promised = (state.stopping().after if seat == state.seat else island).score
        playing = self.last.seat if self.last and not self.waits else state.seat
        active, badge = seat == playing and not scene.stopped, self.badge(seat)
        if move in scene.moves:
            label = describe(state, move, scene.voice)
            compared = self.compared.get(move)
            raid = buttons.Button(str(move), label, "", move == scene.marked, compared=compared)
        return _part("island", seat, name, island, promised, target, active, raid, *badge)

    def badge(self, seat: int) -> tuple[str, str]:
        """What last befell an island: its kind, and its text."""
        last = self.state.last_turn
        if seat in self.state.winners_without(self.scene.resigned):
            return "won", pgettext("island", "Won")
        if any(isinstance(each, ev.Raided) and each.victim == seat for each in self.happened):
            return "raided", _("Raided!")
        if not last or last.seat != seat:
            return "", ""
        if last.outcome == "banked":
            return "banked", f"+{last.points}"
        return "bust", _("Bust!") if last.outcome == "bust" else _("Overrun!")

    def tray(self) -> tuple[ShownDie, ...]:
        """The roll with what becomes of each die, or between rolls the dice in hand."""
        state, last = self.state, self.last
        if last:
            fatal = only(last.roll, Face.SKULL) if last.dice.bust else ()
            return tuple(ShownDie(*die, "fatal" if die in fatal else "") for die in last.roll)
        locked = next((each for each in self.happened if isinstance(each, ev.Locked)), None)
        if not locked and state.phase in ("draw", "roll"):
            return tuple(map(ShownDie, state.turn.hand))
        left = list(locked.left) if locked else []
        picks = buttons.picks(state.roll) if self.choices else {}
        advised = next((c.left for c in self.choices if c.stop.marked or c.again.marked), ())
        tray = []
        for place, die in enumerate(state.roll):
            undecided = "" if self.compared else "locked"
            fate = str(die.face) if die.face in (Face.BOOT, Face.SKULL) else undecided
            if left and str(die) in left:
                left.remove(str(die))
                fate = "left"
            stowed = bool(locked) and fate in ("locked", "skull")
            tray.append(ShownDie(*die, fate, picks.get(place, ""), place in advised, stowed))
        return tuple(tray)

    def racks(self, fresh: bool) -> Markup:
        """What is locked, with the jugs and shields showing for as long as they aren't left."""
        last, choices, whole = self.last, self.choices, self.turn.lock()
        rolled = (last or self.state).roll if fresh or choices else ()
        jugs, shields, skulls = _racked(whole.locked, rolled, fresh, bool(choices))
        counts = tuple((choice.when, choice.jugs) for choice in choices) or (("", whole.jugs),)
        held = [(choice.when, choice.shields) for choice in choices] or [("", whole.shields)]
        island = self.state.island
        to_rebuild = tuple((when, captions.to_rebuild(number, island)) for when, number in held)
        stake, to_bust = _("At stake"), _("{number} to bust", number=SKULLS_TO_BUST - whole.skulls)
        if last:
            stake, counts = (
                (_("Spilled"), counts) if whole.bust else (_("Banked"), (("", last.points),))
            )
            to_rebuild, to_bust = (("", _("Shields")),), _("Skulls")
        racks = (
            _part("rack", "jug", (("", stake),), jugs, counts),
            _part("rack", "shield", to_rebuild, shields),
            _part("rack", "skull", (("", to_bust),), skulls),
        )
        return _joined(racks)

    def actions(self) -> Markup:
        scene = self.scene
        if scene.stopped:
            return _part("note", _("No more dice will be rolled."))
        if self.waits:
            return _part("reveal", captions.invitation(self.state, scene.voice))
        if self.choices:
            return _joined(_part("pair", c.when, c.stop, c.again) for c in self.choices)
        if self.compared and self.state.phase == "lock":
            return _part("comparison", tuple(map(self.lock, self.compared.values())))
        if scene.moves:
            spare = buttons.Button(str(SPARE), _("Spare"), _("raid nobody"), scene.marked == SPARE)
            return _part("raiding", spare._replace(compared=self.compared.get(SPARE)))
        return _part("note", captions.meanwhile(self.state, scene.voice, halted=scene.halted))

    def lock(self, compared: Compared) -> tuple[buttons.Button, str, tuple[ShownDie, ...]]:
        """A move's button and its kind, with the dice that it leaves unlocked."""
        move, roll = compared.move, self.state.roll
        assert isinstance(move, Lock)
        button, left = buttons.played_as(self.state, self.scene, move)
        dice = tuple(ShownDie(*roll[place]) for place in left)
        return button._replace(compared=compared), "again" if move.again else "stop", dice


@by_language(lru_cache(maxsize=512))
def _jug(jug: Colours, shaking: bool, waits: bool) -> Markup:
    places = tuple(
        (str(colour), place - ALL_DICE.index(colour) < jug.count(colour))
        for place, colour in enumerate(ALL_DICE)
    )
    contents = listing(so_many(colour, number) for colour, number in Counter(jug).items())
    return _part("jug", places, contents or pgettext("in the jug", "nothing"), shaking, waits)


@lru_cache(maxsize=4096)
def _racked(locked: Dice, rolled: Dice, fresh: bool, picking: bool) -> list[tuple[ShownDie, ...]]:
    picks, fate = buttons.picks(rolled) if picking else {}, "new" if fresh else ""
    dice = [ShownDie(*die) for die in without(locked, rolled)]
    dice += [ShownDie(*die, fate, picks.get(place, "")) for place, die in enumerate(rolled)]
    racks = Face.JUG, Face.SHIELD, Face.SKULL
    return [tuple(die for die in dice if die.face is face) for face in racks]
