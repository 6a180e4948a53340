"""What a game gives those who have never played it: lessons on its real board.

A lesson is a game for two in which every move is scripted, chance's and the rival's too. The
learner has seat 0. Its texts are marked with `N_`, and a test holds their numbers to the rules.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from alehouse.core.parts import Part

LEARNER = 0
RIVAL = "Anne"
"""The name of seat 1, which the texts may use."""


class Task(Struct, frozen=True):
    """One step of a lesson: an idea, and the moves that show it."""

    id: str
    text: str
    script: str = ""
    """The moves, separated by `;`. The learner's own wait to be made, and `a | b` takes either.

    The others follow at once. If the first is not the learner's, it waits for a tap on Next, or
    on the board's data-reveal.
    """
    wrong: str = ""
    """Takes the text's place after a wrong move, so it ends by saying what to do."""
    slips: Mapping[str, str] = {}
    """Better words for some wrong moves, by a pattern such as `train *`."""
    point: Sequence[str] = ()
    """CSS selectors. The first on show is pointed at, unless the move's own control is."""
    quiz: bool = False
    """Whether nothing is pointed at until a wrong move has been made."""
    opens: str = ""
    """A data-pick that is held during the step, such as a tab."""
    shows: str = ""
    """One of the lesson's `hidden`, which is on show from here on."""

    @property
    def moves(self) -> list[list[str]]:
        """Each as all the notations that will do."""
        return [[each.strip() for each in move.split("|")] for move in _split(self.script)]


class Lesson(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    about: str
    rules: Mapping[str, object] = {}
    """House rules, on top of the game's `table_rules`."""
    opening: str = ""
    """The moves that lay out the position in which it begins."""
    tasks: Sequence[Task]
    """The last is only read, and leads to a game."""
    hidden: Sequence[str] = ()
    """Words for the board's data-without, by which its stylesheet hides what isn't needed yet."""
    sequel_rules: Mapping[str, object] = {}
    """What the game that follows changes in a first game's rules, to leave out the untaught."""

    @property
    def opening_moves(self) -> list[str]:
        return _split(self.opening)

    def start_of(self, task: int) -> int:
        """How many moves stand when a task begins."""
        return len(self.opening_moves) + sum(len(each.moves) for each in self.tasks[:task])

    def hidden_at(self, task: int) -> list[str]:
        shown = {each.shows for each in self.tasks[: task + 1]}
        return [word for word in self.hidden if word not in shown]


class Course(Part):
    """A game's lessons, in the order to take them. As it stands here, it has none."""

    kind = "lessons"

    lessons: ClassVar[Sequence[Lesson]] = ()


def picking(*picks: str) -> tuple[str, ...]:
    """Selectors for the controls with these values of data-pick."""
    return tuple(f'[data-pick="{pick}"]' for pick in picks)


def _split(script: str) -> list[str]:
    return [move.strip() for move in script.split(";") if move.strip()]
