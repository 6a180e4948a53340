"""Results in plain sentences: what differs, what may, and what is within noise."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from alehouse.core.rules import spell
from alehouse.core.text import counted
from alehouse.lab.measures import SeatWins
from alehouse.lab.results import Figure, Interval, Outcome, Results
from alehouse.language import listing

ENOUGH = 30
"""Games, for Student's interval to be trusted."""


@dataclass(frozen=True)
class Comparison:
    """One variant against the baseline."""

    number: int
    variant: str
    differs: list[str]
    unsure: list[str]
    """Sentences, like `differs`."""
    noise: str
    opening: str
    """What to say first if nothing `differs`."""


def label(figure: Figure) -> str:
    return f"{figure.title} ({figure.part})" if figure.part else figure.title


def _decimals(figure: Figure) -> int:
    """Enough to show the interval, and no more."""
    if figure.low is None or figure.high is None:
        return 0
    width = (figure.high - figure.low) * (100 if figure.share else 1)
    if figure.share:
        return 0 if width >= 10 else 1
    return 0 if width >= 10 or (not width and figure.value.is_integer()) else 2 - (width >= 0.5)


def finest(figures: Iterable[Figure]) -> Figure:
    """The one that needs the most decimals, by which to show them all alike."""
    return max(figures, key=_decimals)


def number(value: float, figure: Figure, sign: str = "-") -> str:
    """A number on a figure's scale, with no unit."""
    return f"{value * (100 if figure.share else 1):{sign}z,.{_decimals(figure)}f}".replace("-", "−")


def amount(figure: Figure, like: Figure | None = None) -> str:
    """`57.7%` or `8.3`, to the precision of another figure if one is given."""
    return number(figure.value, like or figure) + "%" * figure.share


def span(interval: Interval, figure: Figure, sign: str = "-") -> str:
    """`55.5 to 59.9`."""
    if interval.low is None or interval.high is None:
        return "one game"
    return f"{number(interval.low, figure, sign)} to {number(interval.high, figure, sign)}"


def step(figure: Figure) -> str:
    """A compared figure's change: `+3.1 points` for a percentage."""
    assert figure.change
    return number(figure.change.value, figure, "+") + " points" * figure.share


def setting(results: Results) -> str:
    """Who played, and how often."""
    played, each = results.variants[0].games, " of each variant" * (len(results.variants) > 1)
    turned = ", with the seats rotated" * (len(set(results.seats)) > 1)
    games = f"{played:,} game{'s' * (played != 1)}{each}"
    stopped = "" if results.complete else f" The run was stopped short of its {results.games:,}."
    return f"{games} between {listing(results.seats)}{turned}. Seed {results.seed}.{stopped}"


def shared_rules(results: Results) -> str:
    """The house rules that every variant has, if any."""
    first, *others = (variant.rules for variant in results.variants)
    shared = [
        f"{name}={spell(value)}"
        for name, value in first.items()
        if all(name in rules and rules[name] == value for rules in others)
    ]
    return f"House rules: {listing(shared)}." if shared else ""


def warnings(results: Results) -> list[str]:
    """Of games that reached the move limit, and of too few games."""
    fewest = min(variant.games for variant in results.variants)
    few = [f"With only {counted(fewest, 'game')} the intervals are rough."]
    return few * (fewest < ENOUGH) + [
        f"With {variant.name}, {variant.unfinished:,} of {counted(variant.games, 'game')} reached "
        f"the limit of {results.move_limit:,} moves unfinished. Nobody wins such a game, and its "
        "length counts as far as it got."
        for variant in results.variants
        if variant.unfinished
    ]


def sketch(variant: Outcome) -> str:
    """How long one variant takes, and how its seats fare."""
    turns = variant.figure("turns")
    assert turns
    seats = [figure for figure in variant.figures if figure.measure == SeatWins.name]
    wins = listing(amount(seat, seats[0]) for seat in seats)
    even = sum(seat.value for seat in seats) / len(seats)
    if all((seat.low or 0) <= even <= (seat.high or 1) for seat in seats):
        wins += ", which is within noise of an even share"
    return f"A game takes about {turns.value:,.0f} turns. In order, the seats win {wins}."


def unseen(results: Results) -> dict[str, str]:
    """The titles of the measures that are 0 throughout, by name."""
    return {
        measure: _mid_sentence(rows[0][1])
        for measure, rows in results.by_measure().items()
        if not any(figure.value for _, figure in rows)
    }


def _mid_sentence(figure: Figure) -> str:
    return figure.title[0].lower() + figure.title[1:]


def comparisons(results: Results) -> list[Comparison]:
    base = results.variants[results.baseline]
    return [_compare(n, each, base) for n, each in enumerate(results.variants) if each is not base]


def _compare(place: int, variant: Outcome, base: Outcome) -> Comparison:
    differs, doubts, steady, moved = [], [], dict[str, str](), set()
    for figure in variant.figures:
        before = base.figure(*figure.key)
        if figure.change is None or before is None:
            continue
        if figure.change.verdict == "noise":
            if figure.value or before.value:
                steady[figure.measure] = _mid_sentence(figure)
            continue
        moved.add(figure.measure)
        like = finest((figure, before))
        if amount(before, like) == amount(figure, like):
            continue  # real, but too small to show
        way = "up" if figure.change.value > 0 else "down"
        both = f"from {amount(before, like)} to {amount(figure, like)}."
        if figure.change.verdict == "differs":
            differs.append(f"{label(figure)} went {way}, {both}")
        else:
            doubts.append(
                (_clearness(figure.change), f"{label(figure)} may have gone {way}, {both}")
            )
    names = [title + " (the rest)" * (measure in moved) for measure, title in steady.items()]
    noise = f"Within noise: {'; '.join(names)}." if names else ""
    unsure, games = (
        [line for _, line in sorted(doubts, reverse=True)],
        counted(variant.games, "game"),
    )
    opening = f"No difference stands out in {games}. A small one would take more games to show."
    if unsure and not differs:
        opening = f"{unsure.pop(0)} It takes more than {games} to be sure."
    return Comparison(place, variant.name, differs, unsure, noise, opening)


def _clearness(change: Interval) -> float:
    """A change beside the width of its interval."""
    width = (change.high or 0) - (change.low or 0)
    return abs(change.value) / width if width else math.inf
