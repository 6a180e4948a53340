"""What the expansions' pieces are called in the reader's language.

Each is a label or a noun phrase that nothing else in a sentence must agree with.
"""

from alehouse.language import N_, _, ngettext, npgettext, pgettext

_DIE = {
    "black": N_("black {face}"),
    "yellow": N_("yellow {face}"),
    "red": N_("red {face}"),
    "brown": N_("brown {face}"),
}
_A_DIE = {
    "black": N_("a black {face}"),
    "yellow": N_("a yellow {face}"),
    "red": N_("a red {face}"),
    "brown": N_("a brown {face}"),
}


def colour(colour: str) -> str:
    """Standing alone, as on the market. One that someone has made up stays as it was typed."""
    match colour:
        case "black":
            return pgettext("colour", "black")
        case "yellow":
            return pgettext("colour", "yellow")
        case "red":
            return pgettext("colour", "red")
        case "brown":
            return pgettext("colour", "brown")
    return colour


def beers_of(colour: str, count: int) -> str:
    """`2 red beers`."""
    match colour:
        case "black":
            return ngettext("{n} black beer", "{n} black beers", count)
        case "yellow":
            return ngettext("{n} yellow beer", "{n} yellow beers", count)
        case "red":
            return ngettext("{n} red beer", "{n} red beers", count)
    return ngettext("{n} brown beer", "{n} brown beers", count)


def short_beers(colour: str, count: int) -> str:
    """`2 red`, where it is plain that they are beers."""
    match colour:
        case "black":
            return npgettext("beers", "{n} black", "{n} black", count)
        case "yellow":
            return npgettext("beers", "{n} yellow", "{n} yellow", count)
        case "red":
            return npgettext("beers", "{n} red", "{n} red", count)
    return npgettext("beers", "{n} brown", "{n} brown", count)


def beers_of_either(one: str, other: str, count: int) -> str:
    """`2 red or yellow beers`. There are always several."""
    adjectives = {
        "black": pgettext("of several beers", "black"),
        "yellow": pgettext("of several beers", "yellow"),
        "red": pgettext("of several beers", "red"),
        "brown": pgettext("of several beers", "brown"),
    }
    return _(
        "{count} {one} or {other} beers", count=count, one=adjectives[one], other=adjectives[other]
    )


def dice_of(colour: str, count: int) -> str:
    """`2 red dice`."""
    match colour:
        case "black":
            return ngettext("{n} black die", "{n} black dice", count)
        case "yellow":
            return ngettext("{n} yellow die", "{n} yellow dice", count)
        case "red":
            return ngettext("{n} red die", "{n} red dice", count)
    return ngettext("{n} brown die", "{n} brown dice", count)


def die(colour: str, face: str) -> str:
    """As a label: `red 4`, `black X`."""
    return _(_DIE[colour], face=face)


def a_die(colour: str, face: str) -> str:
    """`a red 4`. A refusal may be about a colour that someone has made up."""
    return _(_A_DIE[colour], face=face) if colour in _A_DIE else f"{colour} {face}"
