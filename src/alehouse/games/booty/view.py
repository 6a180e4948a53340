"""What a seat knows: the table, its own hand, and all that counting cards tells it."""

from random import Random
from typing import TYPE_CHECKING, Any

from alehouse.core.game import Move, View
from alehouse.games.booty.cards import HAND, NAMES, PACK, PLAYS_A_TURN, Cards, Hands, minus, names
from alehouse.games.booty.counting import Reading, read_as_player, read_as_spectator
from alehouse.games.booty.grid import EMPTY, Square
from alehouse.games.booty.state import BootyState
from alehouse.games.booty.table import Table

if TYPE_CHECKING:
    from alehouse.games.booty.game import Booty


class BootyView(View, frozen=True):
    game: "Booty"
    table: Table
    hand: Cards
    hand_sizes: tuple[int, ...]
    held: Hands
    """The hands when the deck last ran out; empty for a spectator."""

    @property
    def winners(self) -> tuple[int, ...]:
        return self.table.winners

    @property
    def face_down(self) -> Cards:
        """The deck and both hands, together."""
        return minus(PACK, *self.table.discards, *self.table.turned_up)

    @property
    def deck_size(self) -> int:
        return len(self.face_down) - sum(self.hand_sizes)

    @property
    def plays_left(self) -> int:
        """The cards still to be played in this turn."""
        if self.table.phase != "play":
            return 0
        return self.hand_sizes[self.table.mover] - (HAND - PLAYS_A_TURN)

    @property
    def turns_left(self) -> int | None:
        """Counting the one in progress; None without a turn limit."""
        if (limit := self.game.rules.turn_limit) is None:
            return None
        return 0 if self.actor is None else limit - max(self.table.turn - 1, 0)

    def moves(self) -> tuple[Move, ...]:
        return self.game.legal_moves(self.table, self.hand) if self.acting else ()

    def readings(self) -> tuple[Reading, ...]:
        """Accounts that between them allow just the hands that are possible. A player has one."""
        table = self.table
        if self.seat is None:
            return read_as_spectator(table.shuffles, table.played, self.face_down)
        return (read_as_player(self.seat, self.hand, self.held, table.played, self.face_down),)

    def known(self) -> Hands:
        """The cards that each seat certainly holds."""
        readings, hands = self.readings(), []
        for seat, size in enumerate(self.hand_sizes):
            known, *others = {reading.certain(seat, size) for reading in readings}
            for other in others:
                known = minus(known, *minus(known, *other))
            hands.append(known)
        return tuple(hands)

    def sample(self, rng: Random) -> BootyState:
        reading = rng.choice(self.readings())
        hands, deck = reading.deal(self.hand_sizes, rng)
        return BootyState(self.game, self.actor, self.table, hands, deck, reading.held)

    def to_json(self) -> dict[str, Any]:
        table, board, known = self.table, self.game.board, self.known()
        return {
            "rows": board.rows,
            "columns": board.columns,
            "jolly_rogers": [str(board.jolly_roger(column)) for column in range(board.columns)],
            "coins": [
                None if row == EMPTY else str(Square(column, row))
                for column, row in enumerate(table.coins)
            ],
            "booty": list(table.booty),
            "pirate": str(table.pirate) if table.pirate else None,
            "phase": table.phase,
            "mover": table.mover,
            "turn": table.turn,
            "turns_left": self.turns_left,
            "plays_left": self.plays_left,
            "hand": names(self.hand),
            "hand_sizes": list(self.hand_sizes),
            "deck": self.deck_size,
            "discards": names(table.discards),
            "turned_up": names(table.turned_up),
            "known": [names(cards) for cards in known],
            "unseen": names(minus(self.face_down, *known[0], *known[1])),
            "last_turn": self._last_turn(),
        }

    def buried(self) -> list[Square]:
        """The squares on which the latest turn buried coins."""
        trail = self.table.trail
        if trail is None or EMPTY in self.table.coins:
            return []
        return [self.game.board.jolly_roger(square.column) for square in trail.plundered]

    def _last_turn(self) -> dict[str, Any] | None:
        if (trail := self.table.trail) is None:
            return None
        return {
            "seat": trail.seat,
            "slides": [
                {"card": NAMES[slide.card], "from": str(slide.start), "to": str(slide.end)}
                for slide in trail.slides
            ],
            "plundered": list(map(str, trail.plundered)),
            "buried": list(map(str, self.buried())),
        }
