"""What the coach finds at each step of a game. This is a review's slow part, done in batches."""

from random import Random
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots.judge import Judge
from alehouse.coach.advice import Option, judge_of
from alehouse.core.events import Voice
from alehouse.core.game import Move, State
from alehouse.language import ENGLISH, current

GRADES = {"blunder": 0.08, "mistake": 0.03, "slip": 0.01}
"""The least that each costs."""
SLIGHT = 0.001
"""A smaller cost isn't worth a word, even where it is exact."""
ROUNDING = 1e-9
GUESSES = 4
"""How many deals of the hidden cards stand in for the true one."""
AGREEMENT = 3
"""A fall of more than so many times what a move seemed to cost can't be put down to it."""

Chances = tuple[float, ...]


class Verdict(Struct, frozen=True):
    """A real choice, judged on the chooser's view."""

    seat: int
    rated: dict[Move, float]
    """Every legal move with its chance, best first."""
    cost: float
    """What the move gave up: 0 if that is within the estimates' noise."""
    worded: dict[str, tuple[Option, Option]] = {}
    """The move that was played and a better one, by language, if the cost is worth a word.

    A reason needs the judge's search, so it can't wait until a reader asks for it.
    """
    noise: float = ROUNDING
    doubtful: bool = False
    """Whether the next position's chances contradict it, so that it can't be told."""

    def in_view_of(self, move: Move, after: float) -> "Verdict":
        """The verdict on the move that was played, beside the chance in the position it led to.

        They are two estimates of one thing. Where they differ somewhat the reader gets the
        position's, and where they disagree the move is neither blamed nor praised.
        """
        fall = next(iter(self.rated.values())) - after
        if not self.worded:
            return replace(self, doubtful=abs(self.rated[move] - after) >= GRADES["blunder"])
        least = max(self.noise, min(GRADES.values()))
        if not least <= fall <= max(self.cost * AGREEMENT, self.cost + GRADES["blunder"]):
            return replace(self, cost=0.0, worded={}, doubtful=True)
        if abs(fall - self.cost) < self.noise / 2:
            return self
        rated = sorted((self.rated | {move: after}).items(), key=lambda pair: -pair[1])
        worded = {
            language: (replace(played, chance=after), better)
            for language, (played, better) in self.worded.items()
        }
        return replace(self, rated=dict(rated), cost=fall, worded=worded)

    def cost_of(self, move: Move) -> float:
        """What any of the moves would have given up."""
        return _beyond(self.noise, next(iter(self.rated.values())) - self.rated[move])

    @property
    def played(self) -> Option | None:
        return self._options[0] if self.worded else None

    @property
    def better(self) -> Option | None:
        return self._options[1] if self.worded else None

    @property
    def _options(self) -> tuple[Option, Option]:
        return self.worded.get(current()) or self.worded[ENGLISH]

    @property
    def grade(self) -> str | None:
        return next((name for name, least in GRADES.items() if self.cost >= least), None)


class Finding(Struct, frozen=True):
    chances: Chances
    """Each seat's, in a position."""
    verdict: Verdict | None
    """On the move that was made from there."""


class Batch(Struct, frozen=True):
    positions: dict[int, tuple[State, Move | None]]
    """By the number of moves made: a state, and the move that followed."""
    voices: tuple[Voice, ...]
    """One for each language in which the findings may be read."""
    veiled: bool
    """Whether to go only by what a spectator saw."""
    quick: bool = True


class Findings(Struct, frozen=True):
    found: dict[int, Finding]
    exact: bool


def examine(batch: Batch) -> Findings:
    judge = judge_of(next(iter(batch.positions.values()))[0].game)
    found = {}
    for at, (state, move) in batch.positions.items():
        if batch.veiled:
            found[at] = Finding(_as_spectator(judge, state), None)
        else:
            verdict = None if move is None else _verdict(judge, state, move, batch)
            found[at] = Finding(tuple(map(float, judge.standing(state))), verdict)
    return Findings(found, judge.exact and not batch.veiled)


def _as_spectator(judge: Judge, state: State) -> Chances:
    view = state.view(None)
    guesses = [judge.standing(view.sample(Random(seed))) for seed in range(GUESSES)]
    return tuple(map(fmean, zip(*guesses, strict=True)))


def _verdict(judge: Judge, state: State, move: Move, batch: Batch) -> Verdict | None:
    seat = state.actor
    if not isinstance(seat, int) or len(state.moves()) == 1:
        return None
    view = state.view(seat)
    rated = {option: float(chance) for option, chance in judge.advise(view, quick=batch.quick)}
    best = next(iter(rated))
    noise = ROUNDING if judge.exact else judge.noise
    cost = _beyond(noise, rated[best] - rated[move])
    if cost < (SLIGHT if judge.exact else min(GRADES.values())):
        return Verdict(seat, rated, cost, noise=noise)
    worded = {
        voice.language: (
            Option.of(view, move, rated[move], voice),
            Option.of(view, best, rated[best], voice),
        )
        for voice in batch.voices
    }
    return Verdict(seat, rated, cost, worded, noise)


def _beyond(noise: float, cost: float) -> float:
    return cost if cost >= noise else 0.0
