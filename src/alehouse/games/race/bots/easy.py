"""`easy`: a happy tourist.

It tastes everything, makes for the nearest new brewery, believes every timetable, spends dice as
soon as it can, never reads the objectives, and thinks of home rather late.
"""

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import RaceState, Stage, state_of

_HOME_MARGIN = 4  # TU


class EasyBot(Bot):
    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = state_of(view)
        for move in moves:
            if isinstance(move, m.Exchange) and state.game.dice_master.benefit(move.dice).points:
                return move
        if state.stage is Stage.ACT:
            return self._act(state, moves)
        if state.stage is Stage.LINGER:
            return m.PASS
        if state.stage is Stage.TAKE:
            return moves[0]
        return self.rng.choice((moves[0], moves[-1]))

    def _act(self, state: RaceState, moves: tuple[Move, ...]) -> Move:
        racer, numbers = state.racer, state.game.numbers
        home = ways.fastest(state, state.mover, GRAND_PLACE, "lucky")
        left = sum(ways.days_left(state, state.mover))
        if home is None or left <= home.time + _HOME_MARGIN:
            return self._head_for(state, {GRAND_PLACE}, moves)
        wishes: list[Move] = [m.EAT, m.REST] if racer.alcohol >= numbers.max_alcohol - 1 else []
        wishes += [m.TASTE, *(move for move in moves if isinstance(move, m.Toast))]
        if state.room >= state.game.purchase:
            wishes.append(m.BUY)
        for wish in wishes:
            if wish in moves:
                return wish
        new = state.game.map.by_number.keys() - racer.visited - {GRAND_PLACE}
        return self._head_for(state, new or {GRAND_PLACE}, moves)

    def _head_for(self, state: RaceState, goals: set[int], moves: tuple[Move, ...]) -> Move:
        """The trip that looks quickest to any of the goals, if one leads nearer at all."""
        game, here = state.game, state.racer.place
        tables = [ways.towards(game, goal, "lucky") for goal in sorted(goals)]

        def distance(place: int) -> float:
            return min((table[place].time for table in tables if place in table), default=0)

        nearer = {
            move: game.departures[here][move] + distance(move.place) + 2 * self.rng.random()
            for move in moves
            if isinstance(move, m.Go) and distance(move.place) < distance(here)
        }
        if nearer:
            return min(nearer, key=nearer.__getitem__)
        stuck = day.is_last(state) and here != GRAND_PLACE and state.racer.alcohol
        return m.REST if stuck and m.REST in moves else m.END
