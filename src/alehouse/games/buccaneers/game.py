"""Beer Buccaneers as a game of Alehouse."""

import math

from alehouse.core.events import Event, Voice
from alehouse.core.game import CHANCE, Move, Parts, View
from alehouse.core.rules import Preset
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.events import EVENTS
from alehouse.games.buccaneers.rules.notation import parse
from alehouse.games.buccaneers.rules.refusals import Refusal
from alehouse.games.buccaneers.rules.state import BuccaneersState, seen
from alehouse.games.buccaneers.text import events, guide, prompts, refusals
from alehouse.language import N_, speaking

SECONDS_A_DECISION = 12
"""Our estimate of drawing, rolling, reading the dice and choosing."""


class Buccaneers(BuccaneersBase):
    name = "buccaneers"
    title = "Beer Buccaneers"
    blurb = N_("Roll for jugs of beer as long as you dare: three skulls, and the pirates break in.")
    credit = N_("From the rulebook of Beer Buccaneers, which names no author.")
    caveat = N_(
        "The rulebook's pictures are lost, so the faces of the dice are our reconstruction."
    )
    player_counts = range(2, 7)
    Rules = BuccaneersRules
    parts = Parts(
        bots="bots:BuccaneersOpponents",
        coach="coach:BuccaneersJudge",
        themes="puzzles:BuccaneersThemes",
        board="board:BuccaneersBoard",
        lessons="lessons:BuccaneersCourse",
        terminal="terminal:BuccaneersTerminal",
        kit="print:BuccaneersKitMaker",
        measures="research.measures:BuccaneersMeasures",
        encoding="research.encoding:BuccaneersEncoding",
        position="board.position:BuccaneersPositionForm",
        strategy="bots.card:BuccaneersStrategy",
        solver="bots.solver:BuccaneersSolver",
    )
    presets = {  # noqa: RUF012
        "quick": Preset(N_("Quick game"), N_("First to 5, in half the turns."), {"target": 5}),
        "fair": Preset(
            N_("Longer game"),
            N_("First to 15, so going first counts for a little less."),
            {"target": 15},
        ),
        "even": Preset(
            N_("Even start"),
            N_(
                "Later players start a point or two ahead, so that no seat is much the best. "
                "Six play to 12."
            ),
            {"head_start": (0, 1)},
            by_players={  # see benchmarks/buccaneers_start.py
                3: {"head_start": (0, 1, 2)},
                4: {"head_start": (0, 1, 1, 2)},
                5: {"head_start": (0, 0, 1, 1, 2)},
                6: {"head_start": (0, 0, 1, 1, 2, 2), "target": 12},
            },
        ),
    }

    def start(self) -> BuccaneersState:
        return BuccaneersState(self, CHANCE, 0, self.starting_islands)

    def parse(self, notation: str) -> Move:
        return parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        happened = EVENTS.read(event)
        with speaking(voice.language):
            return "" if happened.silent else events.word(happened, voice)

    def word_refusal(self, refusal: Refusal) -> str:
        return refusals.word(refusal)

    def prompt(self, view: View) -> str:
        return prompts.prompt(seen(view))

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        with speaking(voice.language):
            return prompts.describe(seen(view), move, voice)

    def how_to_play(self) -> str:
        from alehouse.drawing.guide import filled_guide  # loads Jinja

        head_start = guide.head_start(self.rules.starting_scores(self.players))
        risk = guide.example_risk(self)
        return filled_guide(self, dice=guide.dice(self), head_start=head_start, risk=risk)

    def minutes(self) -> int:
        # The choices that all the players make, as fitted to games among `medium` bots.
        to_go = self.rules.target - max(self.rules.starting_scores(self.players))
        decisions = (9.5 + 6.1 * self.players) * math.pow(to_go / 10, 1.2)
        return math.ceil(decisions * SECONDS_A_DECISION / 60)
