"""All of the page that isn't the board: the lobby, the seats, what can be done, and the result."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import Game, Step
from alehouse.core.names import shown
from alehouse.core.text import initials
from alehouse.drawing import templates
from alehouse.drawing.board import Board, Luck, Regions, Score
from alehouse.drawing.phrases import named
from alehouse.language import _
from alehouse.screen.levels import level_choices, level_name
from alehouse.screen.onlooker import Onlooker
from alehouse.screen.outcome import outcome
from alehouse.screen.rule_fields import unusual
from alehouse.tables.model import Mode, rematch, seat_links
from alehouse.tables.model.lobby import can_start

Lucks = Mapping[str, Mapping[int, Luck]]
"""Each kind of luck by its label, and then by seat."""


class Invitation(Struct, frozen=True):
    link: str
    reachable: bool
    """Whether another device can follow the link."""
    may_share: bool
    """Whether the onlooker could let them."""

    @property
    def code(self) -> str:
        import segno  # which a pocket lacks, as it invites nobody

        qr = segno.make(self.link, micro=False)
        return qr.svg_data_uri(border=3, light="#fff", omitsize=True)


def panel(name: str, /, **context: object) -> Markup:
    return Markup(templates("alehouse.screen").get_template(f"{name}.html").render(context))


def words_of(mode: Mode) -> Any:
    """The macros of a mode's template."""
    return templates("alehouse.screen").get_template(f"modes/{mode.name}.html").module


def lobby(onlooker: Onlooker, invited: Invitation) -> Regions:
    table = onlooker.table
    drawn = panel(
        "lobby",
        **_company(onlooker),
        past_names=shown(tuple(seat.was for seat in table.seats)),
        blurb=_(table.game.blurb),
        host=table.company.is_host(onlooker.caller),
        can_start=can_start(table),
        cookieless=onlooker.caller.holder is None,
        lost=table.lost_by(onlooker.caller),
        scores=_scores(onlooker)[:1] if table.length else (),
        levels=level_choices(table.game, onlooker.mode.terms),
        rules=unusual(table.game),
        invited=invited,
    )
    return {"table-lobby": drawn}


def panels(onlooker: Onlooker, root: str, luck: Lucks) -> Regions:
    """Those of a game that has started. Every address is built from `root`."""
    table, caller, mode = onlooker.table, onlooker.caller, onlooker.mode
    context = _company(onlooker)

    def draw(name: str, **more: object) -> Markup:
        return panel(name, root=root, base=f"{root}/t/{table.id}", **context, **more)

    undoable, has_record = mode.undoable(table, caller), not mode.why_no_record(table)
    drawn = {
        "table-seats": draw("seats"),
        "table-actions": draw(
            "actions",
            has_record=has_record,
            fixed=bool(mode.why_seats_are_fixed()),
            may_give_back=bool(seat_links.returnable(table, caller)),
        ),
        "table-quick": draw(
            "quick", mode=words_of(mode), undoable=undoable, late=mode.overdue(table)
        ),
    }
    if table.status == "playing" and (lost := table.lost_by(caller)) and lost.kind != "freed":
        drawn["table-gone"] = draw("questions/gone", lost=lost)
    if table.company.round > 1:
        drawn["table-greeting"] = draw("greeting")
    if table.status == "over":
        drawn["table-result"] = draw(
            "result",
            mode=words_of(mode),
            scores=_scores(onlooker),
            verdict=_verdict(onlooker),
            last_words=_last_words(onlooker),
            overruled=onlooker.overruled,
            luck=luck,
            has_record=has_record,
            has_engine=mode.terms.has_engine(table.game),
            harder=level_choices(table.game, mode.terms).get(rematch.step_up(table) or ""),
            may_rematch=table.company.includes(caller),
        )
    return drawn


def speech(onlooker: Onlooker, root: str) -> Regions:
    """What the table's mode has to say, if anything."""
    said = onlooker.mode.speech(onlooker.table, onlooker.caller)
    return {"table-speech": panel("speech", said=said, root=root)} if said else {}


def _company(onlooker: Onlooker) -> dict[str, object]:
    """What every panel is given. Names are read from its `voice`, and never from the seats."""
    return {
        "table": onlooker.table,
        "mine": onlooker.seats,
        "voice": onlooker.voice,
        "letters": initials(tuple(onlooker.voice.names)),
        "level_name": level_name,
        "served": onlooker.mode.terms.served,
    }


def _verdict(onlooker: Onlooker) -> Markup:
    """Its only values are names, which `named` escapes."""
    voice = replace(onlooker.voice, names=tuple(map(named, onlooker.voice.names)))
    return Markup(outcome(onlooker.table.company, voice, cheered=onlooker.seats))


def _scores(onlooker: Onlooker) -> list[Score]:
    tally = onlooker.board.tally(onlooker.table.state.view(None))
    return [replace(score, label=_(score.label)) for score in tally]


def _last_words(onlooker: Onlooker) -> list[str]:
    """How the game ended, where the scores don't say."""
    recent = onlooker.table.recent
    told = recent[-1].step.told(onlooker.you, onlooker.voice) if recent else ()
    lines = [event.text for event in told if event.kind in onlooker.board.decisive]
    tie = "" if onlooker.overruled else onlooker.board.tie_break(onlooker.table.state.view(None))
    return [*lines, tie] if tie else lines


def luck_in(game: Game, steps: Sequence[Step]) -> Lucks:
    """It takes a while in a long game."""
    rows: dict[str, dict[int, Luck]] = {}
    for seat in range(game.players):
        for luck in Board.of(game).luck(steps, seat):
            rows.setdefault(_(luck.label), {})[seat] = luck
    return rows
