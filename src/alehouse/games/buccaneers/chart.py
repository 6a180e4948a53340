"""All the ways that a turn can go, charted by playing the rules of `Turn`."""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np

from alehouse.bots.cache import cache_folder, stamp
from alehouse.bots.turns import ONWARD, REPEAT, SHIFT, Edge, Floats, TurnGraph
from alehouse.core.errors import InputError
from alehouse.core.files import write_bytes
from alehouse.games.buccaneers.dice import (
    ALL_DICE,
    DIE,
    GREEN,
    JUG,
    SHIELD,
    SKULL,
    Colours,
    Dice,
    Sides,
)
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.turn import Turn

STOPS = [(jugs, shielded) for jugs in range(len(ALL_DICE) + 1) for shielded in (False, True)]
BUST = len(STOPS)
"""A turn's endings are numbered: each way to stop, and then the bust."""

Tally = tuple[Colours, int, int, int]
"""The dice in hand, and the jugs, shields and skulls locked, whose colours no longer matter."""


def endings(island: Island, shields_score: bool) -> list[Island]:
    """What each ending leaves of an island."""
    return [*(island.after_stop(*stop, shields_score) for stop in STOPS), island.after_bust()]


def stop(turn: Turn) -> int:
    """The ending of a player who stops with these dice locked."""
    return STOPS.index((turn.jugs, turn.shielded))


def _tally(turn: Turn) -> Tally:
    return turn.hand, turn.jugs, turn.shields, turn.skulls


@cache
def _locked(jugs: int, shields: int, skulls: int) -> Dice:
    faces = (JUG,) * jugs + (SHIELD,) * shields + (SKULL,) * skulls
    return tuple(DIE[GREEN, face] for face in faces)


@cache
def _locking(showing: Dice, leave: Dice) -> Tally:
    """What a way to lock adds to a tally, and the hand that it leaves."""
    return _tally(Turn(showing=showing).lock(leave))


@cache
def _stop(jugs: int, shields: int) -> int:
    return stop(Turn(locked=_locked(jugs, shields, 0)))


class Chart:
    """The graph of a turn with some dice, and where to find a `Turn` in it."""

    def __init__(self, sides: tuple[Sides, ...]) -> None:
        self.graph = TurnGraph(BUST + 1)
        self._sides = sides
        self._steps = defaultdict[Colours, dict[Tally, int]](dict)
        self._rolls: dict[Tally, list[tuple[int, int, list[Tally], float]]] = {}
        self._options: dict[tuple[Dice, int, int, int], tuple[int, list[Tally]]] = {}
        self._chart(ALL_DICE, _tally(Turn()))
        del self._rolls, self._options
        steps = (step for tallies in self._steps.values() for step in tallies.values())
        self._kept = np.unique([*range(BUST + 1), *steps])

    def place(self, turn: Turn) -> int:
        """Where `best_play` puts a turn that is about to draw or roll."""
        return int(self._kept.searchsorted(self._steps[turn.jug][_tally(turn)]))

    def best_play(self, worth: list[list[float]], raided: list[int]) -> Floats:
        """The first lane's chance at each ending and `place`, from each lane's at each ending.

        A raid leads from lane n to lane `raided[n]`.
        """
        chances: Floats = self.graph.best_play(np.array(worth).T, np.array(raided))[self._kept, 0]
        return chances.clip(0, 1)

    def _chart(self, jug: Colours, tally: Tally) -> int:
        steps = self._steps[jug]
        if tally not in steps:
            turn = Turn(jug, tally[0], (), _locked(*tally[1:]))
            outcomes = self._drawing(turn, tally) if turn.must_draw else self._rolling(turn, tally)
            steps[tally] = self.graph.chance(outcomes)
        return steps[tally]

    def _drawing(self, turn: Turn, tally: Tally) -> Iterator[Edge]:
        for move, probability in turn.draws():
            drawn = turn.draw(move)
            yield (self._chart(drawn.jug, (drawn.hand, *tally[1:])), ONWARD), probability

    def _rolling(self, turn: Turn, tally: Tally) -> Iterator[Edge]:
        # The tally fixes how many dice are in the jug, and a roll doesn't depend on which.
        if tally not in self._rolls:
            self._rolls[tally] = [*self._outcomes(turn, tally)]
        known = self._steps[turn.jug].get
        for allows, stopping, ways_on, probability in self._rolls[tally]:
            steps = [known(way) or self._chart(turn.jug, way) for way in ways_on]
            step = self.graph.choice([stopping, *steps]) if steps else stopping
            yield (step, allows), probability

    def _outcomes(self, turn: Turn, tally: Tally) -> Iterator[tuple[int, int, list[Tally], float]]:
        """For each roll: what it allows, the best stop, the other ways on, and its probability."""
        for move, probability in turn.rolls(self._sides):
            rolled = turn.roll(move)
            if rolled.bust:
                yield ONWARD, BUST, [], probability
                continue
            stopping, ways_on = self._choices(rolled, *tally[1:3], rolled.skulls)
            allows = SHIFT if rolled.three_boots else REPEAT if tally in ways_on else ONWARD
            yield allows, stopping, [way for way in ways_on if way != tally], probability

    def _choices(self, turn: Turn, jugs: int, shields: int, skulls: int) -> tuple[int, list[Tally]]:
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
def chart(sides: tuple[Sides, ...]) -> Chart:
    """Charting takes over a second, so the usual dice's chart is kept for the next process."""
    return _from_cache(sides) if sides == BuccaneersRules().sides else Chart(sides)


def _from_cache(sides: tuple[Sides, ...]) -> Chart:
    """It is a pickle, as Numba's kernels in the same folder are, behind a checksum."""
    path = cache_folder() / "buccaneers.chart"
    with suppress(OSError):
        seal, _, body = path.read_bytes().partition(b" ")
        if seal == _seal(sides, body):
            found: Chart = pickle.loads(body)
            return found
    made = Chart(sides)
    body = pickle.dumps(made)
    with suppress(OSError, InputError):
        write_bytes(path, _seal(sides, body) + b" " + body)
    return made


def _seal(sides: tuple[Sides, ...], body: bytes) -> bytes:
    """Changes with the code that charts, and with the rules that it plays."""
    sources = [f"{__package__}.{name}" for name in ("chart", "turn", "dice")]
    about = f"{sides} {stamp(TurnGraph.__module__, *sources).name} {np.__version__}"
    return hashlib.sha256(about.encode() + body).hexdigest().encode()
