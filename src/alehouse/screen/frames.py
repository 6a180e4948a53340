"""A table's steps as frames: pictures with their words, which the page shows at its own pace."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from alehouse.drawing.board import Regions, Scene
from alehouse.language import _
from alehouse.screen.levels import level_name
from alehouse.screen.onlooker import Line, Moment, Onlooker
from alehouse.screen.outcome import outcome
from alehouse.tables.model.table import PlayedStep

YOUNG = 80
"""A game of at most so many steps is played from its start to someone who has just come."""
LAST_LOOK = 1200
"""Milliseconds that a hand stays on show before the device is to be passed on."""


class Cover(Struct, frozen=True):
    """Whom the device is to be passed to."""

    seat: int
    name: str


class Frame(Struct, frozen=True):
    ply: int
    parts: Regions
    hold: int
    waits: bool
    lines: Sequence[Line]
    actor: int | None
    headline: str
    mine: bool
    """Whether the turn is that of someone at this device."""
    prompt: str = ""
    yours: bool = False
    """Whether a move can be made from it."""
    forced: str | None = None
    cover: Cover | None = None
    suspense: int = 0


def frame(onlooker: Onlooker, moment: Moment, scene: Scene) -> Frame:
    picture, by_hand = onlooker.board.draw(scene), onlooker.by_hand
    turn, seat = onlooker.mode.turn(moment.turn), scene.view.seat
    shown = Frame(
        moment.ply,
        picture.parts,
        picture.hold,
        picture.waits and seat in by_hand,
        onlooker.lines_of(scene, moment),
        turn,
        onlooker.headline(turn, moment.ply),
        mine=turn in by_hand,
        suspense=picture.suspense,
    )
    if onlooker.covers and turn in by_hand and seat is not None and seat != turn:
        # The next player is called only once this one's hand is covered.
        headline = _("{name}'s turn is over", name=onlooker.voice.name(seat))
        return replace(shown, actor=seat, headline=headline, mine=False)
    return shown


def since(onlooker: Onlooker, missed: Sequence[PlayedStep]) -> list[Frame]:
    """A frame for each of the steps that lead to now, or if there are none, for now."""
    following = [played.step for played in missed[1:]]
    moments = [
        Moment(played.ply, played.step.after, played.step, after)
        for played, after in zip_longest(missed, following)
    ]
    return [*(_past(onlooker, moment) for moment in moments[:-1]), *_present(onlooker)]


def from_start(onlooker: Onlooker) -> list[Frame] | None:
    """The whole game, if it is young and the onlooker has had no part in it yet."""
    table, played = onlooker.table, onlooker.table.recent
    seats = onlooker.seats or range(table.game.players)
    begun = any(step.step.before.actor in seats for step in played)
    if begun or table.status == "over" or not 0 < table.length == len(played) <= YOUNG:
        return None
    first = played[0]
    start = Moment(first.ply - 1, first.step.before, following=first.step)
    return [_past(onlooker, start), *since(onlooker, played)]


def _past(onlooker: Onlooker, moment: Moment) -> Frame:
    return frame(onlooker, moment, onlooker.scene(moment, onlooker.seat_at(moment)))


def _present(onlooker: Onlooker) -> list[Frame]:
    table, now = onlooker.table, Moment.now(onlooker.table)
    scene = onlooker.scene(now, onlooker.seat_at(now), playable=True)
    shown = frame(onlooker, now, scene)
    if (standstill := onlooker.mode.standstill(table)) or table.actor is None:
        headline = standstill or verdict(onlooker)
        return [replace(shown, actor=None, headline=headline, mine=False, waits=False)]
    if onlooker.covered:
        cover = Cover(table.actor, onlooker.voice.name(table.actor))
        if onlooker.uncovered is None:
            return [replace(shown, cover=cover, suspense=0)]
        # Whoever holds the device sees how their move came out, and then it is covered.
        bare = frame(onlooker, now, onlooker.scene(now, None))
        return [
            replace(shown, hold=max(shown.hold, LAST_LOOK)),
            replace(bare, lines=(), cover=cover, suspense=0),
        ]
    if not onlooker.mode.may_move(table, onlooker.caller):
        return [replace(shown, prompt=_meanwhile(onlooker, table.actor))]
    forced = str(scene.moves[0]) if len(scene.moves) == 1 else None
    return [replace(shown, prompt=table.game.prompt(scene.view), yours=True, forced=forced)]


def _meanwhile(onlooker: Onlooker, actor: int) -> str:
    seat = onlooker.table.seats[actor]
    if seat.stand_in:
        return _("A {level} bot stands in while it gets ready.", level=level_name(seat.player))
    if not onlooker.seats:
        return _("You are watching.")
    return _("Thinking…") if seat.bot else ""


def verdict(onlooker: Onlooker) -> str:
    """Who won a game that is over."""
    return outcome(onlooker.table.company, onlooker.voice, cheered=onlooker.seats)
