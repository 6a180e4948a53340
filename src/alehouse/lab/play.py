"""A worker's part: play some of a job's games, watch them, and add up what the measures read."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, cast

from alehouse.bots import Bot
from alehouse.core.errors import IllegalMove, InputError
from alehouse.core.game import Move, View
from alehouse.core.match import Match
from alehouse.core.parts.measures import NOTHING, Measures, Played, Reading
from alehouse.core.record import Record, Sitting
from alehouse.core.text import MAX_NAME, quoted
from alehouse.lab.entrants import Entrant, OwnBot, cause
from alehouse.lab.job import GAMES_A_TRIAL, Job, Variant
from alehouse.lab.measures import Skill, measures_of
from alehouse.lab.sums import Key, Readings, Tallies, Tally

Seats = list[tuple[Entrant, int]]
"""Each seat's entrant, with the seed for its bot."""


class BotFault(InputError):
    """A bot raised or played an illegal move. The record stops where it was to move."""

    def __init__(self, message: str, number: int, record: Record) -> None:
        super().__init__(message, number, record)
        self.message, self.number, self.record = message, number, record

    def __str__(self) -> str:
        return self.message


class _SeatError(Exception):
    def __init__(self, seat: int, deed: str) -> None:
        self.seat, self.deed = seat, deed


def seating(entrants: Sequence[Entrant], number: int, seed: object) -> tuple[Seats, random.Random]:
    """The seats of a game, which turn by one with each number, and its stream of chance."""
    rng = random.Random(f"{seed} {number}")
    seated = (entrants[(seat - number) % len(entrants)] for seat in range(len(entrants)))
    return [(entrant, rng.getrandbits(32)) for entrant in seated], rng


def trial_seating(job: Job, number: int) -> tuple[Seats, random.Random] | None:
    """The same for the trial of skill that goes with a game, if one does."""
    if number % GAMES_A_TRIAL or not (trial := job.trial):
        return None
    return seating(trial, number // GAMES_A_TRIAL, f"{job.seed} skill")


def play(job: Job, numbers: range) -> Tallies:
    """These games of every variant. If bots fail, the fault with the lowest number is raised."""
    readings, moves, fault = [], [], None
    # A variant at a time, which keeps its bots' caches warm.
    for variant in job.variants:
        try:
            read = list(_read(job, variant, numbers))
        except BotFault as found:
            fault, numbers = found, range(numbers.start, found.number)
            continue
        readings.append([game for game, _ in read])
        moves.append(sum(count for _, count in read))
    if fault:
        raise fault
    baseline = readings[job.baseline]
    each = zip(readings, moves, strict=True)
    return tuple(Tally.of(own, baseline, count, numbers.start) for own, count in each)


def examples(job: Job, variant: Variant, tally: Tally) -> dict[str, Record]:
    """A variant's typical, shortest and longest game, played again. Each is given once."""
    lengths = sorted(tally.lengths.elements())
    picks = {"longest": lengths[-1], "shortest": lengths[0], "typical": lengths[len(lengths) // 2]}
    watcher, found = _Watcher(job, variant), {}
    for number, name in {tally.firsts[turns]: name for name, turns in picks.items()}.items():
        seats, rng = seating(job.entrants, number, job.seed)
        watcher.watch(number, seats, rng)
        found[name] = _record(watcher.match, seats)
    return found


def _record(match: Match, seats: Seats) -> Record:
    names = [entrant.name[-MAX_NAME:] for entrant, _ in seats]
    return Record.of(match, names, [Sitting(seat=n, player=name) for n, name in enumerate(names)])


def _read(job: Job, variant: Variant, numbers: range) -> Iterator[tuple[Readings, int]]:
    """Each game's readings, and the moves that they took."""
    measures, watcher = measures_of(variant.game), _Watcher(job, variant)
    for number in numbers:
        played = watcher.watch(number, *seating(job.entrants, number, job.seed))
        readings: dict[Key, Reading] = {}
        for measure in measures:
            reading = measure.read(played)
            if isinstance(reading, dict):
                for part, value in reading.items():
                    readings[measure.name, part] = value
            else:
                readings[measure.name, ""] = reading
        moves, readings[Skill.name, ""] = played.moves, NOTHING
        if trial := trial_seating(job, number):
            played = watcher.watch(number, *trial)
            moves, readings[Skill.name, ""] = moves + played.moves, Skill().read(played)
        yield readings, moves


class _Seat:
    """Stands between a match and a bot, to count its choices and to catch its faults."""

    def __init__(self, seat: int, entrant: Entrant, seed: int, played: Played[Any]) -> None:
        self.seat, self.played = seat, played
        self.file = entrant.path if isinstance(entrant, OwnBot) else None
        try:
            self.bot = bot = entrant.make(played.state.game, seed)
        except (Exception, SystemExit) as error:
            raise _SeatError(seat, f"could not be made: {cause(error, self.file)}") from None
        # Listing the moves can cost more than choosing one, so a bot is handed the list if it can.
        usual = isinstance(bot, Bot) and type(bot).choose is Bot.choose
        self.decide = bot.decide if isinstance(bot, Bot) and usual else None

    def choose(self, view: View) -> Move:
        moves = view.moves()
        if len(moves) > 1:
            self.played.decisions += 1
            self.played.options += len(moves)
        elif self.decide:
            return moves[0]
        try:
            move = self.decide(view, moves) if self.decide else self.bot.choose(view)
            # A stranger's move goes by its notation, since nothing says that it is well made.
            self.chosen = cast(Move, str(move)) if self.file else move
        except (Exception, SystemExit) as error:
            raise _SeatError(self.seat, f"raised {cause(error, self.file)}") from None
        return self.chosen


class _Watcher:
    def __init__(self, job: Job, variant: Variant) -> None:
        self.job, self.variant = job, variant
        self.measures = Measures[Any].of(variant.game)

    def watch(self, number: int, seats: Seats, rng: random.Random) -> Played[Any]:
        match = self.match = Match(self.variant.game)
        played = Played(match.state, tuple(entrant.name for entrant, _ in seats))
        for entrant, seed in seats:
            if isinstance(entrant, OwnBot):
                random.seed(seed)  # so that even a bot that ignores its `rng` repeats
        try:
            players = [_Seat(seat, *taken, played) for seat, taken in enumerate(seats)]
            self._follow(match, players, rng, played)
        except _SeatError as error:
            raise self._fault(error, number, seats, match) from None
        except IllegalMove as error:
            if not isinstance(seat := match.state.actor, int):
                raise
            deed = f"played the illegal move {quoted(players[seat].chosen)} ({error})"
            raise self._fault(_SeatError(seat, deed), number, seats, match) from None
        return played

    def _follow(
        self, match: Match, players: list[_Seat], rng: random.Random, played: Played[Any]
    ) -> None:
        events, mover, scores = played.events, self.measures.mover, self.measures.scores
        moving = mover(match.state)
        turns = int(moving is not None)
        for step in match.steps(players, rng, self.job.move_limit):
            played.state = state = step.after
            for event in step.events:
                events[event.kind].append(event)
            if (now := mover(state)) != moving and now is not None:
                if turns and turns % len(players) == 0 and (standing := scores(state)):
                    played.leaders.append(_leader(standing))
                moving, turns = now, turns + 1
        played.turns, played.moves = turns, len(match.moves)

    def _fault(self, error: _SeatError, number: int, seats: Seats, match: Match) -> BotFault:
        entrant, seed = seats[error.seat]
        rules = f" with {self.variant.name}" if len(self.job.variants) > 1 else ""
        message = (
            f"{entrant.name} {error.deed}, in seat {error.seat + 1} of game {number + 1}{rules} "
            f"(--seed {self.job.seed}; the bot's own seed was {seed})"
        )
        return BotFault(message, number, _record(match, seats))


def _leader(scores: Sequence[float]) -> int | None:
    top = max(scores)
    return scores.index(top) if scores.count(top) == 1 else None
