"""The race's events, told in words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from alehouse.core.events import Event, Voice
from alehouse.core.text import counted, listing

if TYPE_CHECKING:
    from alehouse.games.race.game import Race

BY = {
    "bike": "by bicycle",
    "train": "by public transport",
    "hitch": "by hitchhiking",
    "taxi": "by taxi",
    "bribe": "with a bribed driver",
}
_WENT = {
    "bike": "cycled",
    "train": "took public transport",
    "hitch": "thumbed a lift",
    "taxi": "took a taxi",
    "bribe": "got a ride",
}


def beers(counts: Mapping[str, int]) -> str:
    """`2 red and 1 brown beer`."""
    if not counts:
        return "no beer"
    *others, (colour, count) = counts.items()
    return listing([*(f"{n} {other}" for other, n in others), counted(count, f"{colour} beer")])


def dice(names: Iterable[object]) -> str:
    """`a red 4 and a black X`."""
    pairs = (str(name).split(":") for name in names)
    return listing(f"a {colour} {face.upper()}" for colour, face in pairs)


def tell(game: Race, event: Event, voice: Voice) -> str:
    if event.seat is None:
        return _of_the_table(game, event.kind, event.facts)
    deed = _deed(game, event.kind, event.facts, voice)
    return f"{voice.who(event.seat)} {deed}." if deed else ""


def _of_the_table(game: Race, kind: str, facts: dict[str, Any]) -> str:
    match kind:
        case "priced":
            dear = [colour for colour, level in facts["market"].items() if level == 3]
            return f"The market opened with {listing(dear)} on 3, and the others on 2."
        case "rolled" if not facts["set_up"]:
            return f"A die went back on the board as {dice([facts['die']])}."
        case "opened":
            card = game.map.objectives[facts["card"] - 1]
            return f"A new objective came up, “{card.name}”: {card.describe(game.map.by_number)}"
        case "dawned":
            return f"Day {facts['day']} dawned, {facts['length']} TU long."
    return ""


def _deed(game: Race, kind: str, facts: dict[str, Any], voice: Voice) -> str:
    place = game.place_name(facts["place"]) if "place" in facts else ""
    points = f"+{facts.get('points')}"
    alcohol = f"alcohol {facts.get('alcohol')}"
    match kind:
        case "travelled":
            return _travelled(game, facts)
        case "stranded":
            return (
                f"waited {facts['time']} TU for a lift to {game.place_name(facts['to'])}, in vain"
            )
        case "collected":
            return f"got there first and took the bottle{' and the coaster' * facts['coaster']}"
        case "paid":
            verb = "paid a fare of" if facts["way"] == "taxi" else "bribed a driver with"
            return f"{verb} {beers(facts['beers'])}"
        case "traded":
            up, down, market = facts["raised"], facts["lowered"], facts["market"]
            return f"sent {up} up to {market[up]} and {down} down to {market[down]}"
        case "tasted":
            return f"tasted at {place} ({points}, {alcohol})"
        case "bought":
            cheese = f" and {counted(facts['cheeses'], 'cheese')}" if facts["cheeses"] else ""
            return f"bought {beers({facts['colour']: facts['beers']})}{cheese}"
        case "toasted":
            shares = f"{points} and +{facts['their_points']}"
            other = voice.whom(facts["with"])
            return f"raised a {facts['colour']} beer to {other} ({shares}, {alcohol})"
        case "drank":
            return f"drank a {facts['colour']} beer on the way ({points}, {alcohol})"
        case "ate":
            return f"ate a cheese ({alcohol})"
        case "rested":
            return f"rested ({alcohol})"
        case "took":
            return f"took a die, {dice([facts['die']])}"
        case "exchanged":
            return f"exchanged {dice(facts['dice'])} for {beers(facts['beers'])}"
        case "cashed":
            return f"cashed in a die of each colour ({points})"
        case "claimed":
            return f"met the objective “{game.map.objectives[facts['card'] - 1].name}” ({points})"
        case "slept":
            return _slept(place, facts)
        case "tallied" if facts["points"]:
            coasters = f" and {counted(facts['coasters'], 'coaster')}" if facts["coasters"] else ""
            return f"scored {facts['points']} for {counted(facts['bottles'], 'bottle')}{coasters}"
        case "woke" if facts["hangover"] or facts["overrun"]:
            why = "with a hangover" if facts["hangover"] else "after yesterday's delay"
            return f"started {facts['hangover'] + facts['overrun']} TU late, {why}"
        case "finished":
            penalty = -facts["breakdown"]["late"]
            how = "made it home" if facts["home"] else f"missed the finish (−{penalty})"
            return f"{how} and ended on {counted(facts['score'], 'point')}"
    return ""


def _travelled(game: Race, facts: dict[str, Any]) -> str:
    text = f"{_WENT[facts['way']]} to {game.place_name(facts['to'])}"
    text += f" in {facts['time']} TU" if facts["time"] else " in no time"
    if facts["delay"]:
        text += f", {facts['delay']} of them a delay"
    if facts["dice"]:
        text += f", spending {dice(facts['dice'])}"
    if facts["sobered"]:
        text += f", and sobered up by {facts['sobered']}"
    return text


def _slept(place: str, facts: dict[str, Any]) -> str:
    if facts["why"] == "drunk":
        return f"had one too many and fell asleep at {place}"
    if facts["overrun"]:
        return f"ended the day at {place}, {facts['overrun']} TU over time"
    return f"ended the race at {place}" if facts["last"] else f"turned in for the night at {place}"
