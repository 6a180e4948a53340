"""What an action comes to, in the terms in which a player compares two."""

from typing import NamedTuple, Self

from alehouse.core.game import Move
from alehouse.games.race.bots import ways
from alehouse.games.race.coach.lateness import chance_late
from alehouse.games.race.coach.reasons import plain_ends
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.objectives import meets
from alehouse.games.race.rules.state import RaceState

NEAR = 2
"""A brewery within so many TU is close by."""


class Outcome(NamedTuple):
    """The counts are the mover's afterwards, if luck is kind."""

    late: float
    """The risk of missing the finish, without dice or beer."""
    time: float
    """The TU that a trip takes on average."""
    cards: int
    bottles: int
    visits: int
    nearby: int
    """The breweries close by that the mover has yet to visit."""
    drunk: bool
    """Whether it rules out the bicycle."""

    @classmethod
    def of(cls, state: RaceState, move: Move) -> Self:
        game, seat, ends = state.game, state.mover, list(plain_ends(state._apply(move, [])))
        after = ends[0][1]
        racer, time = after.racers[seat], 0.0
        if isinstance(move, m.Go):
            time = game.departures[state.racer.place][move]
            if move.way in game.road_odds:
                time = ways.leg_time(game, move.way, int(time), "likely")
        journeys = ways.towards(game, racer.place, "lucky").items()
        near = {place for place, journey in journeys if journey.time <= NEAR}
        return cls(
            late=sum(chance * chance_late(end, seat) for chance, end in ends),
            time=time,
            cards=len(racer.cards) + sum(meets(game, racer, card) for card in state.cards.final),
            bottles=len(racer.bottles),
            visits=len(racer.visited),
            nearby=len(near - racer.visited - {GRAND_PLACE}),
            drunk=alcohol.can_cycle(state, seat) and not alcohol.can_cycle(after, seat),
        )
