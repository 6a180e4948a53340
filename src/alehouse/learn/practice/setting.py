"""Which decision a player is set next, and the table that sets it."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE, levels, title
from alehouse.coach.review import Review
from alehouse.core.errors import NotFound
from alehouse.core.game import Game
from alehouse.core.record import Record
from alehouse.language import _
from alehouse.learn.practice import daily
from alehouse.learn.practice.attempts import Attempts
from alehouse.learn.practice.mode import company_for
from alehouse.learn.practice.question import Question
from alehouse.learn.practice.series import Course, Daily, Retry
from alehouse.learn.puzzles import Puzzle, shipped
from alehouse.tables.model import Caller, Terms, mode_of
from alehouse.tables.model.table import Write


class Task(Struct, frozen=True):
    id: str
    """What its attempts are counted under."""
    record: Record
    """It leads up to the decision."""
    question: Question
    bots: Mapping[int, str] = {}
    """The names of those who played in it, by seat."""

    def opening(self, solver: Caller, attempts: Attempts, terms: Terms) -> Write:
        match = self.record.replay()
        game, seat = match.game, match.state.actor
        assert isinstance(seat, int)
        question = replace(self.question, number=len(attempts.at(game.name, self.id)))
        company = company_for(self.id, question, solver, seat, game.players, self.bots)
        return mode_of(game.name, company, terms).open(game, company, match.moves)


def course(kind: type[Game], theme: str = "") -> list[Puzzle]:
    """From easy to hard."""
    return [puzzle for puzzle in shipped(kind) if theme in ("", puzzle.theme)]


def next_in(series: Course, kind: type[Game], attempts: Attempts) -> Task | None:
    """The easiest that is neither solved nor resting."""
    puzzles = course(kind, series.theme)
    for number, puzzle in enumerate(puzzles, 1):
        if attempts.due(kind.name, puzzle.id):
            place = number, len(puzzles)
            question = Question.of(puzzle, series, difficulty=puzzle.difficulty, place=place)
            return Task(puzzle.id, puzzle.record, question)
    return None


def of_the_day(kind: type[Game], attempts: Attempts) -> Task:
    today = attempts.today
    puzzle = daily.puzzle_of(today, shipped(kind))
    streak = daily.streak({*attempts.days_solved(), today}, today)
    return Task(puzzle.id, puzzle.record, Question.of(puzzle, Daily(today), streak=streak))


def from_review(review: Review, series: Retry) -> Task:
    """A decision that the review found a better move for."""
    at, game, played = series.at, review.game, review.record
    verdict, step = review.verdict(at), review.step_from(at)
    if not (verdict and verdict.better and step):
        raise NotFound("no_lapse", _("the review has no better move to look for there"))
    others = [seat for seat in range(game.players) if seat != verdict.seat]
    bots = {seat: level for seat in others if (level := review.owner(seat)) in levels(game)}
    rivals = tuple(bots.get(seat) or SUBSTITUTE for seat in others)
    question = Question.after(
        verdict, step.before, step.move, series, at, exact=review.exact, rivals=rivals
    )
    record = played.model_copy(update={"moves": played.moves[:at]})
    names = {seat: f"{title(level)} bot" for seat, level in bots.items() if level}
    return Task(series.puzzle, record, question, names)
