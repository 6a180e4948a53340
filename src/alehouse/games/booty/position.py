"""A turn at a real table, as it is entered for the coach."""

from typing import Annotated

from markupsafe import Markup
from msgspec.structs import replace
from pydantic import Field, PlainSerializer, PlainValidator

from alehouse.core.errors import InputError, unknown
from alehouse.core.text import counted
from alehouse.drawing import macro
from alehouse.drawing.position import MOST, Edit, Entered, Listed, Numbers, Unfinished
from alehouse.games.booty import possible
from alehouse.games.booty.cards import HAND, NAMES, PLAYS_A_TURN, Cards, minus, plus
from alehouse.games.booty.chart import Chart
from alehouse.games.booty.game import Booty
from alehouse.games.booty.grid import Square
from alehouse.games.booty.moves import parse_card, parse_square
from alehouse.games.booty.state import BootyState
from alehouse.games.booty.table import Table
from alehouse.games.booty.view import BootyView

_Square = Annotated[
    Square, PlainValidator(lambda name: parse_square(str(name).lower())), PlainSerializer(str)
]
_Card = Annotated[
    int,
    PlainValidator(lambda card: card if card in NAMES else parse_card(card)),
    PlainSerializer(NAMES.__getitem__),
]
_Cards = Annotated[tuple[_Card, ...], Field(max_length=MOST), Listed]

LAST_TURN = 10_000


class Position(Entered):
    seat: int = Field(default=0, ge=0, le=1)
    """The asker's."""
    coins: Annotated[tuple[_Square, ...], Field(max_length=MOST), Listed] = ()
    """A column that is left out has its coin on its Jolly Roger."""
    pirate: _Square | None = None
    booty: Numbers = ()
    """The asker's and the rival's; by default as at the start."""
    plays: int = Field(default=PLAYS_A_TURN, ge=0, le=PLAYS_A_TURN)
    """The cards still to be played. With none, the pirate is to move."""
    hand: _Cards = ()
    turn: int | None = Field(default=None, ge=1, le=LAST_TURN)
    """By default the earliest that could have this position."""
    discards: _Cards = ()
    """All of them, or none if nobody kept count."""
    known: _Cards = ()
    """In the rival's hand."""

    @property
    def hand_size(self) -> int:
        return HAND - PLAYS_A_TURN + self.plays

    def table(self, game: Booty) -> Table:
        """What lies in the open, leaving out any coin that is not on the board."""
        start = game.start().table
        rows = dict(coin for coin in self.coins if coin in game.board)
        booty = (self.booty + start.booty)[:2]
        table = Table(
            coins=tuple(rows.get(column, home) for column, home in enumerate(start.coins)),
            booty=booty[::-1] if self.seat else booty,
            pirate=self.pirate,
            phase="play" if self.plays else "pirate",
            mover=self.seat,
            discards=plus(self.discards),
        )
        return replace(table, turn=self.turn or possible.earliest_turn(game, table, self.plays))


def form(game: Booty, position: Position) -> Markup:
    table = position.table(game)
    draw = macro("alehouse.games.booty", "position.html", "form")
    chart = Chart(game.board, position.seat)
    return draw(position, table, _squares(table), chart, NAMES, game.rules.turn_limit)


def tap(game: Booty, position: Position, words: list[str]) -> Edit:
    table = position.table(game)
    piles = {"hand": position.hand, "discards": position.discards, "known": position.known}
    match words:
        case ["coin", name]:
            square = parse_square(name)
            others = [coin for coin in _squares(table) if coin.column != square.column]
            return {"coins": sorted([*others, square])}
        case ["pirate", name]:
            return {"pirate": None if name == "off" else name}
        case ["seat" | "plays" as field, value]:
            return {field: value}
        case ["add", pile, card] if pile in piles:
            return {pile: plus(piles[pile], parse_card(card))}
        case ["remove", pile, card] if pile in piles:
            return {pile: minus(piles[pile], parse_card(card))}
        case ["clear", pile] if pile in piles:
            return {pile: ()}
        case ["booty", "own" | "rival" as whose, "1" | "-1" as step]:
            # A coin that one player gains, the other has lost.
            total = sum(game.start().table.booty)
            own = table.booty[position.seat] + (int(step) if whose == "own" else -int(step))
            own = max(min(own, total), 0)
            return {"booty": (own, total - own)}
        case ["turn", "1" | "-1" | "10" | "-10" as step]:
            return {"turn": max(min(table.turn + int(step), game.rules.turn_limit or LAST_TURN), 1)}
        case ["left", "1" | "-1" | "10" | "-10" as step]:
            return tap(game, position, ["turn", str(-int(step))])
    raise unknown("tap", " ".join(words), ["coin", "pirate", "add", "remove", "booty", "turn"])


def view(game: Booty, position: Position) -> BootyView:
    table, seat, plays = position.table(game), position.seat, position.plays
    hand, known = plus(position.hand), plus(position.known)
    possible.check_squares(game.board, position.coins, position.pirate)
    possible.check_booty(game, position.booty or table.booty)
    possible.check_cards(hand, known, table.discards, plays)
    possible.check_runs(game.board, table, plays, hand + known)
    possible.check_turn(game, table, plays)
    if (missing := position.hand_size - len(hand)) < 0:
        stage = ("both cards played", "one card played", "no card played")[plays]
        raise InputError(f"with {stage} a hand has {position.hand_size} cards, not {len(hand)}")
    if missing:
        raise Unfinished(
            f"tap {counted(missing, 'more card' if hand else 'card')} for your hand, below"
        )
    sizes, held = (len(hand), HAND), (Cards(), known)
    way = -1 if seat else 1
    return BootyView(game, seat, seat, table, hand, sizes[::way], held[::way])


def after(position: Position, state: BootyState) -> Edit:
    """After the pirate comes the asker's next turn, with the rival's still to be entered."""
    table, seat = state.table, position.seat
    edit = {
        "coins": _squares(table),
        "pirate": table.pirate,
        "booty": (table.booty[seat], table.booty[1 - seat]),
        "hand": state.hands[seat],
        "discards": table.discards if position.discards else (),
    }
    if position.plays:
        return {**edit, "plays": position.plays - 1}
    turn = table.turn + 2 if position.turn or state.game.rules.turn_limit else None
    if len(table.discards) > possible.MOST_DISCARDS:
        edit["discards"] = ()  # the draw shuffles them
    return {**edit, "plays": PLAYS_A_TURN, "turn": turn}


def _squares(table: Table) -> list[Square]:
    return [Square(column, row) for column, row in enumerate(table.coins)]
