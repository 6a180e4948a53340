"""The Belgian Beers Race as a game: its names, its parts, and its rules wired to words."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move, Parts, State, View
from alehouse.core.rules import Preset
from alehouse.games.race.house_rules import RaceRules
from alehouse.games.race.map import our_map
from alehouse.games.race.rules import day, objectives
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.events import EVENTS
from alehouse.games.race.rules.notation import parse
from alehouse.games.race.rules.play import PlayableState
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import Cards, Racer, RaceState, Stage, state_of
from alehouse.games.race.text import events, prompts, refusals
from alehouse.language import N_, speaking

DECISIONS_A_TU = 1.35
"""A player's decisions for each TU of the race, as benchmarks/race.py measures them."""
SECONDS_A_DECISION = 12


class Race(RaceBase):
    name = "race"
    title = "The Belgian Beers Race"
    blurb = N_(
        "Dash round Belgium's breweries by bicycle, train and thumb, and get home still standing."
    )
    credit = N_(
        "By Michaël Boutriaux (BYR Games), with the expansions Beers Market and Dice Master."
    )
    caveat = N_(
        "The two expansions follow their printed rules. The base game is a reconstruction: "
        "its map, cards and most of its numbers are ours, and differ from the box."
    )
    player_counts = range(2, 5)
    turn_breaks = frozenset({"dawned"})
    Rules = RaceRules
    parts = Parts(
        bots="bots:RaceOpponents",
        coach="coach.judge:RaceJudge",
        themes="puzzles:RaceThemes",
        board="board:RaceBoard",
        lessons="lessons:RaceCourse",
        terminal="terminal:RaceTerminal",
        kit="print:RaceKitMaker",
        measures="research.measures:RaceMeasures",
        encoding="research.encoding:RaceEncoding",
        owner="house_rules:RaceOwnersFiles",
        companion="companion:Companion",
    )
    table_rules = {"even_start": True}  # noqa: RUF012 (a ClassVar of Game)
    piped_rules = {}  # noqa: RUF012
    first_game_rules = {"days": [24]}  # noqa: RUF012
    presets = {  # noqa: RUF012
        "quick": Preset(N_("Quick game"), N_("One day in place of three."), first_game_rules),
    }

    def start(self) -> RaceState:
        dice = self.dice_master.set_up(self.players) if self.rules.dice_master else None
        cards = objectives.for_day(self, 0, Cards())
        racers, first = (Racer(),) * self.players, None if self.rules.even_start else 0
        state = PlayableState(self, 0, Stage.ACT, racers, cards, dice, first=first)
        return day.carry_on(state, [])

    def parse(self, notation: str) -> Move:
        return parse(notation, self.map)

    def word(self, event: Event, voice: Voice) -> str:
        happened = EVENTS.read(event)
        return "" if happened.silent else events.sentence(self, happened, voice)

    def explain(self, state: State, refusal: Refusal) -> str:
        assert isinstance(state, RaceState)
        return refusals.explain(state, refusal)

    def prompt(self, view: View) -> str:
        return prompts.prompt(state_of(view))

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        with speaking(voice.language):
            return prompts.describe(state_of(view), move, voice)

    def how_to_play(self) -> str:
        from alehouse.drawing.guide import filled_guide

        return filled_guide(self, usual=our_map().numbers)

    def minutes(self) -> int:
        decisions = DECISIONS_A_TU * sum(self.days) * self.players
        return max(5, 5 * round(decisions * SECONDS_A_DECISION / 300))
