"""Why a move is refused, in words."""

from typing import assert_never

from alehouse.core.text import counted
from alehouse.games.buccaneers.rules import refusals as no
from alehouse.games.buccaneers.text.dice import named
from alehouse.language import listing


def word(refusal: no.Refusal) -> str:
    match refusal:
        case no.OutOfOrder(phase, choices):
            return {
                "draw": "dice must be drawn from the jug first",
                "roll": "three dice are in hand, and they must be rolled first",
                "raid": f"three boots come first: play {listing(choices, 'or')}",
                "lock": "the dice are rolled: play 'stop' or 'again'",
            }[phase]
        case no.WrongDraw(cause="count", wanted=wanted):
            return f"it takes {counted(wanted, 'die', 'dice')} to make three in hand"
        case no.WrongDraw(jug=jug):
            return f"the jug doesn't hold those dice: it has {listing(jug)}"
        case no.NotInHand(hand):
            return f"the dice in hand are {listing(hand)}"
        case no.NoSuchFace(die):
            return f"a {die.colour} die has no {die.face} under these house rules"
        case no.NoRaid():
            return {
                "no boots": "a raid takes three boots in one roll",
                "no victim": "nobody else has a rampart standing: stop or roll 'again'",
                "chosen": "three boots allow one raid, and that choice is made: "
                "stop or roll 'again'",
            }[refusal.cause]
        case no.WrongVictim(seat=seat, choices=choices):
            moves = listing(choices, "or")
            return {
                "oneself": f"you can't raid your own ramparts: play {moves}",
                "no seat": f"there is no seat {seat}: play {moves}",
                "no rampart": f"seat {seat} has no rampart standing: play {moves}",
            }[refusal.cause]
        case no.CannotLeave("not showing", die, showing) if showing:
            return f"this roll shows only {counted(showing, named(die))}"
        case no.CannotLeave(die=die):
            return {
                "skull": "skulls lock by themselves, and can't be left",
                "boot": "boots are never locked, so there is no need to leave one",
                "locked": f"a locked {named(die)} stays locked",
                "not showing": f"this roll shows no {named(die)}",
            }[refusal.cause]
        case no.MustStop(way_on=way_on):
            advice = f"stop, or play '{way_on}'" if way_on else "you must stop"
            if refusal.cause == "shields":
                return f"three locked shields end the turn: {advice}"
            return f"that leaves fewer than three dice to roll: {advice}"
    assert_never(refusal)
