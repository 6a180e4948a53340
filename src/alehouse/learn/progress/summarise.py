"""Reviews a game from end to end, and keeps what progress and puzzles need. It is for a worker."""

from typing import NamedTuple

from alehouse.coach.review import Lapse, Review
from alehouse.core.parts.themes import Themes
from alehouse.core.record import HUMAN, Record
from alehouse.language import ENGLISH
from alehouse.learn.progress.summary import Mistake, Showing, Summary


class Assignment(NamedTuple):
    record: Record
    """With no names."""
    people: tuple[int, ...]
    """The seats to summarise."""
    inherited: int = 0
    """How many moves came with the record or position that it was played on from."""


class Summarised(NamedTuple):
    summary: Summary
    lead_up: Record | None
    """The game as far as its last blunder, if it had one."""


def summarise(assignment: Assignment) -> Summarised:
    record = assignment.record
    review = Review(record, read_in=[ENGLISH]).complete()
    seats = {seat: _showing(review, seat, assignment.inherited) for seat in assignment.people}
    blunders = [m.at for showing in seats.values() for m in showing.mistakes if m.is_blunder]
    if not blunders:
        return Summarised(Summary(seats), None)
    so_far = {"moves": record.moves[: max(blunders)], "ended": None, "resigned": ()}
    return Summarised(Summary(seats), record.model_copy(update={**so_far, "played_by": ()}))


def _showing(review: Review, seat: int, inherited: int) -> Showing:
    if review.owner(seat) != HUMAN:  # they gave it to a bot before the first move
        return Showing(None)
    theirs = {
        at
        for at in range(inherited, review.last)
        if (verdict := review.verdict(at)) and verdict.seat == seat and review.own(at, seat)
    }
    mistakes = tuple(_mistake(review, lapse) for lapse in review.lapses() if lapse.at in theirs)
    return Showing(None if inherited else review.accuracy(seat), mistakes, len(theirs))


def _mistake(review: Review, lapse: Lapse) -> Mistake:
    played, better, theme = lapse.played.move, lapse.better.move, None
    if review.game.parts.themes:
        view = review.state(lapse.at).view(lapse.seat)
        theme = Themes.of(review.game).theme_of(view, better, played).id
    return Mistake(lapse.at, round(lapse.cost, 5), str(played), str(better), theme)
