"""What the coach asks of a game."""

from abc import ABC, abstractmethod

from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.core.parts import Part

Advice = list[tuple[Move, float]]


class Judge(Part, ABC):
    """Rates positions and moves as chances to win against `best`; a shared win is its share.

    The same question always gets the same answer. It may wait for a compile or a solve, as
    `best` does: see `alehouse.bots.ready`.
    """

    kind, lacking = "coach", "judge of its own"

    exact = False
    """Whether its figures are exact, and not estimates."""
    noise = 0.01
    """Of estimates: two moves whose chances differ by less can't be told apart.

    Take what the move that a deeper search chooses seems to cost, at most, 99 times in 100.
    """

    @abstractmethod
    def standing(self, state: State) -> tuple[float, ...]:
        """Each seat's chance, at any step, chance's too. Quick: it is asked at every step.

        It sees everything, so it serves only games that are over or among bots.
        """

    @abstractmethod
    def advise(self, view: View, *, quick: bool = False) -> Advice:
        """Every legal move with the acting seat's chance after it, best first.

        `quick` asks for less effort, so that a whole game can be reviewed in a few seconds.
        """

    def reason(self, view: View, move: Move, voice: Voice) -> str:
        """What speaks for or against a move, in a sentence of the game's words."""
        return ""
