"""What a seat knows: the table, its own hand, and all that counting cards tells it."""

from random import Random
from typing import Any

from msgspec.structs import replace

from alehouse.core.game import Move, State, View
from alehouse.games.booty.rules.base import BootyBase
from alehouse.games.booty.rules.cards import HAND, NAMES, PLAYS_A_TURN, Cards, Hands, minus, names
from alehouse.games.booty.rules.counting import Deduction, deduce_as_player, deduce_as_spectator
from alehouse.games.booty.rules.grid import EMPTY, Square, moved
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.tabletop import Tabletop


class BootyView(View, frozen=True):
    game: BootyBase
    table: Tabletop
    hand: Cards
    hand_sizes: tuple[int, ...]
    held: Hands
    """The hands when the deck last ran out; empty for a spectator."""

    @property
    def winners(self) -> tuple[int, ...]:
        return self.table.winners

    @property
    def deck_size(self) -> int:
        return len(self.table.face_down) - sum(self.hand_sizes)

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

    def plunder_by(self, move: Play) -> tuple[Square, ...]:
        """The coins that a card would take at once, which only the second of a turn can."""
        coins = self.table.coins
        return self.game.grid.runs(moved(coins, move.square)) if self.plays_left == 1 else ()

    def deductions(self) -> tuple[Deduction, ...]:
        """Accounts that between them allow just the hands that are possible. A player has one."""
        table = self.table
        if self.seat is None:
            return deduce_as_spectator(table.shuffles, table.played, table.face_down)
        return (deduce_as_player(self.seat, self.hand, self.held, table.played, table.face_down),)

    def known(self) -> Hands:
        """The cards that each seat certainly holds."""
        deductions, hands = self.deductions(), []
        for seat, size in enumerate(self.hand_sizes):
            known, *others = {deduction.certain(seat, size) for deduction in deductions}
            for other in others:
                known = minus(known, *minus(known, *other))
            hands.append(known)
        return tuple(hands)

    def sample(self, rng: Random) -> State:
        deduction = rng.choice(self.deductions())
        hands, deck = deduction.deal(self.hand_sizes, rng)
        state = replace(self.game.start(), actor=self.actor, table=self.table)
        return replace(state, hands=hands, deck=deck, held=deduction.held)

    def to_json(self) -> dict[str, Any]:
        table, grid, known = self.table, self.game.grid, self.known()
        coins = map(table.coin, range(grid.columns))
        return {
            "rows": grid.rows,
            "columns": grid.columns,
            "jolly_rogers": list(map(str, grid.jolly_rogers)),
            "coins": [None if coin.row == EMPTY else str(coin) for coin in coins],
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
            "unseen": names(minus(table.face_down, *known[0], *known[1])),
            "last_turn": self._last_turn(),
        }

    def buried(self) -> list[Square]:
        """The squares on which the latest turn buried coins."""
        trail = self.table.trail
        if trail is None or EMPTY in self.table.coins:
            return []
        return [self.game.grid.jolly_rogers[square.column] for square in trail.plundered]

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
