"""What the guide and the printed rules say that is worked out from the house rules."""

from alehouse.games.buccaneers.house_rules import Sides
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.dice import ALL_DICE, Colour, colours, without
from alehouse.games.buccaneers.rules.notation import read_dice
from alehouse.games.buccaneers.rules.odds import bust_risk
from alehouse.games.buccaneers.rules.turn import Turn
from alehouse.games.buccaneers.text import amounts
from alehouse.language import _, listing, pgettext


def dice(game: BuccaneersBase) -> list[tuple[str, int, Sides]]:
    """Each colour, with its number of dice and their sides."""
    return [(str(colour), ALL_DICE.count(colour), game.sides[colour]) for colour in Colour]


def head_start(scores: tuple[int, ...]) -> str:
    """Who starts with points, in a sentence; nothing if nobody does."""
    ahead = [(place, score) for place, score in zip(_places(), scores, strict=False) if score]
    if not ahead:
        return ""
    (place, score), *others = ahead
    first = _("The {place} player starts with {points}", place=place, points=amounts.points(score))
    rest = (_("the {place} with {score}", place=place, score=score) for place, score in others)
    return listing([first, *rest]) + "."


def _places() -> tuple[str, ...]:
    return (
        pgettext("player", "first"),
        pgettext("player", "second"),
        pgettext("player", "third"),
        pgettext("player", "fourth"),
        pgettext("player", "fifth"),
        pgettext("player", "sixth"),
    )


def example_risk(game: BuccaneersBase) -> float | None:
    """That of the roll which Anna passes up in guide.md; None if these dice can't get her there."""
    locked = read_dice(["green:jug", "green:jug", "blue:jug", "red:skull", "black:skull"])
    if game.refuses_faces(locked + read_dice(["blue:boot"])):
        return None
    return bust_risk(Turn(without(ALL_DICE, colours(locked)), locked=locked), game.sides)
