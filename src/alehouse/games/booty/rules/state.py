"""The rules: the start, then turns of playing, plundering, burying, the pirate and drawing."""

from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from alehouse.core.game import CHANCE, Move, Odds, State
from alehouse.games.booty.rules import events, refusals
from alehouse.games.booty.rules.base import BootyBase
from alehouse.games.booty.rules.cards import HAND, NAMES, PLAYS_A_TURN, Cards, Hands, plus, without
from alehouse.games.booty.rules.counting import NO_HANDS, Shuffle
from alehouse.games.booty.rules.grid import EMPTY, Square, moved
from alehouse.games.booty.rules.moves import Draw, Pirate, Play
from alehouse.games.booty.rules.refusals import Refusal, Untimely
from alehouse.games.booty.rules.tabletop import Slide, Tabletop, Trail
from alehouse.games.booty.rules.view import BootyView

Log = list[events.Happened]
T = TypeVar("T")


class BootyState(State, frozen=True):
    game: BootyBase
    table: Tabletop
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

    def _view(self, seat: int | None) -> BootyView:
        hand, held = ((), NO_HANDS) if seat is None else (self.hands[seat], self.held)
        sizes = len(self.hands[0]), len(self.hands[1])
        return BootyView(self.game, self.actor, seat, self.table, hand, sizes, held)

    def _allows(self, move: Move) -> bool:
        return self._refusal(move) is None

    def _why_not(self, move: Move) -> str:
        refusal = self._refusal(move)
        assert refusal is not None
        return self.game.word_refusal(refusal)

    def _refusal(self, move: Move) -> Refusal | None:
        if type(move) is Play:
            return self._refuse_card(move)
        if type(move) is Pirate:
            return self._refuse_pirate(move.square)
        if type(move) is not Draw:
            return refusals.OtherGame(str(move))
        if self.actor is not CHANCE:
            return Untimely.NO_CARD_DUE
        return None if move.card in self.deck else refusals.NotInDeck(move.card)

    def _apply(self, move: Move, log: Log) -> State:
        if type(move) is Play:
            return self._play_card(move.card, move.square, log)
        if type(move) is Pirate:
            return self._move_pirate(move.square, log)
        assert isinstance(move, Draw)
        if self.table.phase == "turn_up":
            return self._turn_up(move.card, log)
        return self._draw(move.card, log)

    def _turn_up(self, card: int, log: Log) -> "BootyState":
        """Each player turns up a card, and both are discarded. The higher starts."""
        table, state = self.table, replace(self, deck=without(self.deck, card))
        log.append(events.TurnedUp(table.mover, NAMES[card]))
        if not table.turned_up:
            return state._await_card(replace(table, turned_up=(card,), mover=1), log)
        (first,) = table.turned_up
        table = replace(table, turned_up=(), discards=plus(table.discards, first, card))
        if card == first:
            log.append(events.Tied(None))
            return state._await_card(replace(table, mover=0), log)
        starter = 0 if first > card else 1
        log.append(events.Started(starter))
        return state._begin_turn(table, starter)

    def _begin_turn(self, table: Tabletop, seat: int) -> "BootyState":
        return BootyState(self.game, seat, table.next_turn(seat), self.hands, self.deck, self.held)

    def _refuse_card(self, move: Play) -> Refusal | None:
        """A card from the hand must take a free coin to one of its landings."""
        table, grid, card, end = self.table, self.game.grid, move.card, move.square
        if table.phase != "play":
            return Untimely.CARDS_PLAYED if table.phase == "pirate" else Untimely.CARD_DUE
        if end not in grid:
            return refusals.OffBoard(end, grid.squares()[-1])
        if card not in self.hands[table.mover]:
            return refusals.NotInHand(card, self.hands[table.mover])
        plays = self.game.plays(end.column, table.coins[end.column], table.pirate)[card]
        if move in plays:
            return None
        coin, pirate = table.coin(end.column), table.pirate
        if not plays:
            return refusals.Stuck(coin, under_pirate=coin == pirate)
        in_the_way = pirate if pirate and min(coin, end) <= pirate <= max(coin, end) else None
        return refusals.OutOfReach(card, coin, end, [play.square for play in plays], in_the_way)

    def _play_card(self, card: int, end: Square, log: Log) -> "BootyState":
        """A card slides a coin and is discarded. The second of a turn may plunder."""
        table, seat = self.table, self.table.mover
        start = table.coin(end.column)
        log.append(events.Slid(seat, NAMES[card], str(start), str(end)))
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
            table = self._plunder(table, log)
        actor = None if table.phase == "over" else seat
        hands = _for_seat(self.hands, seat, hand)
        return BootyState(self.game, actor, table, hands, self.deck, self.held)

    def _plunder(self, table: Tabletop, log: Log) -> Tabletop:
        """Every run goes to the player's booty, whoever made it."""
        if plundered := self.game.grid.runs(table.coins):
            seat, coins = table.mover, table.coins
            for square in plundered:
                coins = moved(coins, Square(square.column, EMPTY))
            booty = _for_seat(table.booty, seat, table.booty[seat] + len(plundered))
            log.append(events.Plundered(seat, list(map(str, plundered)), booty[seat]))
            assert table.trail
            trail = replace(table.trail, plundered=plundered)
            table = replace(table, coins=coins, booty=booty, trail=trail)
            table = self._bury(table, plundered, log)
        if table.phase == "over":
            return table
        if table.turn == self.game.rules.turn_limit:
            log.append(events.TimedOut(None, table.turn, list(table.booty)))
            return replace(table, phase="over")
        return replace(table, phase="pirate")

    def _bury(self, table: Tabletop, plundered: tuple[Square, ...], log: Log) -> Tabletop:
        """Each emptied column's owner buries a coin in it. Whoever has too few loses at once."""
        grid, owed, victim = self.game.grid, self.game.grid.owed(plundered), 1 - table.mover
        if table.booty[victim] < owed[victim]:
            log.append(events.Broke(victim, owed[victim], table.booty[victim]))
            return replace(table, phase="over")
        booty = (table.booty[0] - owed[0], table.booty[1] - owed[1])
        for seat in (table.mover, victim):
            graves = [str(grid.jolly_rogers[c]) for c, _ in plundered if grid.owner(c) == seat]
            log.append(events.Buried(seat, graves, booty[seat]))
        return replace(table, coins=grid.bury(table.coins, plundered), booty=booty)

    def _refuse_pirate(self, square: Square | None) -> Refusal | None:
        """After the cards he may go to any square but his own."""
        table, grid = self.table, self.game.grid
        if table.phase != "pirate":
            return Untimely.CARDS_FIRST if table.phase == "play" else Untimely.CARD_DUE
        if square and square not in grid:
            return refusals.OffBoard(square, grid.squares()[-1])
        return refusals.Unmoved(square) if square and square == table.pirate else None

    def _move_pirate(self, square: Square | None, log: Log) -> "BootyState":
        """The pirate goes to any square, or stays."""
        table = self.table
        stood = str(table.pirate) if table.pirate else None
        if square is None:
            log.append(events.PirateStayed(table.mover, stood))
        else:
            log.append(events.PirateMoved(table.mover, stood, str(square), table.has_coin(square)))
        return self._await_card(replace(table, pirate=square or table.pirate, phase="draw"), log)

    def _draw(self, card: int, log: Log) -> "BootyState":
        """A hand is filled to five cards, at the deal and at the end of a turn."""
        table, seat = self.table, self.table.mover
        hand = plus(self.hands[seat], card)
        kind = events.Dealt if table.phase == "deal" else events.Drew
        log.append(kind(seat, len(hand), NAMES[card]))
        hands, deck = _for_seat(self.hands, seat, hand), without(self.deck, card)
        state = BootyState(self.game, CHANCE, table, hands, deck, self.held)
        if len(hand) < HAND:
            return state if deck else state._await_card(table, log)
        if table.phase == "draw":
            return state._begin_turn(table, 1 - seat)
        table = replace(table, mover=1 - seat, phase="turn_up" if seat else "deal")
        return state._await_card(table, log)

    def _await_card(self, table: Tabletop, log: Log) -> "BootyState":
        """When a card is needed and the deck is empty, the discards become the deck."""
        if self.deck:
            return BootyState(self.game, CHANCE, table, self.hands, self.deck, self.held)
        deck, (first, second) = table.discards, self.hands
        log.append(events.Shuffled(None, len(deck)))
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
