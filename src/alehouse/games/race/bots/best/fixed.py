"""The map, the numbers and the prices of a game, as the compiled search sees them."""

from functools import lru_cache
from typing import Any

import numpy as np

from alehouse.games.race.bots import ways
from alehouse.games.race.bots.best import records as r
from alehouse.games.race.bots.prices import Prices
from alehouse.games.race.expansions.dice_master import DicePool, Die
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState

PACE = 1.0
"""A TU's price, as a multiple of the one that `medium` goes by."""
BEER = 0.2
"""What a beer on the market's level 2 may yet save, in TU."""
ALCOHOL = 0.3
"""A point of alcohol, as a part of the time that it takes to rest it off."""
PROMISE = 0.75
"""The part of a card's points that being all but there is worth."""
CAUTION = 2.5
"""Being late is planned for as if it cost so many times its points."""

WAYS: tuple[m.Way, ...] = ("bike", "train", "hitch", "taxi", "bribe")
TU = np.arange(r.HORIZON + 1)


class FixedWorld:
    """All of a world that stays the same through a game."""

    def __init__(self, game: RaceBase) -> None:
        self.game, self.prices = game, Prices(game)
        self.index = {place.number: index for index, place in enumerate(game.map.places)}
        self.dawns = [sum(game.days[:day]) for day in range(len(game.days) + 1)]
        self.worlds = np.zeros(1, r.WORLD)
        self.world = self.worlds[0]
        self._copy_numbers()
        self._lay_roads()
        self._set_prices()
        self._weigh_lateness()
        far = ways.Journey((), r.HORIZON)
        tables = [ways.towards(game, goal) for goal in self.index]
        self.distance = np.array([[to.get(at, far).time for to in tables] for at in self.index])

    def _copy_numbers(self) -> None:
        game, numbers, world = self.game, self.game.numbers, self.world
        for name in r.NUMBERS:
            world[name] = getattr(numbers, name)
        world["places"], world["home"] = len(self.index), self.index[GRAND_PLACE]
        world["days"], world["purchase"] = len(game.days), game.purchase
        world["ends"] = self.dawns[-1]
        world["ends"][: len(game.days)] = self.dawns[1:]
        for index, place in enumerate(game.map.places):
            world["trail"][index] = (index + 1) ** 3 * 2_654_435_761 % 1_000_000_007
            world["visit"][index] = scoring.for_a_visit(game, place.number)
            world["nightly"][index] = scoring.for_a_bottle(game, place.number)
            if place.colour:
                world["colour"][index] = COLOURS.index(place.colour)
                world["strength"][index] = brewery.strength(place, numbers)
                world["cheeses"][index] = place.cheese * numbers.buy_cheeses
                world["special"][index] = place.special

    def _lay_roads(self) -> None:
        game, master = self.game, self.game.dice_master
        every_die = tuple(Die(kind.colour, face) for kind in master.kinds for face in kind.faces)
        roads: list[tuple[int, int, int, int]] = []
        self.earning: dict[Die | None, list[int]] = {}
        """The roads on which each die is earned."""
        for here, index in self.index.items():
            for go, listed in game.departures[here].items():
                if go.way != "hitch" or game.numbers.hitchhike_odds[0]:
                    pool, ends = DicePool(every_die, (), (), ()), {here, go.place} - {GRAND_PLACE}
                    die = master.earned(pool, m.FOR_DICE[go.way], listed, listed, ends)
                    self.earning.setdefault(die, []).append(len(roads))
                    roads.append((self.index[go.place], WAYS.index(go.way), listed, 0))
            self.world["first_road"][index + 1] = len(roads)
        self.roads = np.array(roads, r.ROAD)

    def _set_prices(self) -> None:
        game, numbers, world = self.game, self.game.numbers, self.world
        world["tu"] = tu = PACE * self.prices.tu
        world["toast"] = numbers.toast_points - numbers.toasted_points / (game.players - 1)
        world["late"], world["promise"] = CAUTION * numbers.late_penalty, PROMISE
        for way in (r.TRAIN, r.HITCH):
            delay = min(r.HORIZON, ways.leg_time(game, WAYS[way], 0, "likely"))
            world["delay"][way], world["toll"][way] = round(delay), tu * (delay - round(delay))
        for level, dearness in enumerate((0.8, 1.3, 1.0, 0.75, 0.55)):  # 0 is for no market
            count = np.arange(25)
            useful = np.minimum(count, 4) + 0.5 * np.clip(count - 4, 0, 4)
            world["beer"][level] = tu * BEER * dearness * useful
        levels, rest = np.arange(r.LEVELS), ALCOHOL * self.prices.rest
        too_much = np.maximum(0, levels + 1 - numbers.too_drunk_to_cycle)
        world["by_day"] = tu * rest * (levels + too_much / 2)
        morning = np.array([alcohol.after_a_night(numbers, level) for level in range(r.LEVELS)])
        world["by_night"] = tu * morning * (alcohol.hangover(numbers, 1) + rest)

    def _weigh_lateness(self) -> None:
        """The chance of missing the finish when making straight for it, sober and beerless."""
        numbers, world, places = self.game.numbers, self.world, len(self.index)
        delayed = numbers.late_odds[0] / numbers.late_odds[1]
        lift = numbers.hitchhike_odds[0] / numbers.hitchhike_odds[1]
        goal, way, listed = self.roads["goal"], self.roads["way"], self.roads["listed"]
        start = np.repeat(np.arange(places), np.diff(world["first_road"][: places + 1]))
        late = np.ones((places, r.HORIZON + 2))  # the last column is for time that has run out
        late[world["home"], :-1] = 0
        for left in range(r.HORIZON + 1):
            arrived = late[goal, np.maximum(-1, left - listed)]
            held_up = late[goal, np.maximum(-1, left - listed - numbers.late_time)]
            stranded = late[start, max(-1, left - numbers.failed_hitchhike_time)]
            by_train = (1 - delayed) * arrived + delayed * held_up
            by_thumb = lift * arrived + (1 - lift) * stranded
            chances = np.choose(np.minimum(way, r.TAXI), [arrived, by_train, by_thumb, 1])
            np.minimum.at(late[:, left], start, chances)

        def after(delay: int) -> Any:
            return late[:, np.maximum(-1, TU - delay)]

        tries = [(1 - lift) ** n * after(n * numbers.failed_hitchhike_time) for n in range(12)]
        outcomes = {
            r.TRAIN: (1 - delayed) * after(0) + delayed * after(numbers.late_time),
            r.HITCH: lift * sum(tries),
        }
        world["lateness"][:places] = world["late"] * late[:, :-1]
        for kind, chance in outcomes.items():
            planned = late[:, np.maximum(0, TU - world["delay"][kind])]
            world["risk"][kind, :places] = world["late"] * np.maximum(0, chance - planned)

    def clock(self, state: RaceState, seat: int) -> int:
        """TU since the race began. Sleepers are at the end of their day, or past it."""
        racer = state.racers[seat]
        time = max(racer.time, self.game.days[state.day]) if racer.asleep else racer.time
        return self.dawns[state.day] + time


fixed_world = lru_cache(maxsize=8)(FixedWorld)
