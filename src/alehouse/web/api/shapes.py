"""The JSON that the API takes and gives. It is public: only add to it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from alehouse.core.errors import InputError
from alehouse.core.text import Name, misspelt, quoted
from alehouse.tables.model.company import Status, TurnDays

Ply = Annotated[int, Field(strict=True, description="The table's `ply` as you last saw it.")]


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Heedful(Shape):
    @model_validator(mode="before")
    @classmethod
    def _heed_slips(cls, body: object) -> object:
        """Unknown keys are ignored, so `rule` would quietly start a game under other rules."""
        if isinstance(body, dict) and (slip := misspelt(body, cls.model_fields)):
            raise InputError(f"unknown key {quoted(slip[0])}: write {slip[1]}")
        return body


class NewTable(Heedful):
    game: str
    """One of the names in `/api/games`."""
    rules: dict[str, Any] | None = None
    """House rules. A map is given as data, never as a path."""
    seats: list[str] = Field(examples=[["human", "best"]])
    """Each `human`, or a bot's level."""
    hints: bool = True
    """Whether players may ask for advice."""
    counting: bool = True
    """Whether, with hints on, the table's page shows cards that are known by counting."""
    turn_days: TurnDays = 0
    """For a slow game, how many days each whole turn may take."""


class Created(Shape):
    id: str
    host_token: str


class Joining(Shape):
    name: Name
    key: str | None = Field(default=None, max_length=200)
    """Gives the same seat and token again, so keep it as secret as the token."""


class Joined(Shape):
    seat: int
    token: str


class Starting(Shape):
    bots: str | None = None
    """The level to fill the open seats with. Without one they are taken away."""


class Moving(Shape):
    ply: Ply
    move: str


class TakingBack(Shape):
    ply: Ply


class HandingOver(Shape):
    seat: int = Field(strict=True)


class Rematching(Shape):
    without: list[Annotated[int, Field(strict=True)]] = []
    """The seats of those who have gone. They are open at the next table, which waits."""


class Rematch(Shape):
    id: str
    """The next table, at which the token of everyone who plays on works."""


class SeatState(Shape):
    name: str | None
    """Null while the seat is open."""
    player: str
    """`human`, or the level of the bot that plays it now."""
    away: bool
    """Whether it was handed to a bot, and its owner can take it back."""
    resigned: bool
    stand_in: bool
    """Whether `medium` plays while the bot gets ready."""
    wins: int
    """In this game and those that it is a rematch of."""


class TableState(Shape):
    id: str
    game: str
    rules: dict[str, Any]
    status: Status
    seats: list[SeatState]
    you: int | None
    """Your seat; null for a spectator."""
    ply: int
    """Rises with every move, chance's too, and every takeback."""
    actor: int | None
    """The seat that is to move; null unless playing."""
    moves: list[str]
    """Your legal moves; empty unless you act."""
    view: dict[str, Any]
    """All that you can see."""
    winners: list[int]
    """Never someone who resigned."""
    ended: str | None
    """`resigned` or `abandoned`, if the rules did not end the game."""
    rematch: str | None
    """The id of the next table, once someone has asked for it."""
    hints: bool
    """Whether players may ask for advice."""
    turn_days: int
    """In a slow game, how many days each whole turn may take; else 0."""
    deadline: float | None
    """While a slow game awaits a person, when their time is up, in seconds since 1970."""


class RatedMove(Shape):
    move: str
    chance: float
    """Your chance to win after it, against `best`."""
    label: str
    """What it does."""
    reason: str
    """What speaks for or against it; may be empty."""


class Hint(Shape):
    ply: int
    """The table's ply that it is for."""
    exact: bool
    """Whether the chances are exact, and not estimates."""
    moves: list[RatedMove]
    """Every legal move, best first."""


class GameOffer(Shape):
    name: str
    title: str
    blurb: str
    credit: str
    caveat: str
    players: list[int]
    levels: list[str]
    rules: dict[str, Any]
    """The JSON Schema of its house rules."""
    ladder: list[str]
    """The levels to climb, weakest first. Each is taken wherever a level is."""
    table_rules: dict[str, Any]
    """What a person's new table preselects. The API preselects nothing."""


class Health(Shape):
    status: str = "ok"
