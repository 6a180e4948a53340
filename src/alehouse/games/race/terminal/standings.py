"""How all the players stand: their objectives, their belongings and the final count."""

from rich.console import RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.state import RaceState, state_of
from alehouse.games.race.terminal.cells import WIDTH, backpack, faces, grid, name
from alehouse.games.race.text import cards, sheet, words
from alehouse.language import _


def goals(view: View, voice: Voice, _typed: str) -> RenderableType:
    state = state_of(view)
    game, seats = state.game, range(len(state.racers))
    table = grid(_("Points"), _("Objective"), *(name(state, voice, seat, 6) for seat in seats))
    rows = {
        _("Open: the first to meet one takes it"): objectives.open_cards(state),
        _("At the end: for everyone who meets one"): state.cards.final,
        _("Next to open"): objectives.next_cards(state),
    }
    for heading, row in rows.items():
        if row:
            table.add_row("", Text(heading, "bold"))
        for card in row:
            title = _("{goal}:", goal=cards.name(game, card))
            done = [objectives.progress(game, racer, card) for racer in state.racers]
            table.add_row(
                str(objectives.points(game, card)),
                Text.assemble((title, "cyan"), " ", cards.text(game, card)),
                *(
                    Text(f"{got}/{of}", "green" if got == of else "" if got else "dim")
                    for got, of in done
                ),
            )
    table.columns[0].justify = "right"
    for column in (table.columns[0], *table.columns[2:]):
        column.no_wrap = True
    return Constrain(table, WIDTH)


def players(view: View, voice: Voice, _typed: str) -> RenderableType:
    state = state_of(view)
    seats = range(len(state.racers))
    table = grid(" ", *(name(state, voice, seat) for seat in seats))
    table.padding = (0, 3, 0, 0)
    table.columns[0].no_wrap = True
    table.add_row(_("Backpack"), *map(backpack, state.racers))
    table.add_row(_("Cheeses"), *(str(racer.cheeses) for racer in state.racers))
    if state.dice:
        table.add_row(_("Dice"), *map(faces, state.dice.held))
    for heading, count in (
        (_("Points so far"), scoring.earned),
        (_("Added at the end"), scoring.at_the_end),
    ):
        counts = [count(state, seat) for seat in seats]
        table.add_row(heading, *(str(sum(each.values())) for each in counts), style="bold")
        for source, label in words.SOURCES.items():
            if any(count.get(source) for count in counts):
                table.add_row("  " + _(label), *(str(count[source]) for count in counts))
    return Constrain(table, WIDTH)


def final_count(state: RaceState, voice: Voice, winners: tuple[int, ...]) -> Table:
    seats = range(len(state.racers))
    table = grid(_("Final count"), *(name(state, voice, seat) for seat in seats))
    for line in sheet.lines(state, [scoring.breakdown(state, seat) for seat in seats]):
        table.add_row(Text(line.label), *map(_sum, line.workings, line.points))
    totals = (f"{'★ ' * (seat in winners)}{scoring.score(state, seat)}" for seat in seats)
    table.add_row(_("Total"), *totals, style="bold")
    for column in table.columns[1:]:
        column.justify, column.min_width, column.no_wrap = "right", 7, True
    return table


def _sum(working: str, points: int) -> Text:
    shown = Text(f"{points:3}") if points else Text("·", "dim")
    return Text.assemble((f" {working} ", "dim"), shown) if working else shown
