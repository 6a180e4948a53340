"""What a puzzle's table says, in the language in force."""

from collections.abc import Iterator
from typing import Literal

from alehouse.coach.words import percent
from alehouse.core.events import Voice
from alehouse.core.parts.themes import Themes
from alehouse.language import _, ngettext
from alehouse.learn.practice.series import Course, Daily, OwnBlunders, Retry
from alehouse.learn.practice.solving import Solving
from alehouse.learn.puzzles import DIFFICULTIES, shipped, themes_of
from alehouse.tables.model import Table
from alehouse.tables.model.modes.speech import Button, Speech

SHOW = "answer"
"""The choice that asks for the answer."""


def to_an_onlooker(table: Table) -> Speech:
    said = (_("Someone else is working on this position."),)
    more = (_all_puzzles(table),) if shipped(type(table.game)) else ()
    return Speech(_("Puzzles"), said, more)


def to_the_solver(solving: Solving) -> Speech:
    if solving.finished:
        return _afterwards(solving)
    back = [_way_out(solving)] if isinstance(solving.question.series, Retry) else []
    buttons = *back, Button(_("Show the answer"), SHOW)
    if solving.exercise.missed:
        return Speech(_("There is a better move"), (_miss(solving),), buttons, "wrong")
    if solving.made:
        return Speech(_("Right so far"), (_("Now finish your move."),), buttons, "right")
    return Speech(_title(solving), (_task(solving),), buttons)


def _title(solving: Solving) -> str:
    question = solving.question
    match question.series:
        case Course():
            number, total = question.place
            level = _(DIFFICULTIES[question.difficulty])
            return _("{level}: {number} of {total}", level=level, number=number, total=total)
        case Daily():
            return _("Daily puzzle")
        case OwnBlunders():
            return _("From one of your games")
        case Retry(at=at):
            return _("Move {number} again", number=at + 1)


def _task(solving: Solving) -> str:
    if isinstance(solving.question.series, Retry):
        played = _label(solving, solving.question.tempting)
        return _("The move in the game was “{move}”. Find a better one.", move=played)
    briefing = Themes.of(solving.table.game).briefing(solving.position.view(solving.seat))
    return " ".join(filter(None, [_("Find the best move."), briefing]))


def _miss(solving: Solving) -> str:
    question, missed = solving.question, solving.exercise.missed
    move = _label(solving, missed)
    if missed in question.chances:
        return _(
            "“{move}” wins {chance} of the time, and the best move {best}. Try another.",
            move=move,
            chance=_chance(solving, missed),
            best=_chance(solving, question.lines[0][0]),
        )
    if (
        isinstance(question.series, OwnBlunders)
        and not solving.made
        and missed == question.tempting
    ):
        return _("“{move}” is what you played in the game. Try another.", move=move)
    table = solving.table
    if not table.game.parts.themes:
        return _("“{move}” is not it. Try another.", move=move)
    return Themes.of(table.game).refusal(table.state.view(solving.seat), move)


def _afterwards(solving: Solving) -> Speech:
    question, table = solving.question, solving.table
    onward = Button(_("Next puzzle"), action="next-puzzle", primary=True)
    buttons: tuple[Button, ...] = _way_out(solving), onward
    if isinstance(question.series, Retry):
        play_on = Button(_("Play on from here"), action="play-on", primary=True)
        buttons = buttons[:1] if table.state.actor is None else (buttons[0], play_on)
    title = {"shown": _("The answer"), "solved": _("Solved!")}.get(solving.outcome, _("Found it"))
    if theme := themes_of(type(table.game)).get(question.theme):
        title = f"{title} · {_(theme.title)}"
    said = " ".join([*_reasons(solving), *_what_it_counts_for(solving)])
    tone: Literal["plain", "right"] = "plain" if question.shown else "right"
    return Speech(title, (said,), buttons, tone, marks={"finished": ""})


def _reasons(solving: Solving) -> Iterator[str]:
    question, position, line = solving.question, solving.position, solving.line
    game, voice = position.game, _voice(solving)
    state = solving.table.state
    label = Themes.of(game).label if game.parts.themes else game.describe
    for at in range(len(solving.made), len(line)):
        move = label(state.view(solving.seat), game.parse(line[at]), voice)
        yield _("Then “{move}”.", move=move) if at else _("Best is “{move}”.", move=move)
        state = state.play(line[at])
    if game.parts.themes:
        moves, tempting = tuple(map(game.parse, line)), game.parse(question.tempting)
        yield Themes.of(game).explain(position.view(solving.seat), moves, tempting, voice)
    if question.chances:
        yield _(
            "The chance to win is {chance}, against {played} after the move in the game.",
            chance=_chance(solving, line[0]),
            played=_chance(solving, question.tempting),
        )


def _what_it_counts_for(solving: Solving) -> Iterator[str]:
    question = solving.question
    if isinstance(question.series, Daily):
        if not question.shown:
            yield ngettext("Your streak is {n} day.", "Your streak is {n} days.", question.streak)
    elif solving.outcome != "solved" and not isinstance(question.series, Retry):
        yield _("This one will come back later.")


def _way_out(solving: Solving) -> Button:
    match solving.question.series:
        case Retry(table=table, at=at):
            return Button(_("Back to the review"), link=f"/t/{table}/review?at={at}")
        case Daily():
            return Button(_("All puzzles"), link="/puzzles")
        case _:
            return _all_puzzles(solving.table)


def _all_puzzles(table: Table) -> Button:
    return Button(_("All puzzles"), link=f"/games/{table.game.name}/puzzles")


def _voice(solving: Solving) -> Voice:
    table = solving.table
    return table.game.spoken_in(Voice.here(table.company.names, solving.seat))


def _label(solving: Solving, move: str) -> str:
    """Of a move from where the table stands."""
    game, view = solving.table.game, solving.table.state.view(solving.seat)
    return game.describe(view, game.parse(move), _voice(solving))


def _chance(solving: Solving, move: str) -> str:
    return percent(solving.question.chances[move], solving.question.exact)
