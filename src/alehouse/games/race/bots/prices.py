"""What a position is worth to a player, in points: the score, and what should become score."""

from statistics import fmean

from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.dice_master import HELD_POINTS, SET_POINTS, Dice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, objectives, scoring
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Racer, RaceState

PACE = 1.25
"""A TU's price, as a multiple of what an average brewery yields for the time that it takes."""
BEER = 0.22
"""What a beer may yet save or score, in TU."""
ALCOHOL = 0.7
"""A point of alcohol, as a part of the time that it takes to rest it off."""
OPEN_CARD, NEXT_CARD, FINAL_CARD = 0.6, 0.3, 0.5
"""The part of a card's points that being all but there is worth."""


class Prices:
    """Prices that follow from a game's numbers, so that they suit an owner's map too."""

    def __init__(self, game: RaceBase) -> None:
        self.game, numbers = game, game.numbers
        self.hops: dict[int, dict[int, float]] = {here: {} for here in game.departures}
        """The likely TU from a place to each neighbour."""
        for here, trips in game.departures.items():
            for go, listed in trips.items():
                time = ways.leg_time(game, go.way, listed, "likely")
                if listed <= max(game.days) and time < self.hops[here].get(go.place, 1e9):
                    self.hops[here][go.place] = time
        self.home = {p: way.time for p, way in ways.towards(game, GRAND_PLACE).items()}
        self.rest = numbers.rest_time / max(1, numbers.rest_sobers)
        """TU to lose a point of alcohol."""
        self.stop = numbers.taste_time + ALCOHOL * self.rest * numbers.taste_alcohol
        """TU that a tasting takes, all told."""
        visit = numbers.brewery_points + numbers.taste_points + numbers.colour_set_points / 4
        visit += numbers.bottle_points * len(game.days) / 2
        nearest = [min(hops.values()) for hops in self.hops.values() if hops] or [1]
        self.tu = max(0.1, PACE * visit / (fmean(nearest) + self.stop))
        """A TU's price in points."""

    def worth(self, state: RaceState, seat: int) -> float:
        if state.actor is None:
            return scoring.score(state, seat)
        game, racer = self.game, state.racers[seat]
        today, *later = ways.days_left(state, seat)
        left = today + sum(later)
        future = min(1, left / 10)  # what is kept for later is worth less as time runs out
        return (
            scoring.as_it_stands(state, seat)
            + scoring.nightly(racer, game.numbers) * (1 + len(later))
            + self.tu * (left - self._alcohol(racer.alcohol, today, bool(later)))
            + future * (self._beers(state, racer) + self._cards(state, racer))
            + future * (self.hand(state.dice.held[seat]) if state.dice else 0)
            - game.numbers.late_penalty * self._risk(state, seat, left)
        )

    def hand(self, dice: Dice) -> float:
        """What dice promise beyond their points: a set of three, once a black one is there."""
        colours = {die.colour for die in dice}
        bonus = SET_POINTS - 3 * HELD_POINTS
        return bonus * (0.3 if "black" in colours else 0.04) * len(colours)

    def _alcohol(self, level: int, today: int, tomorrow: bool) -> float:
        """The TU that it will cost: rests while the day is long, and a hangover after it."""
        numbers = self.game.numbers
        too_much = max(0, level + 1 - numbers.too_drunk_to_cycle)
        by_day = ALCOHOL * self.rest * (level + too_much)
        morning = alcohol.after_a_night(numbers, level) if tomorrow else 0
        by_night = morning * (alcohol.hangover(numbers, 1) + ALCOHOL * self.rest)
        daylight = min(1, today / 10)
        return daylight * by_day + (1 - daylight) * by_night

    def _beers(self, state: RaceState, racer: Racer) -> float:
        """The first few beers find a use soonest, and those that are cheap on the market more."""
        count = sum(racer.backpack)
        useful = min(count, 6) + 0.3 * max(0, count - 6)
        ride = min(3, state.market.longest_ride(racer.backpack)) if state.market else 0
        return self.tu * (BEER * useful + 0.05 * ride)

    def _cards(self, state: RaceState, racer: Racer) -> float:
        total = 0.0
        for cards, weight in (
            (objectives.open_cards(state), OPEN_CARD),
            (objectives.next_cards(state), NEXT_CARD),
            (state.cards.final, FINAL_CARD),
        ):
            for card in cards:
                have, wanted = objectives.progress(self.game, racer, card)
                if have and not (have == wanted and card in state.cards.final):
                    total += weight * objectives.points(self.game, card) * (have / wanted) ** 2
        return total

    def _risk(self, state: RaceState, seat: int, left: int) -> float:
        """About how likely the player is to miss the finish."""
        racer = state.racers[seat]
        if racer.place == GRAND_PLACE:
            return float(not left and racer.time > self.game.days[-1])
        if not left or racer.place not in self.home:
            return 1
        spare = left - self.home[racer.place]
        if spare >= 0:
            return 0.3 * 0.5**spare if spare < 8 else 0
        return min(1, 0.3 - 0.25 * spare)
