"""A game's review: the chances over time, each player's luck and error, and what cost most."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from msgspec import Struct

from alehouse.coach.accuracy import accuracy
from alehouse.coach.advice import Option
from alehouse.coach.findings import Batch, Chances, Finding, Findings, Verdict, examine
from alehouse.core.events import Voice
from alehouse.core.game import CHANCE, State, Step
from alehouse.core.record import HUMAN, Record
from alehouse.language import ENGLISH, PSEUDO, call_in, languages

MOST_STEPS = 3_000
MOST_CHOICES = 1_000
"""Of a longer game only the end is reviewed."""
BATCH = 12
SECOND_LOOKS = 12
"""Picking the costliest of many quick estimates picks their noise too, so those are redone."""
WORST = 3
"""How many moments a reader is shown."""
SWING = 0.05

Ending = Literal["finished", "resigned", "unfinished"]


@dataclass
class Account:
    """result = start + luck − error + others_error + resignation + remainder"""

    seat: int
    start: float
    result: float
    luck: float = 0.0
    error: float = 0.0
    others_error: float = 0.0
    resignation: float = 0.0
    decisions: int = 0
    accuracy: float | None = None

    @property
    def play(self) -> float:
        """What everyone's decisions came to."""
        return self.others_error - self.error

    @property
    def remainder(self) -> float:
        """What estimates leave unexplained."""
        gained = self.luck + self.play + self.resignation
        return self.result - self.start - gained


class Lapse(Struct, frozen=True):
    """A decision that had a better move."""

    at: int
    """How many moves had been made before it."""
    seat: int
    cost: float
    grade: str | None
    played: Option
    better: Option
    own: bool
    """Whether the seat's own player made it, and not a bot that stood in."""


class Swing(Struct, frozen=True):
    """A stroke of luck."""

    at: int
    """How many moves had been made before it."""
    seat: int
    """Who gained most."""
    gain: float
    text: str


class Review:
    """Pass each of `batches` through `examine` to `take`. It can be read at any point between.

    It reads in the language in force. `read_in` saves work, where few will be.
    """

    def __init__(self, record: Record, read_in: Iterable[str] = ()) -> None:
        self.record, self.game = record, record.load_game()
        wanted = dict.fromkeys([ENGLISH, *(read_in or (*languages(), PSEUDO))])
        self._voices = tuple(call_in(language, record.voice) for language in wanted)
        self.steps = _last_steps(record)
        self.last = len(record.moves)
        self.first = self.last - len(self.steps)
        self.end = self.steps[-1].after if self.steps else self.game.start()
        self.ending = _ending(record, self.end)
        self.veiled = self.game.secrets and self.ending == "unfinished"
        """Whether play may go on, so that nothing may depend on a hidden card."""
        self.findings: dict[int, Finding] = {}
        """By the number of moves made, from `first` on."""
        self.exact = False
        self.done = False

    @property
    def voice(self) -> Voice:
        return self.record.voice()

    def batches(self) -> Iterator[Batch]:
        for start in range(self.first + len(self.findings), self.last + 1, BATCH):
            yield self._batch(range(start, min(start + BATCH, self.last + 1)), quick=True)
        checked: set[int] = set()
        while not self.exact and len(checked) < SECOND_LOOKS:
            doubtful = [lapse.at for lapse in self.costliest() if lapse.at not in checked]
            if not doubtful:
                break
            checked.add(doubtful[0])
            yield self._batch(range(doubtful[0], doubtful[0] + 1), quick=False)
        self.done = True

    def _batch(self, numbers: range, quick: bool) -> Batch:
        positions = {
            at: (self.state(at), step.move if (step := self.step_from(at)) else None)
            for at in numbers
        }
        return Batch(positions, self._voices, self.veiled, quick)

    def take(self, findings: Findings) -> None:
        self.findings |= findings.found
        self.exact = findings.exact

    def complete(self) -> "Review":
        """Do all the work here and now."""
        for batch in self.batches():
            self.take(examine(batch))
        return self

    @property
    def progress(self) -> float:
        return len(self.findings) / (len(self.steps) + 1)

    def step_from(self, at: int) -> Step | None:
        """The step that followed `at` moves."""
        return self.steps[at - self.first] if self.first <= at < self.last else None

    def state(self, at: int) -> State:
        return step.before if (step := self.step_from(at)) else self.end

    def verdict(self, at: int) -> Verdict | None:
        """On the move that followed `at` moves, once it has been examined, as it is told."""
        verdict = finding.verdict if (finding := self.findings.get(at)) else None
        step, after = self.step_from(at), self.findings.get(at + 1)
        # With secrets a position's chances know more than the player did, and rightly differ.
        if verdict and step and after and not (self.exact or self.game.secrets):
            return verdict.in_view_of(step.move, after.chances[verdict.seat])
        return verdict

    def chances(self) -> list[Chances]:
        """Each seat's in every position so far examined, from `first` on."""
        return [finding.chances for finding in self.findings.values()]

    def _examined(self) -> Iterator[tuple[int, Step, Finding, Chances]]:
        """Each step with the finding before it, and the chances after it."""
        for at, finding in self.findings.items():
            if (step := self.step_from(at)) and at + 1 in self.findings:
                yield at, step, finding, self.findings[at + 1].chances

    def accounts(self) -> list[Account]:
        if self.veiled or not (chances := self.chances()):
            return []
        seats = range(self.game.players)
        accounts = [
            Account(seat, chances[0][seat], chances[-1][seat], accuracy=self.accuracy(seat))
            for seat in seats
        ]
        for _, step, finding, after in self._examined():
            if step.before.actor is CHANCE:
                for account, old, new in zip(accounts, finding.chances, after, strict=True):
                    account.luck += new - old
            elif verdict := finding.verdict:
                accounts[verdict.seat].decisions += 1
                accounts[verdict.seat].error += verdict.cost
                for seat, share in _heirs(verdict.seat, after).items():
                    accounts[seat].others_error += share * verdict.cost
        if (winners := self.winners_by_resignation) is not None and self.last in self.findings:
            for account in accounts:
                result = 1 / len(winners) if account.seat in winners else 0.0
                account.resignation, account.result = result - account.result, result
        return accounts

    def accuracy(self, seat: int) -> float | None:
        """From 0 to 100, by what the seat's own player decided. None with no real choice."""
        own = (v for at, v in self._verdicts() if v.seat == seat and self.own(at, seat))
        return accuracy(own)

    def _verdicts(self) -> Iterator[tuple[int, Verdict]]:
        return ((at, each.verdict) for at, each in self.findings.items() if each.verdict)

    def owner(self, seat: int) -> str | None:
        """Whose a seat is, if the record says: a person's if one ever had it, or its last bot's."""
        players = {each.player for each in self.record.played_by if each.seat == seat}
        return HUMAN if HUMAN in players else self.record.player(seat)

    def shared(self, seat: int) -> bool:
        """Whether a bot that stood in made any of a seat's decisions."""
        return any(v.seat == seat and not self.own(at, seat) for at, v in self._verdicts())

    def own(self, at: int, seat: int) -> bool:
        """Whether its owner had a seat after `at` moves, and not a bot that stood in."""
        players = [
            sitting.player
            for sitting in self.record.played_by
            if sitting.seat == seat and sitting.from_move <= at
        ]
        return not players or players[-1] == self.owner(seat)

    @property
    def winners_by_resignation(self) -> tuple[int, ...] | None:
        """Who won, if it was a resignation that decided it."""
        if self.ending == "resigned":
            assert self.record.ended
            return tuple(seat for seat in (0, 1) if seat != self.record.ended.seat)
        winners = self.end.winners_without(self.record.resigned)
        return None if winners == self.end.winners else winners

    def lapses(self) -> list[Lapse]:
        """In the order of play. What is within the estimates' noise, or doubtful, is none."""
        return [
            Lapse(at, v.seat, v.cost, v.grade, v.played, v.better, self.own(at, v.seat))
            for at in self.findings
            if (v := self.verdict(at)) and v.played and v.better
        ]

    def costliest(self) -> list[Lapse]:
        """Each player's own few worst, the costliest first, but people's before bots'."""
        ranked = sorted((each for each in self.lapses() if each.own), key=lambda each: -each.cost)
        kept = [
            lapse
            for seat in range(self.game.players)
            for lapse in [lapse for lapse in ranked if lapse.seat == seat][:WORST]
        ]
        bots = {seat for seat in range(self.game.players) if self.owner(seat) not in (HUMAN, None)}
        return sorted(kept, key=lambda lapse: (lapse.seat in bots, -lapse.cost))

    def moments(self, reader: Collection[int] = ()) -> list[Lapse]:
        """The few to learn from. Those of the seats that are the reader's come first."""
        return sorted(self.costliest(), key=lambda lapse: lapse.seat not in reader)[:WORST]

    def swings(self) -> list[Swing]:
        """The few moves of chance that mattered most, the greatest first."""
        gains = [
            (new - old, at, seat, step)
            for at, step, finding, after in self._examined()
            if step.before.actor is CHANCE and not self.veiled
            for seat, (old, new) in enumerate(zip(finding.chances, after, strict=True))
            if new - old >= SWING
        ]
        found: dict[int, Swing] = {}
        for gain, at, seat, step in sorted(gains, key=lambda row: -row[0]):
            if len(found) < WORST and at not in found:
                found[at] = Swing(at, seat, gain, self.told(step))
        return list(found.values())

    def told(self, step: Step) -> str:
        """What a step did, with its secrets unless they must be kept."""
        owner = next((event.seat for event in step.events if event.secret), None)
        events = step.told(None if self.veiled else owner, self.voice)
        return " ".join(event.text for event in events if event.text)

    def to_json(self) -> dict[str, Any]:
        """In English, as programs read it."""
        return call_in(ENGLISH, self._document)

    def _document(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "names": [self.voice.name(seat) for seat in range(self.game.players)],
            "ending": self.ending,
            "exact": self.exact,
            "veiled": self.veiled,
            "skipped": self.first,
            "chances": self.chances(),
            "players": [asdict(each) | {"remainder": each.remainder} for each in self.accounts()],
            "decisions": [
                {
                    "move": lapse.at + 1,
                    "seat": lapse.seat,
                    "cost": lapse.cost,
                    "grade": lapse.grade,
                    "played": lapse.played.to_json(),
                    "better": lapse.better.to_json(),
                }
                for lapse in sorted(self.lapses(), key=lambda lapse: -lapse.cost)
            ],
            "swings": [
                {"move": swing.at + 1, "seat": swing.seat, "gain": swing.gain, "text": swing.text}
                for swing in self.swings()
            ],
        }


def _last_steps(record: Record) -> list[Step]:
    steps = list(deque(record.steps(), MOST_STEPS))
    choices = [number for number, step in enumerate(steps) if len(step.before.moves()) > 1]
    return steps[choices[-MOST_CHOICES] :] if len(choices) > MOST_CHOICES else steps


def _ending(record: Record, end: State) -> Ending:
    if end.actor is None:
        return "finished"
    ended = record.ended
    # Among more than two, a resignation doesn't say who would have won.
    decided = ended and ended.how == "resigned" and ended.seat is not None and record.players == 2
    return "resigned" if decided else "unfinished"


def _heirs(loser: int, chances: Chances) -> dict[int, float]:
    """How the others share what a player throws away: in proportion to their own chances."""
    others = {seat: chance for seat, chance in enumerate(chances) if seat != loser}
    total = sum(others.values())
    return {seat: chance / total if total else 1 / len(others) for seat, chance in others.items()}
