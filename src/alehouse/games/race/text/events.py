"""The race's events, told in words."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import counted
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import objectives
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.text import words
from alehouse.language import listing

_WENT = {
    "bike": "cycled",
    "train": "took public transport",
    "hitch": "thumbed a lift",
    "taxi": "took a taxi",
    "bribe": "got a ride",
}


def sentence(game: RaceBase, happened: e.Happened, voice: Voice) -> str:
    match happened:
        case e.Priced(_, market):
            dear = [colour for colour, level in market.items() if level == 3]
            return f"The market opened with {listing(dear)} on 3, and the others on 2."
        case e.Rolled(_, die):
            return f"A die went back on the board as {_dice([die])}."
        case e.Dealt():
            return ""
        case e.Opened(_, card):
            name, text = game.map.objectives[card - 1].name, objectives.text(game, card - 1)
            return f"A new objective came up, “{name}”: {text}"
        case e.Dawned(_, number, length):
            return f"Day {number} dawned, {length} TU long."
    return deeds(game, [happened], voice)


def deeds(game: RaceBase, run: Sequence[e.Deed], voice: Voice) -> str:
    """What one player did in a row, as one sentence."""
    return f"{voice.who(run[0].seat)} {'; '.join(_deed(game, done, voice) for done in run)}."


def _deed(game: RaceBase, done: e.Deed, voice: Voice) -> str:
    match done:
        case e.Started():
            return "won the draw to set off first"
        case e.Travelled():
            return _travelled(game, done)
        case e.Stranded():
            return f"waited {done.time} TU for a lift to {game.map.name_of(done.to)}, in vain"
        case e.Collected():
            return f"got there first and took the bottle{' and the coaster' * done.coaster}"
        case e.Paid():
            verb = "paid a fare of" if done.way == "taxi" else "bribed a driver with"
            return f"{verb} {words.beers(done.beers)}"
        case e.Traded(_, up, down, market):
            return f"sent {up} up to {market[up]} and {down} down to {market[down]}"
        case e.Tasted(_, place, points, level):
            return f"tasted at {game.map.name_of(place)} (+{points}, alcohol {level})"
        case e.Bought():
            return f"bought {words.basket(done.colour, done.beers, done.cheeses)}"
        case e.Toasted(_, other, colour, points, theirs, level):
            effect = f"+{points} and +{theirs}, alcohol {level}"
            return f"raised a {colour} beer to {voice.whom(other)} ({effect})"
        case e.Drank(_, colour, points, level):
            return f"drank a {colour} beer on the way (+{points}, alcohol {level})"
        case e.Ate():
            return f"ate a cheese (alcohol {done.alcohol})"
        case e.Rested():
            return f"rested (alcohol {done.alcohol})"
        case e.Took():
            return f"took a die, {_dice([done.die])}"
        case e.Returned():
            return ""
        case e.Exchanged():
            return f"exchanged {_dice(done.dice)} for {words.beers(done.beers)}"
        case e.Cashed():
            return f"cashed in a die of each colour (+{done.points})"
        case e.Claimed():
            return f"met the objective “{game.map.objectives[done.card - 1].name}” (+{done.points})"
        case e.Slept():
            return _slept(game.map.name_of(done.place), done)
        case e.Tallied():
            coasters = f" and {counted(done.coasters, 'coaster')}" if done.coasters else ""
            return f"scored {done.points} for {counted(done.bottles, 'bottle')}{coasters}"
        case e.Woke():
            why = "with a hangover" if done.hangover else "after yesterday's delay"
            return f"started {done.hangover + done.overrun} TU late, {why}"
        case e.Finished():
            penalty = -done.breakdown["late"]
            how = "made it home" if done.home else f"missed the finish (−{penalty})"
            return f"{how} and ended on {counted(done.score, 'point')}"
    assert_never(done)


def _dice(notations: Iterable[str]) -> str:
    return words.dice(map(Die.parse, notations))


def _travelled(game: RaceBase, trip: e.Travelled) -> str:
    text = f"{_WENT[trip.way]} to {game.map.name_of(trip.to)}"
    text += f" in {trip.time} TU" if trip.time else " in no time"
    if trip.delay:
        text += f", {trip.delay} of them a delay"
    if trip.dice:
        text += f", spending {_dice(trip.dice)}"
    if trip.sobered:
        text += f", and sobered up by {trip.sobered}"
    return text


def _slept(place: str, slept: e.Slept) -> str:
    if slept.why == "drunk":
        return f"had one too many and fell asleep at {place}"
    if slept.overrun:
        return f"ended the day at {place}, {slept.overrun} TU over time"
    return f"ended the race at {place}" if slept.last else f"turned in for the night at {place}"
