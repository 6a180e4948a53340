"""Why a move is refused, in words. What is to be typed stays in notation."""

from typing import assert_never

from alehouse.games.buccaneers.rules import refusals as no
from alehouse.games.buccaneers.text.dice import colour_name, face_name, named
from alehouse.language import _, listing, ngettext


def word(refusal: no.Refusal) -> str:
    match refusal:
        case no.OutOfOrder(phase, choices):
            return {
                "draw": _("dice must be drawn from the jug first"),
                "roll": _("three dice are in hand, and they must be rolled first"),
                "raid": _("three boots come first: play {moves}", moves=listing(choices, "or")),
                "lock": _("the dice are rolled: play 'stop' or 'again'"),
            }[phase]
        case no.WrongDraw(cause="count", wanted=wanted):
            return ngettext(
                "it takes {n} die to make three in hand",
                "it takes {n} dice to make three in hand",
                wanted,
            )
        case no.WrongDraw(jug=jug):
            return _("the jug doesn't hold those dice: it has {colours}", colours=listing(jug))
        case no.NotInHand(hand):
            return _("the dice in hand are {colours}", colours=listing(hand))
        case no.NoSuchFace(die):
            return _(
                "a {colour} die has no {face} under these house rules",
                colour=colour_name(die.colour),
                face=face_name(die.face),
            )
        case no.NoRaid():
            return {
                "no boots": _("a raid takes three boots in one roll"),
                "no victim": _("nobody else has a rampart standing: stop or roll 'again'"),
                "chosen": _(
                    "three boots allow one raid, and that choice is made: stop or roll 'again'"
                ),
            }[refusal.cause]
        case no.WrongVictim(seat=seat, choices=choices):
            moves = listing(choices, "or")
            return {
                "oneself": _("you can't raid your own ramparts: play {moves}", moves=moves),
                "no seat": _("there is no seat {seat}: play {moves}", seat=seat, moves=moves),
                "no rampart": _(
                    "seat {seat} has no rampart standing: play {moves}", seat=seat, moves=moves
                ),
            }[refusal.cause]
        case no.CannotLeave("not showing", die, showing) if showing:
            return ngettext(
                "this roll shows only {n} {die}",
                "this roll shows only {n} {die}s",
                showing,
                die=named(die),
            )
        case no.CannotLeave(die=die):
            return {
                "skull": _("skulls lock by themselves, and can't be left"),
                "boot": _("boots are never locked, so there is no need to leave one"),
                "locked": _("a locked {die} stays locked", die=named(die)),
                "not showing": _("this roll shows no {die}", die=named(die)),
            }[refusal.cause]
        case no.MustStop(way_on=way_on):
            advice = _("stop, or play '{move}'", move=way_on) if way_on else _("you must stop")
            if refusal.cause == "shields":
                return _("three locked shields end the turn: {advice}", advice=advice)
            return _("that leaves fewer than three dice to roll: {advice}", advice=advice)
    assert_never(refusal)
