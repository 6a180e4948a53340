"""What the lab asks of a game."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from alehouse.core.events import Event
from alehouse.core.game import State
from alehouse.core.happenings import Happening
from alehouse.core.parts import Part

S = TypeVar("S", bound=State)
H = TypeVar("H", bound=Happening)

Reading = tuple[float, float]
"""So much out of so many, such as 2 busts in 9 turns. The lab divides one sum by the other."""
NOTHING: Reading = (0, 0)
"""The reading of a game that has no bearing on a measure."""


@dataclass(slots=True)
class Played(Generic[S]):
    """What was noted as one game was played."""

    state: S
    """The last one, which is not the end if the game reached the move limit."""
    bots: tuple[str, ...]
    """By seat."""
    events: defaultdict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    """By kind, each in the order of play."""
    leaders: list[int | None] = field(default_factory=list)
    """The seat that led alone after each round, if the game has `scores`."""
    turns: int = 0
    moves: int = 0
    """Chance's too."""
    decisions: int = 0
    """The steps at which a player had more than one move."""
    options: int = 0
    """The moves on offer at those steps."""

    def count(self, *kinds: type[Happening] | str) -> int:
        return sum([len(self.events[k if isinstance(k, str) else k.kind()]) for k in kinds])

    def every(self, kind: type[H]) -> list[H]:
        return kind.among(self.events[kind.kind()])


class Measure(ABC):
    """One question, put to every game. The lab adds up the answers and finds their interval."""

    name: ClassVar[str]
    """As in `--json` and the CSV."""
    title: ClassVar[str]
    """A noun phrase that says what is counted, and out of what. The set-up page translates it
    and the names of its parts, so mark them with `N_`."""
    share: ClassVar[bool] = False
    """Whether it lies between 0 and 1, and so is shown as a percentage."""

    @abstractmethod
    def read(self, played: Played[Any]) -> Reading | dict[str, Reading]:
        """One reading, or one for each part, with the same parts in the same order every time."""


class Measures(Part, Generic[S]):
    kind = "measures"

    own: ClassVar[Sequence[type[Measure]]] = ()
    quick_bot: ClassVar[str] = "random"
    """The best level that needs no solve and plays some 10,000 moves a second, for a run that
    someone waits for."""

    def mover(self, state: S) -> int | None:
        """The seat whose turn it is, or None while that doesn't change or before the first turn."""
        return state.actor if isinstance(state.actor, int) else None

    def scores(self, state: S) -> Sequence[float]:
        """A number for each seat, the highest for whoever leads. Quick: it is asked every round.

        Without any, the lab says nothing of leads and comebacks.
        """
        return ()
