"""What each move leads to: the real rules to the end of its action, and the search from there."""

from collections.abc import Iterator

import numpy as np

from alehouse.core.game import Move
from alehouse.games.race.bots.best import beam
from alehouse.games.race.bots.best.fixed import WAYS, fixed_world
from alehouse.games.race.bots.best.records import PLAN
from alehouse.games.race.bots.best.world import World
from alehouse.games.race.bots.medium import sensible
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import RaceState, Stage

WIDTH = 2
"""Plans that are kept for each place and TU."""
LAG = 4.0
"""A plan that falls behind by the price of so many TU is given up."""

Ending = tuple[RaceState, int]
"""The state after an action, and the way whose luck is still to be allowed for, or -1."""


def rate(state: RaceState, *, cautious: bool = True, width: int = WIDTH) -> dict[Move, float]:
    """What the mover's best plan comes to after each legal move, the best move first."""
    found = [(move, end) for move in state.moves() for end in endings(state._apply(move, []))]
    values = run(World(state, state.mover, cautious=cautious), [end for _, end in found], width)
    rated: dict[Move, float] = {}
    for value, (move, _) in sorted(zip(values, found, strict=True), key=lambda pair: -pair[0]):
        rated.setdefault(move, value)
    return rated


def expect(state: RaceState, seat: int) -> float:
    """The final score that a seat's best plan comes to."""
    ends = list(endings(state)) if seat == state.mover else [(state, -1)]
    return max(run(World(state, seat, cautious=False), ends))


def run(world: World, ends: list[Ending], width: int = WIDTH) -> list[float]:
    starts = np.array([world.plan(state) for state, _ in ends], PLAN)
    ways = np.array([way for _, way in ends])
    lag = LAG * world.fixed.prices.tu
    return list(map(float, beam.values(world.worlds, world.roads, starts, ways, width, lag)))


def endings(state: RaceState, way: int = -1) -> Iterator[Ending]:
    """The sensible ways to finish the action that is under way, if luck is kind."""
    if state.stage is Stage.ROAD and state.trip:
        odds = dict(state.chances())
        luck = next(luck for luck in (m.LIFT, m.ON_TIME, m.NO_LIFT, m.LATE) if luck in odds)
        way = WAYS.index(state.trip.way) if len(odds) > 1 else -1
        yield from endings(state._apply(luck, []), way)
    elif state.trip or state.exchanging:
        for move in sensible(fixed_world(state.game).prices, state, state.moves()):
            yield from endings(state._apply(move, []), way)
    else:
        yield state, way
