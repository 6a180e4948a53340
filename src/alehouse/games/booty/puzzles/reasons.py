"""Why one turn beats another, from what the seat can see."""

from collections.abc import Iterator

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.games.booty.puzzles.prospects import Prospect, Prospects
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Square, moved
from alehouse.games.booty.text.nouns import a_card, coins
from alehouse.language import _, listing


def sentences(
    prospects: Prospects, line: tuple[Move, ...], played: Move, voice: Voice
) -> Iterator[str]:
    view, rival = prospects.view, 1 - prospects.seat
    good, bad, name = prospects.along(line), prospects.after(played), voice.name(rival)
    if len(good.plays) > len(line):
        first, last = good.plays
        start = Square(
            last.square.column, moved(view.table.coins, first.square)[last.square.column]
        )
        yield _(
            "Follow it with {card}, from {start} to {end}.",
            card=a_card(NAMES[last.card]),
            start=start,
            end=last.square,
        )
    if good.gain:
        yield from _plunder(prospects, good, bad, name)
    if good.gain > view.table.booty[rival]:
        yield _("That wins the game.")
    elif good.gain <= bad.gain:
        yield from _safety(good, bad, name)


def _plunder(prospects: Prospects, good: Prospect, bad: Prospect, name: str) -> Iterator[str]:
    if good.gain > bad.gain and (short := prospects.cut_short(good.plays)):
        facts = {"card": short.card, "square": short.square}
        if short.square.row in (0, prospects.grid.rows - 1):
            yield _("The edge stops the {card} early, on {square}.", **facts)
        else:
            yield _("The pirate stops the {card} early, on {square}.", **facts)
    yield _(
        "The turn plunders {squares}, and {name} must bury {coins}.",
        squares=listing(good.taken),
        name=name,
        coins=coins(good.gain),
    )
    if bad.taken and bad.gain < good.gain:
        squares = listing(bad.taken)
        if bad.gain:
            yield _(
                "Plundering {squares} would gain only {coins}.",
                squares=squares,
                coins=coins(bad.gain),
            )
        else:
            yield _("Plundering {squares} would gain nothing.", squares=squares)


def _safety(good: Prospect, bad: Prospect, name: str) -> Iterator[str]:
    if not good.pirate or _told(good.risk) >= _told(bad.risk):
        yield _("It leaves the coins and the cards better placed for the turns to come.")
        return
    if good.risk:
        yield _(
            "With the pirate on {square}, {name}'s chance to gain a coin is {chance:.0%}.",
            square=good.pirate,
            name=name,
            chance=_told(good.risk),
        )
    else:
        yield _(
            "With the pirate on {square}, no cards that {name} can hold will gain a coin.",
            square=good.pirate,
            name=name,
        )
    if bad.plays and bad.gain <= good.gain:
        yield _(
            "After a slide to {square} instead, {name}'s chance to gain one would be {chance:.0%}.",
            name=name,
            square=bad.plays[0].square,
            chance=_told(bad.risk),
        )
    elif bad.plays:
        yield _(
            "Plundering {squares} is tempting, but {name}'s chance to gain a coin "
            "would then be {chance:.0%}.",
            name=name,
            squares=listing(bad.taken),
            chance=_told(bad.risk),
        )
    elif bad.pirate:
        yield _(
            "With the pirate on {square}, {name}'s chance to gain one would be {chance:.0%}.",
            name=name,
            square=bad.pirate,
            chance=_told(bad.risk),
        )


def _told(chance: float) -> float:
    """Only what is certain is rounded to 0% or 100%."""
    return chance if chance in (0, 1) else min(max(round(chance, 2), 0.01), 0.99)
