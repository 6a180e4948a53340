"""The rules: the start, then turns of playing, plundering, burying, the pirate and drawing."""

from functools import cache
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.core.game import CHANCE, Move, Odds, State, View
from alehouse.games.booty.cards import HAND, NAMES, PLAYS_A_TURN, Cards, Hands, plus, without
from alehouse.games.booty.counting import NO_HANDS, Shuffle
from alehouse.games.booty.grid import EMPTY, Square, coins_owed, moved, owner, square_at
from alehouse.games.booty.moves import Draw, Pirate, Play
from alehouse.games.booty.refusals import why_not
from alehouse.games.booty.table import Slide, Table, Trail

if TYPE_CHECKING:
    from alehouse.games.booty.game import Booty

T = TypeVar("T")


class BootyState(State, frozen=True):
    game: "Booty"
    table: Table
    hands: Hands
    deck: Cards
    held: Hands = NO_HANDS
    """The hands when the deck last ran out, which both players could then work out."""

    @property
    def winners(self) -> tuple[int, ...]:
        return self.table.winners

    def _moves(self) -> tuple[Move, ...]:
        return self.game.legal_moves(self.table, self.hands[self.table.mover])

    def _chances(self) -> Odds:
        return _odds(self.deck)

    def _allows(self, move: Move) -> bool:
        table, board = self.table, self.game.board
        if type(move) is Draw:
            return self.actor is CHANCE and move.card in self.deck
        if type(move) is Play and table.phase == "play" and move.card in self.hands[table.mover]:
            column = move.square.column
            if 0 <= column < board.columns:
                return move in self.game.plays(column, table.coins[column], table.pirate)[move.card]
        if type(move) is Pirate and table.phase == "pirate":
            return move.square is None or (move.square in board and move.square != table.pirate)
        return False

    def _why_not(self, move: Move) -> str:
        return why_not(move, self.game.board, self.table, self.hands[self.table.mover])

    def _view(self, seat: int | None) -> View:
        return self.game.view_of(self, seat)

    def _apply(self, move: Move, events: list[Event]) -> State:
        if type(move) is Play:
            return self._play_card(move.card, move.square, events)
        if type(move) is Pirate:
            return self._move_pirate(move.square, events)
        assert isinstance(move, Draw)
        if self.table.phase == "turn_up":
            return self._turn_up(move.card, events)
        return self._draw(move.card, events)

    def _turn_up(self, card: int, events: list[Event]) -> "BootyState":
        """Each player turns up a card, and both are discarded. The higher starts."""
        table, state = self.table, replace(self, deck=without(self.deck, card))
        events.append(Event("turned_up", table.mover, {"card": NAMES[card]}))
        if not table.turned_up:
            return state._await_card(replace(table, turned_up=(card,), mover=1), events)
        (first,) = table.turned_up
        table = replace(table, turned_up=(), discards=plus(table.discards, first, card))
        if card == first:
            events.append(Event("tied"))
            return state._await_card(replace(table, mover=0), events)
        starter = 0 if first > card else 1
        events.append(Event("started", starter))
        return state._begin_turn(table, starter)

    def _begin_turn(self, table: Table, seat: int) -> "BootyState":
        table = replace(table, phase="play", mover=seat, turn=table.turn + 1)
        return BootyState(self.game, seat, table, self.hands, self.deck, self.held)

    def _play_card(self, card: int, end: Square, events: list[Event]) -> "BootyState":
        """A card slides a coin and is discarded. The second of a turn may plunder."""
        table, seat = self.table, self.table.mover
        start = square_at(end.column, table.coins[end.column])
        facts = {"card": NAMES[card], "from": str(start), "to": str(end)}
        events.append(Event("slid", seat, facts))
        hand = without(self.hands[seat], card)
        second = len(hand) == HAND - PLAYS_A_TURN
        earlier = table.trail.slides if second and table.trail else ()
        table = replace(
            table,
            coins=moved(table.coins, end),
            discards=plus(table.discards, card),
            played=_for_seat(table.played, seat, (*table.played[seat], card)),
            trail=Trail(seat, (*earlier, Slide(card, start, end))),
        )
        if second:
            table = self._plunder(table, events)
        actor = None if table.phase == "over" else seat
        hands = _for_seat(self.hands, seat, hand)
        return BootyState(self.game, actor, table, hands, self.deck, self.held)

    def _plunder(self, table: Table, events: list[Event]) -> Table:
        """Every run goes to the player's booty, whoever made it."""
        if plundered := self.game.board.runs(table.coins):
            seat, coins = table.mover, table.coins
            for square in plundered:
                coins = moved(coins, Square(square.column, EMPTY))
            booty = _for_seat(table.booty, seat, table.booty[seat] + len(plundered))
            facts = {"squares": list(map(str, plundered)), "booty": booty[seat]}
            events.append(Event("plundered", seat, facts))
            assert table.trail
            trail = replace(table.trail, plundered=plundered)
            table = replace(table, coins=coins, booty=booty, trail=trail)
            table = self._bury(table, plundered, events)
        if table.phase == "over":
            return table
        if table.turn == self.game.rules.turn_limit:
            events.append(Event("timed_out", None, {"turns": table.turn, "booty": [*table.booty]}))
            return replace(table, phase="over")
        return replace(table, phase="pirate")

    def _bury(self, table: Table, plundered: tuple[Square, ...], events: list[Event]) -> Table:
        """Each emptied column's owner buries a coin in it. Whoever has too few loses at once."""
        board, owed, victim = self.game.board, coins_owed(plundered), 1 - table.mover
        if table.booty[victim] < owed[victim]:
            events.append(
                Event("broke", victim, {"owed": owed[victim], "booty": table.booty[victim]})
            )
            return replace(table, phase="over")
        booty = (table.booty[0] - owed[0], table.booty[1] - owed[1])
        for seat in (table.mover, victim):
            graves = [str(board.jolly_roger(c)) for c, _ in plundered if owner(c) == seat]
            events.append(Event("buried", seat, {"squares": graves, "booty": booty[seat]}))
        return replace(table, coins=board.bury(table.coins, plundered), booty=booty)

    def _move_pirate(self, square: Square | None, events: list[Event]) -> "BootyState":
        """The pirate goes to any square, or stays."""
        table = self.table
        stood = str(table.pirate) if table.pirate else None
        if square is None:
            events.append(Event("pirate_stayed", table.mover, {"on": stood}))
        else:
            on_coin = table.coins[square.column] == square.row
            facts = {"from": stood, "to": str(square), "on_coin": on_coin}
            events.append(Event("pirate_moved", table.mover, facts))
        return self._await_card(replace(table, pirate=square or table.pirate, phase="draw"), events)

    def _draw(self, card: int, events: list[Event]) -> "BootyState":
        """A hand is filled to five cards, at the deal and at the end of a turn."""
        table, seat = self.table, self.table.mover
        hand = plus(self.hands[seat], card)
        kind = "dealt" if table.phase == "deal" else "drew"
        events.append(Event(kind, seat, {"holding": len(hand)}, {"card": NAMES[card]}))
        hands, deck = _for_seat(self.hands, seat, hand), without(self.deck, card)
        state = BootyState(self.game, CHANCE, table, hands, deck, self.held)
        if len(hand) < HAND:
            return state if deck else state._await_card(table, events)
        if table.phase == "draw":
            return state._begin_turn(table, 1 - seat)
        table = replace(table, mover=1 - seat, phase="turn_up" if seat else "deal")
        return state._await_card(table, events)

    def _await_card(self, table: Table, events: list[Event]) -> "BootyState":
        """When a card is needed and the deck is empty, the discards become the deck."""
        if self.deck:
            return BootyState(self.game, CHANCE, table, self.hands, self.deck, self.held)
        deck, (first, second) = table.discards, self.hands
        events.append(Event("shuffled", None, {"cards": len(deck)}))
        shuffle = Shuffle(table.played, plus(first, *second), (len(first), len(second)))
        table = replace(table, discards=(), played=((), ()), shuffles=(*table.shuffles, shuffle))
        return replace(self, actor=CHANCE, table=table, deck=deck, held=self.hands)


def _for_seat(pair: tuple[T, ...], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])


@cache
def _odds(deck: Cards) -> Odds:
    size = len(deck)
    return tuple([_chance(card, deck.count(card), size) for card in dict.fromkeys(deck)])


@cache
def _chance(card: int, copies: int, deck_size: int) -> tuple[Draw, float]:
    """Shared by all decks, which keeps the odds of every deck small enough to remember."""
    return Draw(card), copies / deck_size
