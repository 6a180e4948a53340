"""Which islands and dice a player can have before them, and why the others can't occur."""

from collections import Counter
from itertools import combinations

from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.text import counted
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.house_rules import SIDES
from alehouse.games.buccaneers.rules.dice import (
    ALL_DICE,
    HAND,
    Colours,
    Dice,
    Face,
    colours,
    without,
)
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.turn import Turn, busts

ASKER = Voice(you=0)


def check_islands(game: Buccaneers, islands: tuple[Island, ...]) -> None:
    can_raid = _dice_with(game, Face.BOOT) >= HAND
    can_bust = busts(_dice_with(game, Face.SKULL))
    for seat, island in enumerate(islands):
        whom, whose = ASKER.whom(seat), ASKER.whose(seat)
        if island.wins(game.rules.target):
            points = counted(island.score, "point")
            raise InputError(f"with {points}, {whom} would already have won")
        if island.ramparts > RAMPARTS:
            raise InputError(f"an island has {RAMPARTS} ramparts, not {island.ramparts}")
        if island.ramparts < RAMPARTS and not (can_raid or can_bust):
            raise InputError(f"these dice can't bust or raid, so all {whose} ramparts stand")
        if not island.ramparts and game.rules.raid_collapses:
            raise InputError(f"when raids collapse, {whose} ramparts go back up as the last falls")
        if not island.ramparts and not can_raid:
            raise InputError(f"only a raid fells {whose} last rampart, and these dice can't raid")


def check_dice(game: Buccaneers, locked: Dice, roll: Dice) -> None:
    """`locked` is what was locked before `roll`, which may not all be there yet."""
    dice = locked + roll
    if len(roll) > HAND:
        raise InputError(f"a roll is of {HAND} dice, not {len(roll)}")
    for colour, there in Counter(ALL_DICE).items():
        if (used := colours(dice).count(colour)) > there:
            only = counted(there, f"{colour} die", f"{colour} dice")
            raise InputError(f"the game has only {only}, and here are {used}")
    if refusal := game.refuses_faces(dice):
        raise InputError(game.word_refusal(refusal))
    if any(die.face is Face.BOOT for die in locked):
        raise InputError("a boot is never locked: it is rolled again")
    if Turn(locked=dice).bust:
        raise InputError("three skulls are a bust, so there is nothing left to decide")
    if Turn(locked=locked).shielded:
        raise InputError("three locked shields end a turn, so no roll can follow them")
    if len(locked) > len(ALL_DICE) - HAND:
        raise InputError(f"with {len(locked)} dice locked, too few are left to roll")
    if len(roll) == HAND and not _leads_to(game, colours(locked), colours(roll)):
        raise InputError(
            "no rolls lead here: a die that is all skulls locks at once, and isn't rolled again"
        )


def _dice_with(game: Buccaneers, face: Face) -> int:
    return sum(game.sides[colour][face] > 0 for colour in ALL_DICE)


def _leads_to(game: Buccaneers, locked: Colours, hand: Colours) -> bool:
    """Whether earlier rolls can lock these dice. What a roll doesn't lock is in the next hand."""
    loose = [colour for colour in hand if game.sides[colour][Face.SKULL] < SIDES]
    return not locked or any(
        _leads_to(game, without(locked, latest), latest + kept)
        for size in range(1, HAND + 1)
        for latest in set(combinations(locked, size))
        for kept in set(combinations(loose, HAND - size))
    )
