"""Results in plain sentences: what differs, what may, and what is within noise.

The lab speaks English. Only what the set-up page shows too is translated.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from alehouse.core.rules import spell
from alehouse.lab.measures import SeatWins
from alehouse.lab.results import Figure, Interval, Outcome, Results
from alehouse.language import N_, _, listing, ngettext, pgettext
from alehouse.language import number as local

ENOUGH = 30
"""Games, for Student's interval to be trusted."""

_CHANGES = {
    ("differs", True): N_("{measure} went up, from {before} to {after}."),
    ("differs", False): N_("{measure} went down, from {before} to {after}."),
    ("unsure", True): N_("{measure} may have gone up, from {before} to {after}."),
    ("unsure", False): N_("{measure} may have gone down, from {before} to {after}."),
}
"""By the verdict, and whether the figure rose."""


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
    if figure.measure == SeatWins.name:
        part = _("Seat {number}", number=SeatWins.number_of(figure.part))
    else:
        part = _(figure.part)
    return f"{_(figure.title)} ({part})" if part else _(figure.title)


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
    scaled = value * (100 if figure.share else 1)
    return local(scaled, f"{sign}z,.{_decimals(figure)}f").replace("-", "−")


def amount(figure: Figure, like: Figure | None = None) -> str:
    """`57.7%` or `8.3`, to the precision of another figure if one is given."""
    digits = number(figure.value, like or figure)
    return _("{number}%", number=digits) if figure.share else digits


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
    few = [
        ngettext(
            "With only {n} game the intervals are rough.",
            "With only {n} games the intervals are rough.",
            fewest,
        )
    ]
    return few * (fewest < ENOUGH) + [
        ngettext(
            "With {rules}, {some:,} of {n} game reached the limit of {limit:,} moves unfinished. "
            "Nobody wins such a game, and its length counts as far as it got.",
            "With {rules}, {some:,} of {n} games reached the limit of {limit:,} moves unfinished. "
            "Nobody wins such a game, and its length counts as far as it got.",
            variant.games,
            rules=_(variant.name),
            some=variant.unfinished,
            limit=results.move_limit,
        )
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
    length = _("A game takes about {turns:,.0f} turns.", turns=turns.value)
    shares = N_("In order, the seats win {shares}.")
    if all((seat.low or 0) <= even <= (seat.high or 1) for seat in seats):
        shares = N_("In order, the seats win {shares}, which is within noise of an even share.")
    return f"{length} {_(shares, shares=wins)}"


def unseen(results: Results) -> dict[str, str]:
    """The titles of the measures that are 0 throughout, by name."""
    return {
        measure: _mid_sentence(rows[0][1])
        for measure, rows in results.by_measure().items()
        if not any(figure.value for _variant, figure in rows)
    }


def _mid_sentence(figure: Figure) -> str:
    title = _(figure.title)
    return title[0].lower() + title[1:]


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
        said = _(
            _CHANGES[figure.change.verdict, figure.change.value > 0],
            measure=label(figure),
            before=amount(before, like),
            after=amount(figure, like),
        )
        if figure.change.verdict == "differs":
            differs.append(said)
        else:
            doubts.append((_clearness(figure.change), said))
    names = [
        _("{measure} (the rest)", measure=title) if measure in moved else title
        for measure, title in steady.items()
    ]
    noise = (
        _("Within noise: {measures}.", measures=pgettext("in a list", "; ").join(names))
        if names
        else ""
    )
    unsure = [line for _clear, line in sorted(doubts, reverse=True)]
    if unsure and not differs:
        doubt = ngettext(
            "It takes more than {n} game to be sure.",
            "It takes more than {n} games to be sure.",
            variant.games,
        )
        opening = f"{unsure.pop(0)} {doubt}"
    else:
        opening = ngettext(
            "No difference stands out in {n} game. A small one would take more games to show.",
            "No difference stands out in {n} games. A small one would take more games to show.",
            variant.games,
        )
    return Comparison(place, variant.name, differs, unsure, noise, opening)


def _clearness(change: Interval) -> float:
    """A change beside the width of its interval."""
    width = (change.high or 0) - (change.low or 0)
    return abs(change.value) / width if width else math.inf
