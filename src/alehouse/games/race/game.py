"""The Belgian Beers Race as a game, with the tables that it works out once from its rules."""

from functools import lru_cache, partial

from alehouse.core.events import Event, Voice
from alehouse.core.game import Game, Move, Odds, OpenView, Parts, View
from alehouse.core.rules import Preset
from alehouse.games.race import day, market, objectives, prompts, travel, words
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import Dice, DiceMaster, Kind, X
from alehouse.games.race.house_rules import RaceRules
from alehouse.games.race.map import COLOURS
from alehouse.games.race.notation import parse
from alehouse.games.race.pieces import Cards, Racer, Stage
from alehouse.games.race.state import RaceState

DECISIONS_A_TU = 1.35
"""A player's decisions for each TU of the race, as benchmarks/race.py measures them."""
SECONDS_A_DECISION = 12


class Race(Game):
    name = "race"
    title = "The Belgian Beers Race"
    blurb = (
        "Dash round Belgium's breweries by bicycle, train and thumb, and get home still standing."
    )
    credit = "By Michaël Boutriaux (BYR Games), with the expansions Beers Market and Dice Master."
    caveat = (
        "The two expansions follow their printed rules. The base game is a reconstruction: "
        "its map, cards and most of its numbers are ours, and differ from the box."
    )
    player_counts = range(2, 5)
    Rules = RaceRules
    parts = Parts(
        bots="adapted:bots",
        coach="adapted:coach",
        board="adapted:board",
        terminal="adapted:terminal",
        kit="adapted:kit",
        measures="adapted:measures",
        encoding="adapted:encoding",
        owner="adapted:owner",
        companion="companion:Companion",
    )
    first_game_rules = {"days": [24]}  # noqa: RUF012 (a ClassVar of Game)
    presets = {  # noqa: RUF012
        "quick": Preset("Quick game", "One day in place of three.", first_game_rules),
    }
    rules: RaceRules

    def __init__(self, players: int, rules: RaceRules) -> None:
        super().__init__(players, rules)
        board, numbers = rules.map, rules.map.numbers
        self.map, self.numbers, self.days = board, numbers, rules.days
        self.specials = frozenset(place.number for place in board.places if place.special)
        self.by_colour = tuple(
            frozenset(place.number for place in board.places if place.colour == colour)
            for colour in COLOURS
        )
        self.purchase = market.purchase(
            numbers.buy_beers, taxi_only=rules.taxi_only, three_beers=rules.three_beers
        )

        self.ways = _ways(rules)
        self.departures = {here: self._departures(here) for here in board.exits}
        """Each trip from a place, with its listed time."""
        self.longest_route = max(
            max(trips.values(), default=0) for trips in self.departures.values()
        )
        self.trips = lru_cache(maxsize=16_384)(partial(travel.within_reach, self))
        self.road_odds = {
            "train": _odds(numbers.late_odds, m.LATE, m.ON_TIME),
            "hitch": _odds(numbers.hitchhike_odds, m.LIFT, m.NO_LIFT),
        }

        self.dice_master = _dice_master(rules)
        self.roll_odds: dict[str, Odds] = {
            dice.colour: tuple(
                (m.Roll(d), p) for d, p in self.dice_master.odds(dice.colour).items()
            )
            for dice in numbers.dice
        }

        self.decks = {
            level: tuple(n for n, card in enumerate(board.objectives) if card.level == level)
            for level in (1, 2, objectives.FINAL)
        }
        self.needs = tuple(
            tuple((objectives.gauge(need, board), need.at_least) for need in card.needs)
            for card in board.objectives
        )
        self.final_cards = min(numbers.final_objectives, len(self.decks[objectives.FINAL]))
        self.row_cards = numbers.open_objectives + numbers.next_objectives

    def start(self) -> RaceState:
        dice = self.dice_master.set_up(self.players) if self.rules.dice_master else None
        cards = objectives.for_day(self, 0, Cards())
        return day.carry_on(
            RaceState(self, 0, Stage.ACT, (Racer(),) * self.players, cards, dice), []
        )

    def parse(self, notation: str) -> Move:
        return parse(notation, self.map)

    def word(self, event: Event, voice: Voice) -> str:
        return words.tell(self, event, voice)

    def prompt(self, view: View) -> str:
        return prompts.prompt(state_of(view))

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        return prompts.describe(state_of(view), move, voice)

    def minutes(self) -> int:
        decisions = DECISIONS_A_TU * sum(self.days) * self.players
        return max(5, 5 * round(decisions * SECONDS_A_DECISION / 300))

    def place_name(self, number: int) -> str:
        """As it stands within a sentence."""
        name = self.map.by_number[number].name
        return f"the {name}" if name == "Grand-Place" else name

    def room(self, racer: Racer) -> int:
        """The beers that still fit in a backpack."""
        return self.numbers.backpack - sum(racer.backpack)

    def exchanges(self, held: Dice, racer: Racer) -> tuple[m.Exchange, ...]:
        """The exchanges that would bring a player something."""
        return _exchanges(self.dice_master, held, self.room(racer) > 0) if held else ()

    def _departures(self, here: int) -> dict[m.Go, int]:
        return {
            m.Go(way, there): time
            for there, route in self.map.exits[here].items()
            for way in self.ways
            if (time := route.time(m.TRANSPORT[way]))
        }


def state_of(view: View) -> RaceState:
    """The race has no secrets, so a view holds the whole state."""
    assert isinstance(view, OpenView)
    assert isinstance(view.state, RaceState)
    return view.state


def _ways(rules: RaceRules) -> tuple[m.Way, ...]:
    if rules.taxi_only:
        return "bike", "train", "taxi"
    return "bike", "train", "hitch", "taxi" if rules.market else "bribe"


def _odds(odds: tuple[int, int], then: Move, otherwise: Move) -> Odds:
    times, out_of = odds
    outcomes = ((then, times), (otherwise, out_of - times))
    return tuple((move, count / out_of) for move, count in outcomes if count)


def _dice_master(rules: RaceRules) -> DiceMaster:
    numbers = rules.map.numbers
    kinds = tuple(
        Kind(
            dice.colour, dice.transport, dice.count, tuple(X if f == "x" else f for f in dice.faces)
        )
        for dice in numbers.dice
    )
    return DiceMaster(
        kinds,
        rolled_black=rules.rolled_black,
        identical=rules.identical,
        black_route=rules.black_route,
        named_route=frozenset(numbers.black_route),
        taxi_only=rules.taxi_only,
    )


@lru_cache(maxsize=4096)
def _exchanges(master: DiceMaster, held: Dice, has_room: bool) -> tuple[m.Exchange, ...]:
    handfuls = master.exchanges(held)
    return tuple(m.Exchange(dice) for dice in handfuls if has_room or master.benefit(dice).points)
