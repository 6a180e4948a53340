"""What happened, in words."""

from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import capital, counted
from alehouse.games.buccaneers.rules import events as ev
from alehouse.games.buccaneers.rules.notation import read_dice
from alehouse.games.buccaneers.text.dice import NUMBERS, spoken


def word(event: ev.Happened, voice: Voice) -> str:
    who, whose = voice.who(event.seat), voice.whose(event.seat)
    match event:
        case ev.Drew():
            return ""
        case ev.Rolled(dice=dice):
            return f"{who} rolled {spoken(read_dice(dice))}."
        case ev.Locked(left=left, again=True):
            return f"{who} left {spoken(read_dice(left))} unlocked and rolled on."
        case ev.Locked(left=left):
            return f"{who} left {spoken(read_dice(left))} unlocked."
        case ev.Bust(skulls=skulls, lost=0):
            return f"{capital(NUMBERS[skulls])} skulls! {who} went bust."
        case ev.Bust(skulls=skulls, lost=lost):
            jugs = counted(lost, "jug")
            return f"{capital(NUMBERS[skulls])} skulls! {who} went bust and spilled {jugs}."
        case ev.Breached(ramparts=ramparts):
            return f"One of {whose} ramparts fell, leaving {NUMBERS[ramparts]}."
        case ev.Collapsed(lost=lost):
            overran = (
                f"The buccaneers overran {whose} island and took {counted(lost, 'point')}!"
                if lost
                else f"The buccaneers overran {whose} island and found no beer!"
            )
            return f"{overran} Three new ramparts went up."
        case ev.Raided():
            return f"Three boots! {raid(event, voice)}"
        case ev.Spared():
            return f"Three boots, but {voice.whom(event.seat)} showed mercy."
        case ev.Banked(points=0):
            return f"{who} stopped with nothing to bank."
        case ev.Banked(points=points, score=score):
            return f"{who} banked {counted(points, 'point')}, making {score}."
        case ev.Repaired(ramparts=ramparts):
            return f"Three shields! {who} raised a rampart, making {NUMBERS[ramparts]}."
        case ev.Won(score=score):
            return f"{who} saved the beer and won with {counted(score, 'point')}!"
    assert_never(event)


def raid(event: ev.Raided, voice: Voice) -> str:
    who, whose = voice.who(event.seat), voice.whose(event.victim)
    if event.ramparts:
        return f"{who} kicked down one of {whose} ramparts."
    return f"{who} kicked down {whose} last rampart."
