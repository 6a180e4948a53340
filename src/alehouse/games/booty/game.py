"""The game under a set of house rules, with the tables of moves that follow from them."""

from functools import cache

from alehouse.core.events import Event, Voice
from alehouse.core.game import CHANCE, Game, Move, Parts, View
from alehouse.core.rules import Preset
from alehouse.games.booty import moves, words
from alehouse.games.booty.cards import NAMES, PACK, Cards
from alehouse.games.booty.counting import NO_HANDS
from alehouse.games.booty.grid import Board, Square
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.moves import STAY, Pirate, Play
from alehouse.games.booty.state import BootyState
from alehouse.games.booty.table import Table
from alehouse.games.booty.view import BootyView

SECONDS_A_DECISION = 5
DECISIONS_A_TURN = 3


class Booty(Game):
    name = "booty"
    title = "Don't Touch My Booty!"
    blurb = "Line up three coins to plunder them, and leave your rival nothing to take."
    credit = "A game by Chuck Henry, 2007."
    caveat = "The board's picture is lost, so its size and its flags are our reconstruction."
    Rules = BootyRules
    parts = Parts(
        bots="adapted:bots",
        coach="adapted:coach",
        board="adapted:board",
        terminal="adapted:terminal",
        kit="adapted:kit",
        measures="adapted:measures",
        encoding="adapted:encoding",
        position="adapted:position",
    )
    rules: BootyRules
    secrets = True
    table_rules = {"turn_limit": 60}  # noqa: RUF012
    presets = {  # noqa: RUF012
        "quick": Preset(
            "Quick game", "Five coins each, and 20 turns at most.", {"coins": 5, "turn_limit": 20}
        ),
        "lively": Preset(
            "Lively game",
            "Diagonals count too, so careful players can't lock the board.",
            {"diagonals": True},
        ),
    }

    def __init__(self, players: int, rules: BootyRules) -> None:
        super().__init__(players, rules)
        self.board = Board(
            rules.rows, rules.columns, rules.sword == "wild", rules.wasted_moves, rules.diagonals
        )
        self.plays = cache(self._plays)
        self.pirate_moves = cache(self._pirate_moves)

    def start(self) -> BootyState:
        columns = range(self.board.columns)
        coins = tuple(self.board.jolly_roger(column).row for column in columns)
        booty = self.rules.coins - len(columns) // 2
        return BootyState(self, CHANCE, Table(coins, (booty, booty)), NO_HANDS, PACK)

    def legal_moves(self, table: Table, hand: Cards) -> tuple[Move, ...]:
        """The moves of the seat that acts at a table, by column, then card, then row."""
        if table.phase == "pirate":
            return self.pirate_moves(table.pirate)
        cards, pirate, plays_of = _distinct(hand), table.pirate, self.plays
        legal: list[Move] = []
        for column, row in enumerate(table.coins):
            plays = plays_of(column, row, pirate)
            for card in cards:
                legal += plays[card]
        return tuple(legal)

    def _plays(self, column: int, row: int, pirate: Square | None) -> dict[int, tuple[Play, ...]]:
        """What each card can do with one coin."""
        if pirate and pirate.column != column:
            return self.plays(column, row, None)
        landings, pirate_row = self.board.landings, pirate.row if pirate else None
        return {
            card: tuple(Play(card, Square(column, end)) for end in landings(card, row, pirate_row))
            for card in NAMES
        }

    def _pirate_moves(self, pirate: Square | None) -> tuple[Pirate, ...]:
        return (STAY, *(Pirate(square) for square in self.board.squares() if square != pirate))

    def view_of(self, state: BootyState, seat: int | None) -> BootyView:
        hand, held = ((), NO_HANDS) if seat is None else (state.hands[seat], state.held)
        sizes = len(state.hands[0]), len(state.hands[1])
        return BootyView(self, state.actor, seat, state.table, hand, sizes, held)

    def parse(self, notation: str) -> Move:
        return moves.parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        return words.word(event, voice)

    def prompt(self, view: View) -> str:
        assert isinstance(view, BootyView)
        return words.prompt(view)

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        assert isinstance(view, BootyView)
        return words.describe(view, move)

    def minutes(self) -> int:
        # The lead wanders to and fro, so the turns grow as the square of the coins to be lost.
        # The factor fits games between beginners, as measured by benchmarks/booty.py.
        turns = 1.2 * (self.start().table.booty[0] + 1) ** 2
        turns = min(turns, self.rules.turn_limit or turns)
        return max(1, round(turns * DECISIONS_A_TURN * SECONDS_A_DECISION / 60))


@cache
def _distinct(hand: Cards) -> Cards:
    return tuple(dict.fromkeys(hand))
