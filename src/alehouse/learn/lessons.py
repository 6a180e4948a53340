"""A lesson's table: it follows the script, waits for the learner, and explains a wrong move."""

import json
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.catalogue import load
from alehouse.core.errors import Conflict, NotFound
from alehouse.core.events import Voice
from alehouse.core.game import CHANCE, Game, Move, Step
from alehouse.core.match import Match
from alehouse.core.text import quoted
from alehouse.drawing.lessons import LEARNER, RIVAL, Course, Lesson, Task
from alehouse.language import _, pgettext
from alehouse.tables.model import Caller, Company, Seat, Table, seating
from alehouse.tables.model.company import Exercise
from alehouse.tables.model.modes import ExerciseMode
from alehouse.tables.model.modes.speech import Button, Speech
from alehouse.tables.model.play import current, seated
from alehouse.tables.model.table import Change


def lessons_of(kind: type[Game]) -> Sequence[Lesson]:
    return Course.class_for(kind).lessons


def find_lesson(kind: type[Game], id: str) -> Lesson:
    for lesson in lessons_of(kind):
        if lesson.id == id:
            return lesson
    cause = _("{title} has no lesson {name}", title=kind.title, name=quoted(id))
    raise NotFound("no_lesson", cause)


def following(kind: type[Game], lesson: Lesson) -> Lesson | None:
    lessons = lessons_of(kind)
    return next(iter(lessons[lessons.index(lesson) + 1 :]), None)


def laid_out(kind: type[Game], lesson: Lesson, learner: Caller) -> tuple[Game, Company, list[Move]]:
    """What a table for a lesson opens with. The rival is no bot, as the script moves for her."""
    game = load(kind.name, 2, {**kind.table_rules, **lesson.rules})
    alone = seating.for_exercise(Exercise(LessonMode.kind, lesson.id), learner, LEARNER, ())
    match = Match(game)
    moves = [match.play(move).move for move in lesson.opening_moves]
    return game, replace(alone, seats=(*alone.seats, Seat(RIVAL))), moves


def sequel_rules(kind: type[Game], lesson: Lesson) -> Mapping[str, object]:
    return {**kind.table_rules, **kind.first_game_rules, **lesson.sequel_rules}


class Bookmark(Struct, frozen=True):
    """Where in its lesson a table is."""

    lesson: Lesson
    number: int
    length: int
    """How many moves stand."""

    @property
    def task(self) -> Task:
        return self.lesson.tasks[self.number]

    @property
    def to_come(self) -> list[list[str]]:
        """The task's moves that have yet to be made."""
        return self.task.moves[self.length - self.lesson.start_of(self.number) :]

    @property
    def last(self) -> bool:
        return self.number == len(self.lesson.tasks) - 1


class LessonMode(ExerciseMode):
    """The table stays in play when its game has ended, so that the lesson can explain the score."""

    name = kind = "lesson"
    replays_opening = False

    def bookmark(self, table: Table) -> Bookmark:
        exercise = self.exercise(table)
        lesson = find_lesson(type(table.game), exercise.id)
        return Bookmark(lesson, exercise.notes.get("task", 0), table.length)

    def settle(
        self, table: Table, company: Company, steps: Sequence[Step] = (), seat: int | None = None
    ) -> Change:
        """Chance waits for its place in the script, as the rival does."""
        state = steps[-1].after if steps else table.state
        company = replace(company, status="playing", winners=state.winners)
        return Change(tuple(steps), seat, company=company)

    def may_move(self, table: Table, caller: Caller) -> bool:
        return table.awaits(caller) and bool(self.bookmark(table).to_come)

    def move(self, table: Table, caller: Caller, ply: int, move: str) -> Change:
        seated(table, caller)
        current(table, ply)
        if not self.may_move(table, caller):
            raise Conflict("not_yet", _("the lesson doesn't ask for a move just now"))
        step = table.state.step(move)
        if step.move not in map(table.game.parse, self.bookmark(table).to_come[0]):
            return self.miss(table, step.move)
        return self._play_on(table, [step])

    def choose(self, table: Table, caller: Caller, ply: int, choice: str) -> Change | None:
        """Next names its task, so that a second tap passes nothing unread."""
        seated(table, caller)
        at = self.bookmark(table)
        if choice != str(at.number) or at.last or self.may_move(table, caller):
            return None
        return self._play_on(table, [])

    def _play_on(self, table: Table, own: list[Step]) -> Change:
        """The task's script after the learner's `own` move, if any, as far as their next."""
        at, steps = self.bookmark(table), list(own)
        state, number = steps[-1].after if steps else table.state, at.number
        for move, *_others in at.to_come[len(own) :]:
            if state.actor == LEARNER:
                break
            steps.append(state.step(move))
            state = steps[-1].after
        else:
            number += 1
        company = self.noting(table, missed="", notes={"task": number})
        return self.settle(table, company, steps, LEARNER if own else None)

    def standstill(self, table: Table) -> str:
        if table.state.actor is not CHANCE:
            return ""
        (move, *_others), *_later = self.bookmark(table).to_come
        seat = table.state.step(move).events[0].seat or LEARNER
        return Voice.here(table.company.names, LEARNER).say(seat, "Your turn", "{name}'s turn")

    def undoable(self, table: Table, caller: Caller) -> int:
        return 0

    def speech(self, table: Table, caller: Caller) -> Speech:
        at, missed = self.bookmark(table), self.exercise(table).missed
        lesson, task, moving = at.lesson, at.task, self.may_move(table, caller)
        controls = [f'[data-move="{move}"]' for move in at.to_come[0]] if moving else []
        marks = {
            "task": task.id,
            "point": json.dumps([*controls, *task.point]),
            "quiz": "yes" if task.quiz and not missed else "",
            "again": "yes" if self.exercise(table).misses % 2 else "",
            "opens": task.opens,
            "without": " ".join(lesson.hidden_at(at.number)),
        }
        buttons = () if moving or not table.company.seats_of(caller) else _buttons(table, at)
        words = _explanation(task, missed) if missed else task.text
        return Speech(
            _(lesson.title),
            (_(words),),
            buttons,
            "wrong" if missed else "plain",
            progress=(at.number + 1, len(lesson.tasks)),
            marks=marks,
        )


def _explanation(task: Task, move: str) -> str:
    fitting = (text for pattern, text in task.slips.items() if fnmatchcase(move, pattern))
    return next(fitting, task.wrong)


def _buttons(table: Table, at: Bookmark) -> tuple[Button, ...]:
    if not at.last:
        return (Button(pgettext("lesson", "Next"), str(at.number), primary=True),)
    play = Button(_("Play a game"), "play", "leave-lesson", primary=True)
    if following(type(table.game), at.lesson):
        return Button(_("Next lesson"), "next", "leave-lesson"), play
    return (play,)
