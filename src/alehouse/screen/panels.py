"""All of the page that isn't the board: the lobby, the seats, what can be done, and the result."""

from collections.abc import Mapping, Sequence
from typing import Any

import segno
from markupsafe import Markup
from msgspec import Struct

from alehouse.core.game import Game, Step
from alehouse.drawing import templates
from alehouse.drawing.board import Board, Luck, Regions
from alehouse.screen.frames import verdict
from alehouse.screen.levels import level_choices
from alehouse.screen.onlooker import Onlooker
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
        table=table,
        mine=onlooker.seats,
        host=table.company.is_host(onlooker.caller),
        can_start=can_start(table),
        cookieless=onlooker.caller.holder is None,
        lost=table.lost_by(onlooker.caller),
        scores=onlooker.board.tally(table.state.view(None))[:1] if table.length else (),
        levels=level_choices(table.game),
        rules=unusual(table.game),
        invited=invited,
    )
    return {"table-lobby": drawn}


def panels(onlooker: Onlooker, root: str, luck: Lucks) -> Regions:
    """Those of a game that has started. Every address is built from `root`."""
    table, caller, mode = onlooker.table, onlooker.caller, onlooker.mode

    def draw(name: str, **more: object) -> Markup:
        context = {"table": table, "mine": onlooker.seats, "voice": onlooker.voice}
        return panel(name, root=root, base=f"{root}/t/{table.id}", **context, **more)

    undoable, has_record = mode.undoable(table, caller), not mode.why_no_record(table)
    drawn = {
        "table-seats": draw("seats"),
        "table-actions": draw(
            "actions",
            has_record=has_record,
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
            scores=onlooker.board.tally(table.state.view(None)),
            verdict=verdict(onlooker),
            last_words=_last_words(onlooker),
            overruled=onlooker.overruled,
            luck=luck,
            harder=level_choices(table.game).get(rematch.step_up(table) or ""),
            may_rematch=caller.holder in table.company.holders,
        )
    return drawn


def _last_words(onlooker: Onlooker) -> list[str]:
    """How the game ended, where the scores don't say."""
    recent = onlooker.table.recent
    told = recent[-1].step.told(onlooker.you, onlooker.voice) if recent else ()
    return [event.text for event in told if event.kind in onlooker.board.decisive]


def luck_in(game: Game, steps: Sequence[Step]) -> Lucks:
    """It takes a while in a long game."""
    rows: dict[str, dict[int, Luck]] = {}
    for seat in range(game.players):
        for luck in Board.of(game).luck(steps, seat):
            rows.setdefault(luck.label, {})[seat] = luck
    return rows
