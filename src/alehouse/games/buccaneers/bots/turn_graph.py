"""All the ways that a turn can go, found by playing the rules of `Turn`."""

import pickle
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np

from alehouse.bots.cache import cache_folder, checksum_of_sources
from alehouse.bots.turns import ONWARD, REPEAT, SHIFT, Edge, Floats, TurnGraph
from alehouse.core.errors import InputError
from alehouse.core.files import write_bytes
from alehouse.games.buccaneers.bots.solutions import sealed, unsealed
from alehouse.games.buccaneers.house_rules import BuccaneersRules, Sides
from alehouse.games.buccaneers.rules.dice import ALL_DICE, DIE, GREEN, Colours, Dice, Face
from alehouse.games.buccaneers.rules.island import Island
from alehouse.games.buccaneers.rules.turn import Turn

STOPS = [(jugs, shielded) for jugs in range(len(ALL_DICE) + 1) for shielded in (False, True)]
BUST = len(STOPS)
"""A turn's endings are numbered: each way to stop, and then the bust."""

Held = tuple[Colours, int, int, int]
"""The dice in hand, and the jugs, shields and skulls locked, whose colours no longer matter."""


def endings(island: Island, shields_score: bool) -> list[Island]:
    """What each ending leaves of an island."""
    return [*(island.after_stop(*stop, shields_score) for stop in STOPS), island.after_bust()]


def stop(turn: Turn) -> int:
    """The ending of a player who stops with these dice locked."""
    return STOPS.index((turn.jugs, turn.shielded))


def _held(turn: Turn) -> Held:
    return turn.hand, turn.jugs, turn.shields, turn.skulls


@cache
def _locked(jugs: int, shields: int, skulls: int) -> Dice:
    faces = (Face.JUG,) * jugs + (Face.SHIELD,) * shields + (Face.SKULL,) * skulls
    return tuple(DIE[GREEN, face] for face in faces)


@cache
def _locking(showing: Dice, leave: Dice) -> Held:
    """What a way to lock adds to what is held, and the hand that it leaves."""
    return _held(Turn(showing=showing).lock(leave))


@cache
def _stop(jugs: int, shields: int) -> int:
    return stop(Turn(locked=_locked(jugs, shields, 0)))


class DiceGraph:
    """The graph of a turn with some dice, and where to find a `Turn` in it."""

    def __init__(self, sides: tuple[Sides, ...]) -> None:
        self.graph = TurnGraph(BUST + 1)
        self._sides = sides
        self._steps = defaultdict[Colours, dict[Held, int]](dict)
        self._rolls: dict[Held, list[tuple[int, int, list[Held], float]]] = {}
        self._options: dict[tuple[Dice, int, int, int], tuple[int, list[Held]]] = {}
        self._step(ALL_DICE, _held(Turn()))
        del self._rolls, self._options
        steps = (step for by_held in self._steps.values() for step in by_held.values())
        self._kept = np.unique([*range(BUST + 1), *steps])

    def place(self, turn: Turn) -> int:
        """Where `best_play` puts a turn that is about to draw or roll."""
        return int(self._kept.searchsorted(self._steps[turn.jug][_held(turn)]))

    def best_play(self, worth: list[list[float]], raided: list[int]) -> Floats:
        """The first lane's chance at each ending and `place`, from each lane's at each ending.

        A raid leads from lane n to lane `raided[n]`.
        """
        chances: Floats = self.graph.best_play(np.array(worth).T, np.array(raided))[self._kept, 0]
        return chances.clip(0, 1)

    def _step(self, jug: Colours, held: Held) -> int:
        steps = self._steps[jug]
        if held not in steps:
            turn = Turn(jug, held[0], (), _locked(*held[1:]))
            outcomes = self._drawing(turn, held) if turn.must_draw else self._rolling(turn, held)
            steps[held] = self.graph.chance(outcomes)
        return steps[held]

    def _drawing(self, turn: Turn, held: Held) -> Iterator[Edge]:
        for move, probability in turn.draws():
            drawn = turn.draw(move)
            yield (self._step(drawn.jug, (drawn.hand, *held[1:])), ONWARD), probability

    def _rolling(self, turn: Turn, held: Held) -> Iterator[Edge]:
        # What is held fixes how many dice are in the jug, and a roll doesn't depend on which.
        if held not in self._rolls:
            self._rolls[held] = [*self._outcomes(turn, held)]
        known = self._steps[turn.jug].get
        for allows, stopping, ways_on, probability in self._rolls[held]:
            steps = [known(way) or self._step(turn.jug, way) for way in ways_on]
            step = self.graph.choice([stopping, *steps]) if steps else stopping
            yield (step, allows), probability

    def _outcomes(self, turn: Turn, held: Held) -> Iterator[tuple[int, int, list[Held], float]]:
        """For each roll: what it allows, the best stop, the other ways on, and its probability."""
        for move, probability in turn.rolls(self._sides):
            rolled = turn.roll(move)
            if rolled.bust:
                yield ONWARD, BUST, [], probability
                continue
            stopping, ways_on = self._choices(rolled, *held[1:3], rolled.skulls)
            allows = SHIFT if rolled.three_boots else REPEAT if held in ways_on else ONWARD
            yield allows, stopping, [way for way in ways_on if way != held], probability

    def _choices(self, turn: Turn, jugs: int, shields: int, skulls: int) -> tuple[int, list[Held]]:
        key = turn.showing, jugs, shields, skulls
        if key not in self._options:
            stops, ways_on = [], []
            for move in turn.choices():
                hand, more_jugs, more_shields, _ = _locking(turn.showing, move.leave)
                if move.again:
                    ways_on.append((hand, jugs + more_jugs, shields + more_shields, skulls))
                else:
                    stops.append(_stop(jugs + more_jugs, shields + more_shields))
            self._options[key] = self.graph.choice(stops), ways_on
        return self._options[key]


@lru_cache(maxsize=4)
def dice_graph(sides: tuple[Sides, ...]) -> DiceGraph:
    """Building one takes over a second, so that of the usual dice is kept for the next process."""
    return _from_cache(sides) if sides == BuccaneersRules().sides else DiceGraph(sides)


def _from_cache(sides: tuple[Sides, ...]) -> DiceGraph:
    """It is a pickle, as Numba's kernels in the same folder are, behind a checksum."""
    # It changes with the code that builds it, and with the rules that it plays.
    sources = checksum_of_sources(TurnGraph.__module__, __name__, Turn.__module__, Face.__module__)
    about = f"{sides} {sources} {np.__version__} {sys.version}"
    path = cache_folder() / "buccaneers.chart"
    if body := unsealed(about, path):
        found: DiceGraph = pickle.loads(body)
        return found
    made = DiceGraph(sides)
    with suppress(OSError, InputError):
        write_bytes(path, sealed(about, pickle.dumps(made)))
    return made
