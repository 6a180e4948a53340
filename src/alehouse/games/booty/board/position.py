"""A turn at a real table, as it is entered for the coach."""

from typing import Annotated, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace
from pydantic import Field, PlainSerializer, PlainValidator

from alehouse.core.errors import InputError, unknown
from alehouse.core.game import State
from alehouse.drawing import macro
from alehouse.drawing.position import MOST, Edit, Entered, Listed, Numbers, PositionForm, Unfinished
from alehouse.games.booty.board import possible
from alehouse.games.booty.board.layout import Layout
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, NAMES, PLAYS_A_TURN, Cards, minus, plus
from alehouse.games.booty.rules.grid import Square, squares_of
from alehouse.games.booty.rules.moves import parse_card, parse_square
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.tabletop import Tabletop
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.nouns import a_card
from alehouse.language import _, ngettext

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


class CardName(NamedTuple):
    typed: str
    spoken: str


class EnteredTurn(Entered):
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
    played: _Cards = ()
    """More discards: the asker's own, which are noted even if nobody kept count of the rest."""
    known: _Cards = ()
    """In the rival's hand."""

    @property
    def hand_size(self) -> int:
        return HAND - PLAYS_A_TURN + self.plays

    def table(self, game: Booty) -> Tabletop:
        """What lies in the open, leaving out any coin that is off the board, and a part count."""
        start = game.opening
        rows = dict(coin for coin in self.coins if coin in game.grid)
        booty = (self.booty + start.booty)[:2]
        table = Tabletop(
            coins=tuple(rows.get(column, home) for column, home in enumerate(start.coins)),
            booty=booty[::-1] if self.seat else booty,
            pirate=self.pirate,
            phase="play" if self.plays else "pirate",
            mover=self.seat,
            discards=plus(self.discards, *self.played) if self.discards else (),
        )
        return replace(table, turn=self.turn or possible.earliest_turn(game, table, self.plays))


class BootyPositionForm(PositionForm[EnteredTurn]):
    game: Booty
    stylesheet = "board/position.css"

    def blank(self) -> EnteredTurn:
        return EnteredTurn()

    def draw(self, position: EnteredTurn) -> Markup:
        table, layout = position.table(self.game), Layout(self.game.grid, position.seat)
        form, limit = macro(__package__, "position.html", "form"), self.game.rules.turn_limit
        names = {card: CardName(name, a_card(name)) for card, name in NAMES.items()}
        return form(position, table, squares_of(table.coins), layout, names, limit)

    def tap(self, position: EnteredTurn, words: list[str]) -> Edit:
        table = position.table(self.game)
        piles = {name: getattr(position, name) for name in ("hand", "discards", "played", "known")}
        match words:
            case ["coin", name]:
                square = parse_square(name)
                others = [coin for coin in squares_of(table.coins) if coin.column != square.column]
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
                total = sum(self.game.opening.booty)
                own = table.booty[position.seat] + (int(step) if whose == "own" else -int(step))
                own = max(min(own, total), 0)
                return {"booty": (own, total - own)}
            case ["turn", "1" | "-1" | "10" | "-10" as step]:
                last = self.game.rules.turn_limit or LAST_TURN
                return {"turn": max(min(table.turn + int(step), last), 1)}
            case ["left", "1" | "-1" | "10" | "-10" as step]:
                return self.tap(position, ["turn", str(-int(step))])
        raise unknown("tap", " ".join(words), ["coin", "pirate", "add", "remove", "booty", "turn"])

    def view(self, position: EnteredTurn) -> BootyView:
        table, seat, plays = position.table(self.game), position.seat, position.plays
        hand, known = plus(position.hand), plus(position.known)
        discards = plus(position.discards, *position.played)
        possible.check_squares(self.game.grid, position.coins, position.pirate)
        possible.check_booty(self.game, position.booty or table.booty)
        possible.check_cards(hand, known, discards, plays, all_counted=bool(position.discards))
        possible.check_runs(self.game.grid, table, plays, hand + known)
        possible.check_turn(self.game, table, plays)
        _check_hand(len(hand), position.hand_size, plays)
        sizes, held = (len(hand), HAND), (Cards(), known)
        way, table = -1 if seat else 1, replace(table, discards=discards)
        return BootyView(self.game, seat, seat, table, hand, sizes[::way], held[::way])

    def after(self, position: EnteredTurn, state: State) -> Edit:
        """After the pirate comes the asker's next turn, with the rival's still to be entered."""
        assert isinstance(state, BootyState)
        table, seat = state.table, position.seat
        before = plus(position.discards, *position.played)
        discards = plus(before, *minus(position.hand, *state.hands[seat]))
        # Between two shuffles, half of the discards at most are the asker's.
        most = possible.MOST_DISCARDS if position.discards else possible.MOST_DISCARDS // 2
        if not position.plays and len(discards) > most:
            discards = ()
        return {
            "coins": squares_of(table.coins),
            "pirate": table.pirate,
            "booty": (table.booty[seat], table.booty[1 - seat]),
            "hand": state.hands[seat],
            "discards": discards if position.discards else (),
            "played": () if position.discards else discards,
            "plays": position.plays - 1 if position.plays else PLAYS_A_TURN,
            # Even a guessed turn is kept, or a plunder would make it an earlier one.
            "turn": table.turn if position.plays else min(table.turn + 2, LAST_TURN),
        }


def _check_hand(given: int, size: int, plays: int) -> None:
    if given > size:
        faults = (
            _(
                "with both cards played a hand has {size} cards, not {given}",
                size=size,
                given=given,
            ),
            _("with one card played a hand has {size} cards, not {given}", size=size, given=given),
            _("with no card played a hand has {size} cards, not {given}", size=size, given=given),
        )
        raise InputError(faults[plays])
    if not given:
        raise Unfinished(
            ngettext("tap {n} card for your hand", "tap {n} cards for your hand", size)
        )
    if missing := size - given:
        raise Unfinished(
            ngettext("tap {n} more card for your hand", "tap {n} more cards for your hand", missing)
        )
