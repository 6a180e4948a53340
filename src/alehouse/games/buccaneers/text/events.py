"""What happened, in words."""

from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import capital
from alehouse.games.buccaneers.rules import events as ev
from alehouse.games.buccaneers.rules.notation import read_dice
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.amounts import in_words
from alehouse.games.buccaneers.text.dice import spoken
from alehouse.language import _


def word(event: ev.Happened, voice: Voice) -> str:
    seat = event.seat
    match event:
        case ev.Drew():
            return ""
        case ev.Rolled(dice=dice):
            rolled = spoken(read_dice(dice))
            return voice.say(seat, "You rolled {dice}.", "{name} rolled {dice}.", dice=rolled)
        case ev.Locked(left=left, again=True):
            return voice.say(
                seat,
                "You left {dice} unlocked and rolled on.",
                "{name} left {dice} unlocked and rolled on.",
                dice=spoken(read_dice(left)),
            )
        case ev.Locked(left=left):
            return voice.say(
                seat,
                "You left {dice} unlocked.",
                "{name} left {dice} unlocked.",
                dice=spoken(read_dice(left)),
            )
        case ev.Bust():
            skulls = capital(_("{number} skulls!", number=in_words(event.skulls)))
            return f"{skulls} {_bust(event, voice)}"
        case ev.Breached(ramparts=ramparts):
            return voice.say(
                seat,
                "One of your ramparts fell, leaving {number}.",
                "One of {name}'s ramparts fell, leaving {number}.",
                number=in_words(ramparts),
            )
        case ev.Collapsed():
            return f"{_overrun(event, voice)} {_('Three new ramparts went up.')}"
        case ev.Raided():
            return f"{_('Three boots!')} {raid(event, voice)}"
        case ev.Spared():
            return voice.say(
                seat, "Three boots, but you showed mercy.", "Three boots, but {name} showed mercy."
            )
        case ev.Banked(points=0):
            return voice.say(
                seat, "You stopped with nothing to bank.", "{name} stopped with nothing to bank."
            )
        case ev.Banked(points=points, score=score):
            return voice.say(
                seat,
                "You banked {points}, making {score}.",
                "{name} banked {points}, making {score}.",
                points=amounts.points(points),
                score=score,
            )
        case ev.Repaired(ramparts=ramparts):
            return voice.say(
                seat,
                "Three shields! You raised a rampart, making {number}.",
                "Three shields! {name} raised a rampart, making {number}.",
                number=in_words(ramparts),
            )
        case ev.Won(score=score):
            return voice.say(
                seat,
                "You saved the beer and won with {points}!",
                "{name} saved the beer and won with {points}!",
                points=amounts.points(score),
            )
    assert_never(event)


def _bust(event: ev.Bust, voice: Voice) -> str:
    if not event.lost:
        return voice.say(event.seat, "You went bust.", "{name} went bust.")
    return voice.say(
        event.seat,
        "You went bust and spilled {jugs}.",
        "{name} went bust and spilled {jugs}.",
        jugs=amounts.jugs(event.lost),
    )


def _overrun(event: ev.Collapsed, voice: Voice) -> str:
    if not event.lost:
        return voice.say(
            event.seat,
            "The buccaneers overran your island and found no beer!",
            "The buccaneers overran {name}'s island and found no beer!",
        )
    return voice.say(
        event.seat,
        "The buccaneers overran your island and took {points}!",
        "The buccaneers overran {name}'s island and took {points}!",
        points=amounts.points(event.lost),
    )


def raid(event: ev.Raided, voice: Voice) -> str:
    if event.victim == voice.you:
        name = voice.name(event.seat)
        if event.ramparts:
            return _("{name} kicked down one of your ramparts.", name=name)
        return _("{name} kicked down your last rampart.", name=name)
    if event.ramparts:
        return voice.say(
            event.seat,
            "You kicked down one of {victim}'s ramparts.",
            "{name} kicked down one of {victim}'s ramparts.",
            victim=voice.name(event.victim),
        )
    return voice.say(
        event.seat,
        "You kicked down {victim}'s last rampart.",
        "{name} kicked down {victim}'s last rampart.",
        victim=voice.name(event.victim),
    )
