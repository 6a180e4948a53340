"""The game: its names, its parts, and its rules joined to their prompts."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import CHANCE, Move, Parts, View
from alehouse.core.rules import Preset
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.rules import moves
from alehouse.games.booty.rules.base import BootyBase
from alehouse.games.booty.rules.cards import PACK
from alehouse.games.booty.rules.events import EVENTS
from alehouse.games.booty.rules.refusals import Refusal
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text import events, prompts, refusals
from alehouse.language import N_, speaking

SECONDS_A_DECISION = 5
DECISIONS_A_TURN = 3


class Booty(BootyBase):
    name = "booty"
    title = "Don't Touch My Booty!"
    blurb = N_("Line up three coins to plunder them, and leave your rival nothing to take.")
    credit = N_("A game by Chuck Henry, 2007.")
    caveat = N_("The board's picture is lost, so its size and its flags are our reconstruction.")
    Rules = BootyRules
    parts = Parts(
        bots="bots:BootyOpponents",
        coach="coach:BootyJudge",
        themes="puzzles:BootyThemes",
        board="board:BootyBoard",
        lessons="lessons:BootyCourse",
        terminal="terminal:BootyTerminal",
        position="board.position:BootyPositionForm",
        kit="print:BootyKitMaker",
        measures="research.measures:BootyMeasures",
        encoding="research.encoding:BootyEncoding",
    )
    secrets = True
    table_rules = {  # noqa: RUF012
        "rows": 7,
        "jolly_rogers": ["a3", "b2", "c3", "d5", "e6", "f5"],
        "turn_limit": 60,
    }
    board_rules = frozenset({"rows", "columns", "jolly_rogers"})
    piped_rules = {"turn_limit": 60}  # noqa: RUF012
    presets = {  # noqa: RUF012
        "quick": Preset(
            N_("Quick game"),
            N_("Five coins each on the long board, and 20 turns at most."),
            {"rows": 9, "coins": 5, "turn_limit": 20},
        ),
        "lively": Preset(
            N_("Lively game"),
            N_("Diagonals count too, so careful players can't lock the long board."),
            {"rows": 9, "diagonals": True},
        ),
        "long": Preset(
            N_("Long board"),
            N_("Nine rows, with the Jolly Rogers on the edges. The turn limit often ends it."),
            {"rows": 9},
        ),
    }

    def start(self) -> BootyState:
        return BootyState(self, CHANCE, self.opening, hands=((), ()), deck=PACK)

    def parse(self, notation: str) -> Move:
        return moves.parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        happened = EVENTS.read(event)
        with speaking(voice.language):
            return "" if happened.silent else events.word(happened, voice)

    def word_refusal(self, refusal: Refusal) -> str:
        return refusals.word(refusal)

    def prompt(self, view: View) -> str:
        assert isinstance(view, BootyView)
        return prompts.prompt(view)

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        assert isinstance(view, BootyView)
        with speaking(voice.language):
            return prompts.describe(view, move)

    def how_to_play(self) -> str:
        from alehouse.drawing.guide import filled_guide

        return filled_guide(self)

    def minutes(self) -> int:
        # The lead wanders to and fro, so the turns grow as the square of the coins to be lost.
        # The factors fit beginners on the two boards on offer, as measured by benchmarks/booty.py.
        turns = (0.38 if self.rules.jolly_rogers else 1.2) * (self.opening.booty[0] + 1) ** 2
        turns = min(turns, self.rules.turn_limit or turns)
        return max(1, round(turns * DECISIONS_A_TURN * SECONDS_A_DECISION / 60))
