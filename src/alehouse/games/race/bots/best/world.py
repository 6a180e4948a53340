"""The race as the compiled search sees it: the map, the table and the prices of one moment."""

from functools import lru_cache
from typing import Any

import numpy as np

from alehouse.games.race import brewery, objectives, scoring, ways
from alehouse.games.race import moves as m
from alehouse.games.race.bots.best import records as r
from alehouse.games.race.bots.worth import Appraiser
from alehouse.games.race.dice_master import BLACK, HELD_POINTS, SET_POINTS, Dice, Die, Pool
from alehouse.games.race.game import Race
from alehouse.games.race.map import COLOURS, GRAND_PLACE, TRANSPORTS, Need
from alehouse.games.race.state import RaceState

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
ROAMING, NEARBY = 0.010, 0.5
"""A rival's chance of taking any one bottle in a TU, and one that is a single TU away."""
DIE, PAIR = 0.8, 2.0
"""What a die, and two that make a free trip, may bring beyond their points."""

WAYS: tuple[m.Way, ...] = ("bike", "train", "hitch", "taxi", "bribe")
_MARKS = ("visited", "tasted", "bought", "bottles")
_SLOTS = {
    "beers": r.ALL_BEERS,
    "trips": r.ALL_TRIPS,
    "cheeses": r.CHEESES,
    "alcohol": r.ALCOHOL,
    "toasts": r.TOASTS,
    "coasters": r.COASTERS,
}
_TU = np.arange(r.HORIZON + 1)


class Atlas:
    """All of a world that stays the same through a game."""

    def __init__(self, game: Race) -> None:
        self.game, self.prices = game, Appraiser(game)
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
            if place.colour:
                world["colour"][index] = COLOURS.index(place.colour)
                world["strength"][index] = brewery.strength(place, numbers)
                world["cheeses"][index] = place.cheese * numbers.buy_cheeses
                world["special"][index] = place.special
        world["visit"] = numbers.brewery_points + world["special"] * numbers.special_points
        world["nightly"] = numbers.bottle_points + world["special"] * numbers.coaster_points

    def _lay_roads(self) -> None:
        game, master = self.game, self.game.dice_master
        every_die = tuple(Die(kind.colour, face) for kind in master.kinds for face in kind.faces)
        roads: list[tuple[int, int, int, int]] = []
        self.earning: dict[Die | None, list[int]] = {}
        """The roads on which each die is earned."""
        for here, index in self.index.items():
            for go, listed in game.departures[here].items():
                if go.way != "hitch" or game.numbers.hitchhike_odds[0]:
                    pool, ends = Pool(every_die, (), (), ()), {here, go.place} - {GRAND_PLACE}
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
        alcohol, rest = np.arange(r.LEVELS), ALCOHOL * self.prices.rest
        too_much = np.maximum(0, alcohol + 1 - numbers.too_drunk_to_cycle)
        world["by_day"] = tu * rest * (alcohol + too_much / 2)
        morning = np.maximum(0, alcohol - numbers.night_sobers)
        world["by_night"] = tu * morning * (numbers.hangover_time + rest)

    def _weigh_lateness(self) -> None:
        """The chance of missing the finish when making straight for it, sober and beerless."""
        numbers, world, places = self.game.numbers, self.world, len(self.index)
        delayed = numbers.late_odds[0] / numbers.late_odds[1]
        lift = numbers.hitchhike_odds[0] / numbers.hitchhike_odds[1]
        goal, way, listed = self.roads["goal"], self.roads["way"], self.roads["listed"]
        start = np.repeat(np.arange(places), np.diff(world["first_road"][: places + 1]))
        late = np.ones((places, r.HORIZON + 2))  # the last column is for time that has run out
        late[world["home"], :-1] = 0
        for left in _TU:
            arrived = late[goal, np.maximum(-1, left - listed)]
            held_up = late[goal, np.maximum(-1, left - listed - numbers.late_time)]
            stranded = late[start, max(-1, left - numbers.failed_hitchhike_time)]
            by_train = (1 - delayed) * arrived + delayed * held_up
            by_thumb = lift * arrived + (1 - lift) * stranded
            chances = np.choose(np.minimum(way, r.TAXI), [arrived, by_train, by_thumb, 1])
            np.minimum.at(late[:, left], start, chances)
        self.late = late[:, :-1]

        def after(delay: int) -> Any:
            return late[:, np.maximum(-1, _TU - delay)]

        tries = [(1 - lift) ** n * after(n * numbers.failed_hitchhike_time) for n in range(12)]
        outcomes = {
            r.TRAIN: (1 - delayed) * after(0) + delayed * after(numbers.late_time),
            r.HITCH: lift * sum(tries),
        }
        world["lateness"][:places] = world["late"] * self.late
        for kind, chance in outcomes.items():
            planned = late[:, np.maximum(0, _TU - world["delay"][kind])]
            world["risk"][kind, :places] = world["late"] * np.maximum(0, chance - planned)

    def clock(self, state: RaceState, seat: int) -> int:
        """TU since the race began. Sleepers are at the end of their day, or past it."""
        racer = state.racers[seat]
        time = max(racer.time, self.game.days[state.day]) if racer.asleep else racer.time
        return self.dawns[state.day] + time

    def chance_late(self, state: RaceState, seat: int) -> float:
        left = self.dawns[-1] - self.clock(state, seat)
        place = self.index[state.racers[seat].place]
        return 1.0 if left < 0 else float(self.late[place, min(r.HORIZON, left)])


atlas = lru_cache(maxsize=8)(Atlas)


class World:
    """What one seat has to plan with, as the table stands."""

    def __init__(self, state: RaceState, seat: int, *, cautious: bool = True) -> None:
        self.state, self.seat, self.atlas = state, seat, atlas(state.game)
        self.rivals = [other for other in range(state.game.players) if other != seat]
        self.worlds, self.roads = self.atlas.worlds.view("u1").copy(), self.atlas.roads.copy()
        self.worlds = self.worlds.view(r.WORLD)
        self.record = self.worlds[0]
        self.record["start"] = min(self.atlas.clock(state, seat), self.atlas.dawns[-1])
        if not cautious:
            for cost in ("late", "lateness", "risk"):
                self.record[cost] /= CAUTION
        self.board = state.dice.board if state.dice else ()
        self.cards: list[int] = []
        self.gauges: list[objectives.Gauge] = []
        self._lay_cards()
        self._lay_dice()
        self._place_rivals()

    def _lay_cards(self) -> None:
        state, game, world, needs = self.state, self.state.game, self.record, 0
        for card in (*state.cards.final, *state.cards.row):
            if len(self.cards) == r.MOST_CARDS or needs + len(game.needs[card]) > r.MOST_NEEDS:
                break
            pairs = zip(game.map.objectives[card].needs, game.needs[card], strict=True)
            for need, (gauge, at_least) in pairs:
                world["need_slot"][needs] = self._slot(need, gauge)
                world["need_count"][needs] = at_least
                needs += 1
            number, points = len(self.cards), float(objectives.points(game, card))
            world["last_need"][number] = needs
            world["card_share"][number] = 1 / sum(at_least for _, at_least in game.needs[card])
            world["card_end"][number] = len(game.days) + 1
            if card in state.cards.final:
                world["finals"] += 1
            else:
                parts = [objectives.progress(game, state.racers[n], card) for n in self.rivals]
                world["card_fade"][number] = sum(0.02 + 0.15 * (a / b) ** 3 for a, b in parts)
                world["card_end"][number] = len(game.days) if state.day else 1
                points *= 1 if card in objectives.open_cards(state) else 0.5
            world["card_points"][number] = points
            self.cards.append(card)
        world["cards"] = len(self.cards)

    def _slot(self, need: Need, gauge: objectives.Gauge) -> int:
        """Where a plan counts what this need asks for."""
        if need.counts_breweries:
            fitting = _fitting(self.atlas, need)
            self.record["counts_for"][_MARKS.index(need.count), fitting] |= 1 << len(self.gauges)
            self.gauges.append(gauge)
            return r.FIRST_NEED + len(self.gauges) - 1
        if need.colour:
            return r.BEERS + COLOURS.index(need.colour)
        return r.TRIPS + TRANSPORTS.index(need.transport) if need.transport else _SLOTS[need.count]

    def _lay_dice(self) -> None:
        for number, die in enumerate(self.board):
            self.roads["dice"][self.atlas.earning.get(die, [])] |= 1 << number
            towards_a_set = 0.7 * (SET_POINTS - 3 * HELD_POINTS) * (die.colour == BLACK)
            self.record["die"][number] = HELD_POINTS + DIE + towards_a_set

    def _place_rivals(self) -> None:
        """Whom there is to toast, and how long each bottle is likely to wait."""
        state, maps, world = self.state, self.atlas, self.record
        here, places = state.racers[self.seat].place, len(maps.index)
        world["company"] = -1
        danger = np.zeros((places, r.HORIZON + 1), "f4")
        for seat in self.rivals:
            rival, clock = state.racers[seat], maps.clock(state, seat)
            met = (rival.place, *sorted((seat, self.seat))) in state.toasts
            if not rival.asleep and not met:
                world["company"][seat] = maps.index[rival.place]
                world["company_until"][seat] = max(clock, world["start"] * (rival.place == here))
            distance = np.maximum(1, maps.distance[maps.index[rival.place]])[:, None]
            moving = np.minimum(_TU, maps.dawns[-1] - world["start"]) + world["start"] - clock
            within_reach = np.maximum(0, moving - distance)
            danger += ROAMING * within_reach
            danger += NEARBY / distance * np.minimum(1, within_reach / (1 + distance))
        unclaimed = np.exp(-danger)
        unclaimed[[maps.index[place] for racer in state.racers for place in racer.bottles]] = 0
        world["unclaimed"][:places] = unclaimed
        world["denial"][:places] = (1 - unclaimed[:, 30]) / len(self.rivals)

    def plan(self, state: RaceState) -> tuple[Any, ...]:
        """The seat's position in this or a later state, as a `PLAN`."""
        game, maps, racer = state.game, self.atlas, state.racers[self.seat]
        have = [*racer.backpack, *(len(racer.visited & each) for each in game.by_colour)]
        have += [*racer.trips, sum(racer.backpack), sum(racer.trips), racer.cheeses]
        have += [racer.alcohol, racer.toasts, racer.coasters]
        have += [gauge(racer) for gauge in self.gauges]
        have += [0] * (r.MOST_NEEDS - len(self.gauges))
        lying = (*state.cards.final, *state.cards.row)
        board = state.dice.board if state.dice else ()
        taken = [
            number
            for number, die in enumerate(self.board)
            if board.count(die) < self.board[number:].count(die)
        ]
        toasts = [n for n in self.rivals if (racer.place, *sorted((n, self.seat))) in state.toasts]
        new = racer.visited - self.state.racers[self.seat].visited
        return (
            self._points(state),
            0,
            sum((maps.index[place] + 1) ** 3 * 2_654_435_761 % 1_000_000_007 for place in new),
            maps.index[racer.place],
            state.day,
            maps.clock(state, self.seat),
            sum(1 << number for number, card in enumerate(self.cards) if card not in lying),
            sum(1 << number for number in taken),
            sum(1 << seat for seat in toasts),
            state.market.levels if state.market else (0, 0, 0, 0),
            have,
            _marks(maps, racer.visited, racer.tasted, racer.bought),
        )

    def _points(self, state: RaceState) -> float:
        """The seat's own, and what the rivals have lost or gained by it."""
        game, maps, numbers = state.game, self.atlas, state.game.numbers
        racer, before = state.racers[self.seat], self.state.racers[self.seat]
        nights = len(game.days) - state.day - (state.actor is None)
        points: float = sum(scoring.earned(state, self.seat).values())
        points += scoring.nightly(racer, numbers) * nights
        points += len(racer.visited) * numbers.brewery_points
        points += len(racer.visited & game.specials) * numbers.special_points
        points += (racer.toasts - before.toasts) * (self.record["toast"] - numbers.toast_points)
        for place in racer.bottles - before.bottles:
            bottle = self.record["nightly"][maps.index[place]] * (len(game.days) - self.state.day)
            points += bottle * self.record["denial"][maps.index[place]]
        if state.dice:
            future = min(1, max(0, maps.dawns[-1] - maps.clock(state, self.seat)) / 12)
            held = state.dice.held[self.seat]
            points += state.dice.points(self.seat) + future * _hand(maps, held)
        return points


@lru_cache(maxsize=1024)
def _fitting(maps: Atlas, need: Need) -> list[int]:
    return [maps.index[place] for place in maps.game.map.breweries_for(need)]


@lru_cache(maxsize=256)
def _marks(maps: Atlas, *marked: frozenset[int]) -> Any:
    bits = (sum(1 << maps.index[place] for place in places) for places in marked)
    return np.frombuffer(b"".join(each.to_bytes(r.MARK_BYTES, "little") for each in bits), "u1")


@lru_cache(maxsize=1024)
def _hand(maps: Atlas, held: Dice) -> float:
    """What dice promise beyond their points."""
    master = maps.game.dice_master
    pair = any(master.benefit(dice).free_trip for dice in master.exchanges(held))
    return DIE * min(3, len(held)) + PAIR * pair + maps.prices.hand(held)
