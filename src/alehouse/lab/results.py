"""A job's tallies as figures with intervals, each judged against the baseline's."""

import math
from decimal import Decimal
from typing import Any, Literal

import msgspec
from msgspec import Struct

from alehouse.core.sheets import write_sheet
from alehouse.lab import intervals
from alehouse.lab.job import Job
from alehouse.lab.measures import Skill, measures_of
from alehouse.lab.sums import Key, Sums, Tallies

FORMAT = 1
DECIMALS = 6

Verdict = Literal["differs", "unsure", "noise"]
"""`unsure` looks like a find, but not among so many comparisons or from so few games."""


class Interval(Struct, frozen=True):
    value: float
    low: float | None
    high: float | None
    """Both are None if a single game is all there is to go by."""


class Difference(Interval, frozen=True):
    verdict: Verdict


class Figure(Interval, frozen=True):
    measure: str
    part: str
    title: str
    share: bool
    games: int
    change: Difference | None

    @property
    def key(self) -> Key:
        return self.measure, self.part


class Outcome(Struct, frozen=True):
    """Of one variant."""

    name: str
    rules: dict[str, Any]
    """Those that are not the defaults."""
    games: int
    unfinished: int
    figures: list[Figure]
    lengths: list[tuple[int, int]]
    """Numbers of turns, each with how many games took that many."""

    def figure(self, measure: str, part: str = "") -> Figure | None:
        return next((each for each in self.figures if each.key == (measure, part)), None)


class Results(Struct, frozen=True):
    """Its fields are those of `--json`, so they are public."""

    format: int
    game: str
    players: int
    seats: list[str]
    seed: int
    games: int
    """As asked, for each variant."""
    complete: bool
    move_limit: int
    baseline: int
    variants: list[Outcome]

    def to_json(self) -> Any:
        return msgspec.to_builtins(self)

    def by_measure(self) -> dict[str, list[tuple[int, Figure]]]:
        """Each measure's figures with their variant's number, by part and then by variant."""
        parts: dict[str, dict[str, list[tuple[int, Figure]]]] = {}
        numbered = sorted(enumerate(self.variants), key=lambda each: -len(each[1].figures))
        for number, variant in numbered:  # the fullest first, to keep the measures in order
            for figure in variant.figures:
                rows = parts.setdefault(figure.measure, {}).setdefault(figure.part, [])
                rows.append((number, figure))
        return {
            measure: [row for rows in found.values() for row in sorted(rows, key=lambda r: r[0])]
            for measure, found in parts.items()
        }

    def to_csv(self) -> str:
        header = ["variant", "measure", "part", "title", "games", "value", "low", "high"]
        header += ["change", "change_low", "change_high", "verdict"]
        rows = (
            [variant.name, *figure.key, figure.title, figure.games, *_cells(figure)]
            + ([*_cells(figure.change), figure.change.verdict] if figure.change else [None] * 4)
            for variant in self.variants
            for figure in variant.figures
        )
        return write_sheet(header, rows)


def _cells(interval: Interval) -> list[Decimal | None]:
    numbers = interval.value, interval.low, interval.high
    return [None if number is None else Decimal(str(number)) for number in numbers]


def results(job: Job, tallies: Tallies) -> Results:
    measures = {measure.name: measure for measure in (*measures_of(job.game), Skill())}
    base = tallies[job.baseline].sums
    compared = {
        (number, key): intervals.difference(sums, base[key], measures[key[0]].share)
        for number, tally in enumerate(tallies)
        for key, sums in tally.sums.items()
        if number != job.baseline and sums.y and base.get(key, Sums()).y
    }
    believed = intervals.holm([p for _, p in compared.values()])

    def change(number: int, key: Key) -> Difference | None:
        if (number, key) not in compared:
            return None
        found, p = compared[number, key]
        share = measures[key[0]].share
        own, other = (intervals.estimate(s, share) for s in (tallies[number].sums[key], base[key]))
        # A handful of games can prove nothing, but figures that are far apart are no noise.
        apart = own.low > other.high or other.low > own.high
        doubt: Verdict = "unsure" if p <= intervals.ALPHA or apart else "noise"
        return Difference(*_rounded(found), "differs" if p <= believed else doubt)

    def figure(number: int, key: Key, sums: Sums) -> Figure:
        measure = measures[key[0]]
        title = measure.title
        if isinstance(measure, Skill):
            title = f"Wins for one {job.trial[0].level} bot against {job.trial[1].level}"
        found = _rounded(intervals.estimate(sums, measure.share))
        return Figure(*found, *key, title, measure.share, sums.games, change(number, key))

    outcomes = [
        Outcome(
            name=variant.name,
            rules=variant.game.rules.changed(),
            games=tally.games,
            unfinished=tally.unfinished,
            figures=[figure(number, key, sums) for key, sums in tally.sums.items() if sums.y],
            lengths=sorted(tally.lengths.items()),
        )
        for number, (variant, tally) in enumerate(zip(job.variants, tallies, strict=True))
    ]
    return Results(
        format=FORMAT,
        game=job.game.name,
        players=job.game.players,
        seats=[entrant.name for entrant in job.entrants],
        seed=job.seed,
        games=job.games,
        complete=tallies[0].games == job.games,
        move_limit=job.move_limit,
        baseline=job.baseline,
        variants=outcomes,
    )


def _rounded(found: intervals.Estimate) -> tuple[float, float | None, float | None]:
    # Adding zero turns -0.0 into 0.0.
    value, low, high = (round(number, DECIMALS) + 0.0 for number in found)
    return (value, low, high) if math.isfinite(low) else (value, None, None)
