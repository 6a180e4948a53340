"""Which islands and dice a player can have before them, and why the others can't occur."""

from collections import Counter
from itertools import combinations

from alehouse.core.errors import InputError
from alehouse.core.events import Voice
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
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.dice import dice_of
from alehouse.language import _


def check_islands(game: Buccaneers, islands: tuple[Island, ...]) -> None:
    for seat, island in enumerate(islands):
        if cause := _why_not(game, island, seat):
            raise InputError(cause)


def _why_not(game: Buccaneers, island: Island, seat: int) -> str | None:
    asker = Voice.here(you=0)
    can_raid = _dice_with(game, Face.BOOT) >= HAND
    can_bust = busts(_dice_with(game, Face.SKULL))
    if island.wins(game.rules.target):
        return asker.say(
            seat,
            "with {points}, you would already have won",
            "with {points}, {name} would already have won",
            points=amounts.points(island.score),
        )
    if island.ramparts > RAMPARTS:
        return _("an island has {all} ramparts, not {number}", all=RAMPARTS, number=island.ramparts)
    if island.ramparts < RAMPARTS and not (can_raid or can_bust):
        return asker.say(
            seat,
            "these dice can't bust or raid, so all your ramparts stand",
            "these dice can't bust or raid, so all {name}'s ramparts stand",
        )
    if not island.ramparts and game.rules.raid_collapses:
        return asker.say(
            seat,
            "when raids collapse, your ramparts go back up as the last falls",
            "when raids collapse, {name}'s ramparts go back up as the last falls",
        )
    if not island.ramparts and not can_raid:
        return asker.say(
            seat,
            "only a raid fells your last rampart, and these dice can't raid",
            "only a raid fells {name}'s last rampart, and these dice can't raid",
        )
    return None


def check_dice(game: Buccaneers, locked: Dice, roll: Dice) -> None:
    """`locked` is what was locked before `roll`, which may not all be there yet."""
    dice = locked + roll
    if len(roll) > HAND:
        raise InputError(_("a roll is of {hand} dice, not {number}", hand=HAND, number=len(roll)))
    for colour, there in Counter(ALL_DICE).items():
        if (used := colours(dice).count(colour)) > there:
            only = dice_of(colour, there)
            raise InputError(
                _("the game has only {dice}, and here are {number}", dice=only, number=used)
            )
    if refusal := game.refuses_faces(dice):
        raise InputError(game.word_refusal(refusal))
    if any(die.face is Face.BOOT for die in locked):
        raise InputError(_("a boot is never locked: it is rolled again"))
    if Turn(locked=dice).bust:
        raise InputError(_("three skulls are a bust, so there is nothing left to decide"))
    if Turn(locked=locked).shielded:
        raise InputError(_("three locked shields end a turn, so no roll can follow them"))
    if len(locked) > len(ALL_DICE) - HAND:
        raise InputError(
            _("with {number} dice locked, too few are left to roll", number=len(locked))
        )
    if len(roll) == HAND and not _leads_to(game, colours(locked), colours(roll)):
        raise InputError(
            _("no rolls lead here: a die that is all skulls locks at once, and isn't rolled again")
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
