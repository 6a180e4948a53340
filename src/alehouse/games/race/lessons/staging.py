"""What the race's lessons share: the cards on the table, and the way to a trip's ticket."""

from alehouse.drawing.lessons import picking

CARDS = (
    "deal 30; deal 31; deal 32; deal 36;"
    "deal 9; deal 4; deal 8; deal 12; deal 1; deal 5; deal 10; deal 13"
)
"""Of those that lie open, a lesson can meet only the first: three trips by bicycle."""


def towards(place: int) -> tuple[str, ...]:
    """The dock's way to a neighbour. The map may be showing another part of the country."""
    return f'.race-stop[data-pick="place:{place}"]', *picking("do:go"), ".race-close"
