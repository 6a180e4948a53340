"""The cards for the player who acts: what can be done here, and each step of a trip."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race.board import arrival, choices, pictures, tickets
from alehouse.games.race.board.cards import DockCard, Tile, guarded
from alehouse.games.race.expansions.dice_master import HELD_POINTS
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import prompts
from alehouse.language import N_, _, pgettext

_STEPS = {
    Stage.SPEND: (N_("Spend dice?"), N_("Dice shorten this trip. Each one kept scores {points}.")),
    Stage.PAY: (N_("Pay the driver"), N_("Choose the beer to hand over.")),
    Stage.LOWER: (N_("Lower a price"), N_("Your fare's colour goes up, so another comes down.")),
    Stage.DRINK: (N_("Drink on board?"), N_("One beer from your backpack, in no extra time.")),
    Stage.GAIN: (N_("Choose your beers"), N_("Any mix of your dice's colours.")),
    Stage.LINGER: (
        N_("Exchange dice now?"),
        N_("Your turn passes next. A die kept scores {points}."),
    ),
}


def cards(state: RaceState, scene: Scene) -> Iterator[DockCard]:
    if scene.played:
        yield _comparison(state, scene)
    for card in offered(state, scene):
        if not scene.played or card.when.startswith("place:"):
            yield from guarded(card)


def _comparison(state: RaceState, scene: Scene) -> DockCard:
    """A review's moves side by side, in place of all that could be done."""
    tiles = []
    for move, look, word in scene.compared():
        if isinstance(move, m.Go):
            tile = tickets.ticket(state, move)
            tile = replace(tile, notes=[pictures.name(state.game.map.by_number[move.place])])
        else:
            tile = choices.tile(state, scene, move)
        tiles.append(replace(tile, look=f"compared {look}", word=word, badge="", caution=None))
    place = state.game.map.by_number[state.racer.place]
    note = "" if state.stage is Stage.ACT else prompts.prompt(state)
    name, art = pictures.name(place), pictures.cap(place)
    return DockCard("!place", name, note, tiles, art, look="race-comparison")


def offered(state: RaceState, scene: Scene) -> list[DockCard]:
    """The cards, before any choice is made to ask first."""
    if state.trip and state.trip.die:
        return [*arrival.cards(state, scene)]
    return _turn(state, scene) if state.stage is Stage.ACT else _step(state, scene)


def _step(state: RaceState, scene: Scene) -> list[DockCard]:
    title, note = (_(text, points=HELD_POINTS) for text in _STEPS[state.stage])
    if state.trip and state.trip.owed:
        note = prompts.prompt(state)
    art = pictures.sign(state.game, state.trip.way) if state.trip else icon("dice")
    # Declining is always on the left, so that a tap from habit spends nothing.
    moves = sorted(scene.moves, key=lambda move: move != m.PASS)
    tiles = {move: choices.tile(state, scene, move) for move in moves}
    if not (wasteful := [move for move in moves if _wasteful(state, move)]):
        return [DockCard("!place", title, note, [*tiles.values()], art)]
    others = [tiles.pop(move) for move in wasteful]
    note = _("Each one kept scores {points}.", points=HELD_POINTS)
    more = Tile(Markup(), pgettext("dice", "More"), pick="do:more", leads_to=wasteful)
    first = DockCard("!place !do", title, note, [*tiles.values()], art, aside=more)
    title, note = _("Spend more dice?"), _("Fewer would do as much.")
    return [first, DockCard("do:more !place", title, note, others, art, "do:more")]


def _wasteful(state: RaceState, move: Move) -> bool:
    """Whether only some of a move's dice would make the trip as quick, and as sure."""
    if not (isinstance(move, m.Spend) and state.trip):
        return False
    trip = travel.with_dice(state, state.trip, move.dice)
    surer = trip.free and trip.way in ("train", "hitch")
    return any(
        Counter(other.dice) < Counter(trip.dice) and other.time <= trip.time and other.free >= surer
        for other in travel.versions(state, state.trip)
    )


def _turn(state: RaceState, scene: Scene) -> list[DockCard]:
    place, legal = state.game.map.by_number[state.racer.place], frozenset(scene.moves)
    deeds = {
        move: choices.tile(state, scene, move) for move in scene.moves if type(move) is not m.Go
    }
    end = deeds.pop(m.END)
    toasts = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Toast)]
    trades = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Exchange)]
    stops = tickets.neighbours(state, legal)

    tiles, menus = [deeds.pop(move) for move in (m.TASTE, m.BUY) if move in deeds], []

    def menu(tile: Tile, title: str, note: str, items: list[Tile]) -> None:
        moves = [move for item in items for move in item.stands_for]
        tiles.append(replace(tile, move=None, label="", leads_to=moves))
        menus.append(DockCard(f"{tile.pick} !place", title, note, items, tile.art, tile.pick))

    if toasts:
        # All toasts cost and score alike.
        toast = replace(toasts[0], art=icon("race-toast"), title=pgettext("tile", "Toast"))
        if len(toasts) > 1:
            tile = replace(toast, pick="do:toast", caution=None)
            menu(tile, _("Raise a toast"), _("With whom, and with which beer?"), toasts)
        else:
            tiles.append(replace(toast, notes=[*toast.notes, tickets.uses("1" + toasts[0].art)]))
    tiles += deeds.values()
    if trades:
        note = _("Or save them for a trip. Each one kept scores {points}.", points=HELD_POINTS)
        menu(choices.dice_menu(state), _("Exchange dice"), note, trades[::-1])
    hint = [Markup(_("or tap <br>the map"))] if len(tiles) < 5 else []
    tile = Tile(icon("race-sign"), pgettext("tile", "Travel"), hint, pick="do:go", look="race-good")
    menu(tile, _("Where to?"), _("These places are one route away."), stops)

    note, art = pictures.traits(place), pictures.cap(place)
    here = DockCard("!place !do", pictures.name(place), note, tiles, art, aside=end)
    exits = state.game.map.exits[place.number]
    return [here, *menus, *(tickets.neighbour(state, there, legal) for there in exits)]
