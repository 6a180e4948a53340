"""The table at one moment, as the compiled search sees it for one seat."""

from typing import Any

import numpy as np

from alehouse.core.caches import weak_cache
from alehouse.games.race.bots.best import records as r
from alehouse.games.race.bots.best.fixed import CAUTION, TU, FixedWorld, fixed_world
from alehouse.games.race.expansions.dice_master import BLACK, HELD_POINTS, SET_POINTS, Dice
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import TRANSPORTS, Need
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.base import Gauge
from alehouse.games.race.rules.state import RaceState

ROAMING, NEARBY = 0.010, 0.5
"""A rival's chance of taking any one bottle in a TU, and one that is a single TU away."""
DIE, PAIR = 0.8, 2.0
"""What a die, and two that make a free trip, may bring beyond their points."""

_MARKS = ("visited", "tasted", "bought", "bottles")
_SLOTS = {
    "beers": r.ALL_BEERS,
    "trips": r.ALL_TRIPS,
    "cheeses": r.CHEESES,
    "alcohol": r.ALCOHOL,
    "toasts": r.TOASTS,
    "coasters": r.COASTERS,
}


class World:
    """What one seat has to plan with, as the table stands."""

    def __init__(self, state: RaceState, seat: int, *, cautious: bool = True) -> None:
        self.state, self.seat, self.fixed = state, seat, fixed_world(state.game)
        self.rivals = [other for other in range(state.game.players) if other != seat]
        self.worlds, self.roads = self.fixed.worlds.view("u1").copy(), self.fixed.roads.copy()
        self.worlds = self.worlds.view(r.WORLD)
        self.record = self.worlds[0]
        self.record["start"] = min(self.fixed.clock(state, seat), self.fixed.dawns[-1])
        if not cautious:
            for cost in ("late", "lateness", "risk"):
                self.record[cost] /= CAUTION
        self.board = state.dice.board if state.dice else ()
        self.cards: list[int] = []
        self.gauges: list[Gauge] = []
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

    def _slot(self, need: Need, gauge: Gauge) -> int:
        """Where a plan counts what this need asks for."""
        if need.counts_breweries:
            fitting = _fitting(self.fixed, need)
            self.record["counts_for"][_MARKS.index(need.count), fitting] |= 1 << len(self.gauges)
            self.gauges.append(gauge)
            return r.FIRST_NEED + len(self.gauges) - 1
        if need.colour:
            return r.BEERS + COLOURS.index(need.colour)
        return r.TRIPS + TRANSPORTS.index(need.transport) if need.transport else _SLOTS[need.count]

    def _lay_dice(self) -> None:
        for number, die in enumerate(self.board):
            self.roads["dice"][self.fixed.earning.get(die, [])] |= 1 << number
            towards_a_set = 0.7 * (SET_POINTS - 3 * HELD_POINTS) * (die.colour == BLACK)
            self.record["die"][number] = HELD_POINTS + DIE + towards_a_set

    def _place_rivals(self) -> None:
        """Whom there is to toast, and how long each bottle is likely to wait."""
        state, fixed, world = self.state, self.fixed, self.record
        here, places = state.racers[self.seat].place, len(fixed.index)
        world["taken"][[fixed.index[at] for at in travel.taken_places(state, self.seat)]] = 1
        world["company"] = -1
        danger = np.zeros((places, r.HORIZON + 1), "f4")
        for seat in self.rivals:
            rival, clock = state.racers[seat], fixed.clock(state, seat)
            if not rival.asleep and not state.have_toasted(rival.place, seat, self.seat):
                world["company"][seat] = fixed.index[rival.place]
                world["company_until"][seat] = max(clock, world["start"] * (rival.place == here))
            distance = np.maximum(1, fixed.distance[fixed.index[rival.place]])[:, None]
            moving = np.minimum(TU, fixed.dawns[-1] - world["start"]) + world["start"] - clock
            within_reach = np.maximum(0, moving - distance)
            danger += ROAMING * within_reach
            danger += NEARBY / distance * np.minimum(1, within_reach / (1 + distance))
        unclaimed = np.exp(-danger)
        unclaimed[[fixed.index[place] for place in state.bottles_taken]] = 0
        world["unclaimed"][:places] = unclaimed
        world["denial"][:places] = (1 - unclaimed[:, 30]) / len(self.rivals)

    def plan(self, state: RaceState) -> tuple[Any, ...]:
        """The seat's position in this or a later state, as a `PLAN`."""
        game, fixed, racer = state.game, self.fixed, state.racers[self.seat]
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
        toasts = [n for n in self.rivals if state.have_toasted(racer.place, n, self.seat)]
        new = racer.visited - self.state.racers[self.seat].visited
        return (
            self._points(state),
            0,
            sum(self.record["trail"][fixed.index[place]] for place in new),
            fixed.index[racer.place],
            state.day,
            fixed.clock(state, self.seat),
            sum(1 << number for number, card in enumerate(self.cards) if card not in lying),
            sum(1 << number for number in taken),
            sum(1 << seat for seat in toasts),
            state.market.levels if state.market else (0, 0, 0, 0),
            have,
            _marks(fixed, racer.visited, racer.tasted, racer.bought),
        )

    def _points(self, state: RaceState) -> float:
        """The seat's own, and what the rivals have lost or gained by it."""
        game, fixed, numbers = state.game, self.fixed, state.game.numbers
        racer, before = state.racers[self.seat], self.state.racers[self.seat]
        nights = len(game.days) - state.day - (state.actor is None)
        points: float = sum(scoring.earned(state, self.seat).values())
        points += scoring.nightly(racer, numbers) * nights
        points += sum(scoring.for_a_visit(game, place) for place in racer.visited)
        points += (racer.toasts - before.toasts) * (self.record["toast"] - numbers.toast_points)
        for place in racer.bottles - before.bottles:
            bottle = self.record["nightly"][fixed.index[place]] * (len(game.days) - self.state.day)
            points += bottle * self.record["denial"][fixed.index[place]]
        if state.dice:
            future = min(1, max(0, fixed.dawns[-1] - fixed.clock(state, self.seat)) / 12)
            held = state.dice.held[self.seat]
            points += state.dice.points(self.seat) + future * _hand(fixed, held)
        return float(points)


@weak_cache(1024)
def _fitting(fixed: FixedWorld, need: Need) -> list[int]:
    return [fixed.index[place] for place in fixed.game.map.breweries_for(need)]


@weak_cache(256)
def _marks(fixed: FixedWorld, *marked: frozenset[int]) -> Any:
    bits = (sum(1 << fixed.index[place] for place in places) for places in marked)
    return np.frombuffer(b"".join(each.to_bytes(r.MARK_BYTES, "little") for each in bits), "u1")


@weak_cache(1024)
def _hand(fixed: FixedWorld, held: Dice) -> float:
    """What dice promise beyond their points."""
    master = fixed.game.dice_master
    pair = any(master.benefit(dice).free_trip for dice in master.exchanges(held))
    return DIE * min(3, len(held)) + PAIR * pair + fixed.prices.hand(held)
