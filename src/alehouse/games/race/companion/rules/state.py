"""The companion's state: the pieces, and how they lay before each entry that stands."""

from typing import Any

from alehouse.core.errors import IllegalMove
from alehouse.core.game import CHANCE, Game, Move, Odds, OpenView, State, View
from alehouse.games.race.companion.rules import entries as e
from alehouse.games.race.companion.rules import events
from alehouse.games.race.companion.rules import pieces as p
from alehouse.games.race.companion.rules.events import Happened
from alehouse.games.race.expansions.market import COLOURS, OPENINGS
from alehouse.language import _

ANYONE = 0
"""The seat that makes every entry, whichever phone it comes from."""


class CompanionState(State, frozen=True):
    pieces: p.Pieces
    past: tuple[tuple[p.Pieces, Move], ...] = ()
    """Each entry with the pieces as it found them. Undoing one undoes the rolls that followed."""
    drawing: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        """Once every score is in. Entries go on, so that all can be corrected."""
        return tuple(result.winners) if (result := self.pieces.result) else ()

    def _moves(self) -> tuple[Move, ...]:
        return ()

    def _chances(self) -> Odds:
        if self.drawing:
            return tuple((e.Opening(*pair), 1 / len(OPENINGS)) for pair in OPENINGS)
        odds = self.pieces.rules.dice.odds(self.pieces.pool.unrolled[0])
        return tuple((e.Roll(die), chance) for die, chance in odds.items())

    def _allows(self, move: Move) -> bool:
        return super()._allows(move) if self.actor is CHANCE else not self._why_not(move)

    def _why_not(self, move: Move) -> str:
        if self.actor is CHANCE:
            return super()._why_not(move)
        try:
            self._apply(move, [])
        except IllegalMove as error:
            return str(error)
        return ""

    def _apply(self, move: Move, log: list[Happened]) -> "CompanionState":
        after = self._undo(move, log) if isinstance(move, e.Undo) else self._add(move, log)
        if (result := after.pieces.result) and result != self.pieces.result:
            log.append(events.Ranked(None, list(result.totals), list(result.places)))
        return after

    def _add(self, move: Move, log: list[Happened]) -> "CompanionState":
        if isinstance(move, e.Opening) and not self.drawing:
            raise IllegalMove(_("only a draw opens the market: give each cube's level instead"))
        pieces, event = _enter(self.pieces, move)
        log.append(event)
        if isinstance(move, e.Draw):
            return CompanionState(self.game, CHANCE, pieces, (*self.past, (pieces, move)), True)
        past = self.past if self.actor is CHANCE else (*self.past, (self.pieces, move))
        return settled(self.game, pieces, past)

    def _undo(self, undo: e.Undo, log: list[Happened]) -> "CompanionState":
        if not self.past:
            raise IllegalMove(_("there is nothing to undo"))
        if undo.entry != len(self.past):
            raise IllegalMove(_("that is not the last entry"))
        pieces, move = self.past[-1]
        undone = _enter(pieces, move)[1].event()
        log.append(events.Undid(undone.seat, undone.kind, undone.facts))
        return settled(self.game, pieces, self.past[:-1])

    def _table(self) -> dict[str, Any]:
        pieces, result = self.pieces, self.pieces.result
        dice = pieces.pool.to_json() | {"unrolled": list(pieces.pool.unrolled)}
        return {
            "market": dict(zip(COLOURS, pieces.levels, strict=True)) if pieces.levels else None,
            "dice": dice if pieces.rules.dice_master else None,
            "sets": list(pieces.sets),
            "points": [pieces.points(seat) for seat in range(self.game.players)],
            "entries": len(self.past),
            "scores": list(pieces.scores),
            "totals": list(pieces.totals),
            "places": list(result.places) if result else None,
            "winners": list(self.winners),
        }


def state_of(view: View) -> CompanionState:
    assert isinstance(view, OpenView)
    assert isinstance(view.state, CompanionState)
    return view.state


def settled(
    game: Game, pieces: p.Pieces, past: tuple[tuple[p.Pieces, Move], ...] = ()
) -> CompanionState:
    """Chance rolls what must be rolled. Real dice hold up no other entry while they wait."""
    rolls = pieces.pool.unrolled and not pieces.rules.real_dice
    return CompanionState(game, CHANCE if rolls else ANYONE, pieces, past)


def _enter(pieces: p.Pieces, move: Move) -> p.Outcome:
    match move:
        case e.TripEntry():
            return p.travel(pieces, move)
        case e.NoLift():
            return p.console(pieces, move)
        case e.Exchange():
            return p.exchange(pieces, move)
        case e.Roll():
            return p.roll(pieces, move)
        case e.Opening():
            return p.open_market(pieces, move)
        case e.SetLevel():
            return p.set_level(pieces, move)
        case e.SetDie():
            return p.set_die(pieces, move)
        case e.SetSets():
            return p.set_sets(pieces, move)
        case e.SetScores():
            return p.set_scores(pieces, move)
        case e.Draw() if p.UNSET in pieces.levels:
            return pieces, events.Drew(None)
        case e.Draw():
            raise IllegalMove(_("there is no market to set up"))
    raise IllegalMove(f"'{move}' is not an entry")
