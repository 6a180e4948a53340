"""All that follows a trip, on one card: a drink on board, the die it earned, and an exchange.

A tap plays every move that its answer stands for. Which those are is found by playing them.
"""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import CHANCE, Move
from alehouse.drawing.board import Scene
from alehouse.games.race.board import choices, pictures
from alehouse.games.race.board.cards import DockCard, Tile
from alehouse.games.race.rules import day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.language import _


def cards(state: RaceState, scene: Scene) -> Iterator[DockCard]:
    """For a trip that has earned a die. With beers to drink, there is a card for each tick."""
    if state.stage is Stage.TAKE:
        yield from _cards(state, scene, "", None, [])
        return
    drinks = {move: choices.tile(state, scene, move) for move in scene.moves}
    sober = replace(drinks.pop(m.PASS), notes=[_("no drink")])
    ticks = {
        move: replace(tile, move=None, pick=f"drink:{move.colour}", look="race-tick")
        for move, tile in drinks.items()
        if isinstance(move, m.Drink)
    }

    def row(ticked: Move | None) -> list[Tile]:
        return [replace(ticks[move], leads_to=[move] * (move != ticked)) for move in ticks]

    yield from _cards(_after(state, m.PASS), scene, "!drink", sober, row(None))
    for move, tick in ticks.items():
        drink = replace(drinks[move], notes=[Markup(_("drink {beer}", beer=tick.art))])
        yield from _cards(_after(state, move), scene, tick.pick, drink, row(move))


def _cards(
    state: RaceState, scene: Scene, when: str, first: Tile | None, ticks: list[Tile]
) -> Iterator[DockCard]:
    """`state` offers the die, once the answer about the drink has been given `first`."""
    assert state.trip
    art, (take, leave) = pictures.sign(state.game, state.trip.way), state.moves()
    taken, said = _after(state, take), first.notes if first else ()
    took, keep = choices.tile(state, scene, take), _moving_on(taken)
    usual = replace(took, notes=[*took.notes, *(said or [_("keep dice")] * bool(keep))], then=keep)
    usual = usual.after(first)
    tiles = [replace(usual, leads_to=usual.moves[:1]), *ticks]

    if taken.stage is Stage.LINGER:
        trades = [
            replace(choices.tile(taken, scene, move), then=_moving_on(_after(taken, move)))
            for move in reversed(taken.exchanges)
        ]
        trades = [trade.after(took).after(first) for trade in trades]
        tiles.append(choices.dice_menu(taken))
        before = _so_far(took, said)
        yield DockCard(f"do:dice {when} !place", _("Exchange dice"), before, trades, art, "do:dice")

    note = _("Tick a beer to drink on board.") if ticks else choices.worth_of_a_die()
    left = choices.tile(state, scene, leave).after(first)
    yield DockCard(f"!place !do {when}", _("You earned a die"), note, tiles, art, aside=left)


def _so_far(took: Tile, said: Sequence[str]) -> Markup:
    """What a tap does before its exchange."""
    steps = Markup(", ").join([Markup(_("Take {die}", die=took.art)), *said])
    return Markup(_("{steps}, and then:", steps=steps))


def _after(state: RaceState, move: Move) -> RaceState:
    """Any roll or deal will do, as neither changes what the mover is asked next."""
    after = state.play(move)
    while after.actor is CHANCE:
        after = after.play(after.chances()[0][0])
    assert isinstance(after, RaceState)
    return after


def _moving_on(state: RaceState) -> tuple[Move, ...]:
    """Declines the last exchange if one is offered, unless that would lose a set for good."""
    if state.stage is not Stage.LINGER:
        return ()
    last_chance = day.is_last(state) and state.racer.asleep
    return () if last_chance and choices.set_points(state) else (m.PASS,)
