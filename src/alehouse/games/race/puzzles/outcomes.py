"""What an action comes to, in the terms in which a player compares two."""

from functools import lru_cache
from typing import NamedTuple

from alehouse.core.game import Move
from alehouse.games.race.bots import ways
from alehouse.games.race.coach.lateness import chance_late
from alehouse.games.race.coach.reasons import plain_ends
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.objectives import meets
from alehouse.games.race.rules.state import RaceState

NEAR = 2
"""A brewery within so many TU is close by."""


class Outcome(NamedTuple):
    """The counts are the mover's afterwards, if luck is kind."""

    after: RaceState
    points: int
    """With what the bottles will score on the nights to come."""
    late: float
    """The risk of missing the finish, without dice or beer."""
    time: float
    """The TU that a trip takes on average."""
    die: bool
    """Whether a trip earns one."""
    cards: int
    bottles: int
    nearby: int
    """The breweries close by that the mover has yet to visit."""
    drunk: bool
    """Whether it rules out the bicycle."""


@lru_cache(maxsize=32)
def outcome(state: RaceState, move: Move) -> Outcome:
    """Of a move that begins an action."""
    game, seat, ends = state.game, state.mover, list(plain_ends(state._apply(move, [])))
    after = ends[0][1]
    racer, time, die = after.racers[seat], 0.0, False
    if isinstance(move, m.Go):
        time = listed = game.departures[state.racer.place][move]
        if move.way in game.road_odds:
            time = ways.leg_time(game, move.way, listed, "likely")
        die = bool(travel.die_earned(state, travel.versions(state, travel.plan(state, move))[-1]))
    journeys = ways.towards(game, racer.place, "lucky").items()
    near = {place for place, journey in journeys if journey.time <= NEAR}
    nights = 0 if after.actor is None else len(game.days) - after.day
    return Outcome(
        after,
        points=scoring.as_it_stands(after, seat) + nights * scoring.nightly(racer, game.numbers),
        late=sum(chance * chance_late(end, seat) for chance, end in ends),
        time=time,
        die=die,
        cards=len(racer.cards) + sum(meets(game, racer, card) for card in state.cards.final),
        bottles=len(racer.bottles),
        nearby=len(near - racer.visited - {GRAND_PLACE}),
        drunk=alcohol.can_cycle(state, seat) and not alcohol.can_cycle(after, seat),
    )


def contender(state: RaceState, move: Move) -> int | None:
    """A rival who is one trip from the bottle that a move goes for."""
    if not isinstance(move, m.Go) or move.place in {GRAND_PLACE, *state.bottles_taken}:
        return None
    for seat, racer in enumerate(state.racers):
        next_door = any(go.place == move.place for go in state.game.departures[racer.place])
        if seat != state.mover and next_door and not racer.asleep:
            return seat
    return None
