"""The companion's entries in words."""

from collections.abc import Iterable
from typing import Any

from alehouse.core.events import Event, Voice
from alehouse.core.text import counted, listing
from alehouse.games.race.dice_master import Die

WAYS = {"bike": "bicycle", "train": "public transport", "hitch": "hitchhiking", "taxi": "taxi"}


def die_name(die: Die | str) -> str:
    """`red 4`, `black X`."""
    return str(die).replace(":x", ":X").replace(":", " ")


def gains(dice: Iterable[Die], points: int, beers: int) -> str:
    """`15 points`, `2 red or yellow beers`."""
    colours = " or ".join(dict.fromkeys(die.colour for die in dice))
    return f"{points} points" if points else counted(beers, f"{colours} beer")


def word(event: Event, voice: Voice) -> str:
    facts = event.facts
    who = "Someone" if event.seat is None else voice.who(event.seat)
    match event.kind:
        case "travelled":
            return _trip(who, facts)
        case "stranded":
            return f"{who} got no lift, and took a black X."
        case "exchanged":
            gain = gains(map(Die.parse, facts["dice"]), facts["points"], facts["beers"])
            return f"{who} exchanged {listing(map(die_name, facts['dice']))} for {gain}."
        case "rolled":
            return f"A {die_name(facts['die'])} was rolled."
        case "drew":
            return "The market was drawn."
        case "priced":
            dear = listing(colour for colour, level in facts.items() if level == 3)
            return f"{dear.capitalize()} started on 3, the others on 2."
        case "cube_set":
            return f"{facts['colour'].capitalize()} was put on {facts['level']}."
        case "die_set":
            return _correction(facts, voice)
        case "sets_set":
            return f"{who}'s sets were corrected to {facts['sets']}."
    return f"Undone: {word(Event(facts['kind'], event.seat, facts['facts']), voice)}"


def _trip(who: str, facts: dict[str, Any]) -> str:
    way, time = facts["way"], f"{facts['time']} TU" if facts["time"] else "free"
    deeds = [f"hitchhiked {time}" if way == "hitch" else f"went {time} by {WAYS[way]}"]
    if facts["spent"]:
        deeds.append(f"used {listing(map(die_name, facts['spent']))}")
    if facts["taken"]:
        deeds.append(f"took a {die_name(facts['taken'])}")
    if not (paid := facts["paid"]):
        return f"{who} {listing(deeds)}."
    deeds.append(f"paid {facts['fare']} {paid}")
    return f"{who} {listing(deeds)}. {paid.capitalize()} rose, {facts['lowered']} fell."


def _correction(facts: dict[str, Any], voice: Voice) -> str:
    source, target = facts["from"], facts["to"]
    deeds = []
    if facts["turned"] != facts["die"] or source == target:
        deeds.append(f"turned to {die_name(facts['turned']).split()[1]}")
    if source != target:
        deeds.append("put on the board" if target is None else f"given to {voice.whom(target)}")
    whose = "The board's" if source is None else f"{voice.name(source)}'s"
    return f"{whose} {die_name(facts['die'])} was {listing(deeds)}."
