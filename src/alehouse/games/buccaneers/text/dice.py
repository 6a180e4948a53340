"""Dice, as one would say them. A colour agrees with its face, so each pair is a message."""

from collections import Counter
from functools import lru_cache

from alehouse.games.buccaneers.rules.dice import Colour, Dice, Die, Face
from alehouse.games.buccaneers.text.amounts import in_words
from alehouse.language import N_, _, by_language, listing, ngettext, npgettext, pgettext

_NAMES = (
    (N_("green jug"), N_("green shield"), N_("green boot"), N_("green skull")),
    (N_("blue jug"), N_("blue shield"), N_("blue boot"), N_("blue skull")),
    (N_("red jug"), N_("red shield"), N_("red boot"), N_("red skull")),
    (N_("black jug"), N_("black shield"), N_("black boot"), N_("black skull")),
)
"""By colour and face."""


def named(die: Die) -> str:
    return _(_NAMES[die.colour][die.face])


def colour_name(colour: Colour) -> str:
    return (
        pgettext("die", "green"),
        pgettext("die", "blue"),
        pgettext("die", "red"),
        pgettext("die", "black"),
    )[colour]


def face_name(face: Face) -> str:
    return (
        pgettext("die", "jug"),
        pgettext("die", "shield"),
        pgettext("die", "boot"),
        pgettext("die", "skull"),
    )[face]


def so_many(colour: Colour, n: int) -> str:
    """`3 green`, where it is plain that these are dice."""
    return (
        npgettext("dice", "{n} green", "{n} green", n),
        npgettext("dice", "{n} blue", "{n} blue", n),
        npgettext("dice", "{n} red", "{n} red", n),
        npgettext("dice", "{n} black", "{n} black", n),
    )[colour]


def dice_of(colour: Colour, n: int) -> str:
    return (
        ngettext("{n} green die", "{n} green dice", n),
        ngettext("{n} blue die", "{n} blue dice", n),
        ngettext("{n} red die", "{n} red dice", n),
        ngettext("{n} black die", "{n} black dice", n),
    )[colour]


@by_language(lru_cache(maxsize=1024))
def spoken(dice: Dice) -> str:
    """`two green jugs and a red skull`."""
    return listing(_alike(n)[die.colour][die.face] for die, n in Counter(dice).items())


@by_language(lru_cache(maxsize=8))
def _alike(n: int) -> tuple[tuple[str, ...], ...]:
    """So many dice of one kind, by colour and face."""
    word = in_words(n)
    return (
        (
            ngettext("a green jug", "{n} green jugs", n, n=word),
            ngettext("a green shield", "{n} green shields", n, n=word),
            ngettext("a green boot", "{n} green boots", n, n=word),
            ngettext("a green skull", "{n} green skulls", n, n=word),
        ),
        (
            ngettext("a blue jug", "{n} blue jugs", n, n=word),
            ngettext("a blue shield", "{n} blue shields", n, n=word),
            ngettext("a blue boot", "{n} blue boots", n, n=word),
            ngettext("a blue skull", "{n} blue skulls", n, n=word),
        ),
        (
            ngettext("a red jug", "{n} red jugs", n, n=word),
            ngettext("a red shield", "{n} red shields", n, n=word),
            ngettext("a red boot", "{n} red boots", n, n=word),
            ngettext("a red skull", "{n} red skulls", n, n=word),
        ),
        (
            ngettext("a black jug", "{n} black jugs", n, n=word),
            ngettext("a black shield", "{n} black shields", n, n=word),
            ngettext("a black boot", "{n} black boots", n, n=word),
            ngettext("a black skull", "{n} black skulls", n, n=word),
        ),
    )
