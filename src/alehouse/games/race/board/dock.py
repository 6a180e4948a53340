"""The cards for the player who acts: what can be done here, and each step of a trip."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race.board import homeward, pictures, tickets
from alehouse.games.race.board.cards import Caution, DockCard, Tile, guarded
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, travel
from alehouse.games.race.rules.state import RaceState, Stage, Trip
from alehouse.games.race.text import prompts

_STEPS = {
    Stage.SPEND: ("Spend dice?", f"Dice shorten this trip. Each one kept scores {HELD_POINTS}."),
    Stage.PAY: ("Pay the driver", "Choose the beer to hand over."),
    Stage.LOWER: ("Lower a price", "Your fare's colour goes up, so another comes down."),
    Stage.DRINK: ("Drink on board?", "One beer from your backpack, in no extra time."),
    Stage.TAKE: ("You earned a die", "Keep it for points, or trade it for time or beer."),
    Stage.GAIN: ("Choose your beers", "Any mix of your dice's colours."),
    Stage.LINGER: (
        "Exchange dice now?",
        f"Your turn passes next. A die kept scores {HELD_POINTS}.",
    ),
}


def cards(state: RaceState, scene: Scene) -> Iterator[DockCard]:
    offered = _turn(state, scene) if state.stage is Stage.ACT else _step(state, scene)
    for card in offered:
        yield from guarded(card)


def _step(state: RaceState, scene: Scene) -> list[DockCard]:
    title, note = _STEPS[state.stage]
    if state.trip and state.trip.owed:
        note = prompts.prompt(state)
    art = pictures.sign(state.game, state.trip.way) if state.trip else icon("dice")
    # Declining is always on the left, so that a tap from habit spends nothing.
    moves = sorted(scene.moves, key=lambda move: move != m.PASS)
    choices = {move: _choice(state, scene, move) for move in moves}
    if state.stage is Stage.TAKE and m.PASS in choices:
        leave = choices.pop(m.PASS)
        return [DockCard("!place", title, "", [*choices.values()], art, aside=leave)]
    if not (wasteful := [move for move in moves if _wasteful(state, move)]):
        return [DockCard("!place", title, note, [*choices.values()], art)]
    others, note = [choices.pop(move) for move in wasteful], f"Each one kept scores {HELD_POINTS}."
    more = Tile(Markup(), "More", pick="do:more", leads_to=wasteful)
    first = DockCard("!place !do", title, note, [*choices.values()], art, aside=more)
    note = "Fewer would do as much."
    return [first, DockCard("do:more !place", "Spend more dice?", note, others, art, "do:more")]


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
    deeds = {move: _choice(state, scene, move) for move in scene.moves if type(move) is not m.Go}
    end = deeds.pop(m.END)
    toasts = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Toast)]
    trades = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Exchange)]
    stops = tickets.neighbours(state, legal)

    tiles, menus = [deeds.pop(move) for move in (m.TASTE, m.BUY) if move in deeds], []

    def menu(tile: Tile, title: str, note: str, choices: list[Tile]) -> None:
        moves = [move for c in choices for move in ([c.move] if c.move else c.leads_to)]
        tiles.append(replace(tile, move=None, label="", leads_to=moves))
        menus.append(DockCard(f"{tile.pick} !place", title, note, choices, tile.art, tile.pick))

    if len(toasts) > 1:
        tile = replace(toasts[0], art=icon("race-toast"), title="Toast", pick="do:toast")
        menu(tile, "Raise a toast", "With whom, and with which beer?", toasts)
    elif toasts:
        tiles.append(replace(toasts[0], art=icon("race-toast"), title="Toast"))
    tiles += deeds.values()
    if trades:
        best = max(state.game.dice_master.benefit(move.dice).points for move in state.exchanges)
        notes = [f"+{best} pts"] if best else ["for beer"]
        tile = Tile(icon("dice"), "Dice", notes, pick="do:dice", look="race-good" * bool(best))
        note = f"Or save them for a trip. Each one kept scores {HELD_POINTS}."
        menu(tile, "Exchange dice", note, trades[::-1])
    hint = ["or tap", "the map"] if len(tiles) < 5 else []
    tile = Tile(icon("race-sign"), "Travel", hint, pick="do:go", look="race-good")
    menu(tile, "Where to?", "These places are one route away.", stops)

    note, art = pictures.traits(place), pictures.cap(place)
    here = DockCard("!place !do", place.name, note, tiles, art, aside=end)
    exits = state.game.map.exits[place.number]
    return [here, *menus, *(tickets.neighbour(state, there, legal) for there in exits)]


def _choice(state: RaceState, scene: Scene, move: Move) -> Tile:
    label = prompts.describe(state, move, scene.voice)
    return replace(_tile(state, scene, move), move=move, label=label)


def _tile(state: RaceState, scene: Scene, move: Move) -> Tile:
    racer, trip = state.racer, state.trip
    match move:
        case m.TASTE:
            return _deed(state, move, icon("race-mug"), "Taste")
        case m.BUY:
            colour, count, cheeses = brewery.basket(state)
            goods = pictures.remembered("dock.goods", count, pictures.cube(colour), cheeses)
            tile = _deed(state, move, icon("race-pack"), "Buy")
            return replace(tile, notes=[goods, *tile.notes])
        case m.Toast(seat, colour):
            return _deed(state, move, pictures.cube(colour), scene.voice.name(seat))
        case m.EAT:
            return _deed(state, move, icon("race-cheese"), "Eat")
        case m.REST:
            return _deed(state, move, icon("race-rest"), "Rest")
        case m.Drink(colour):
            return _deed(state, move, pictures.cube(colour), "Drink")
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            return _spend(state, trip, travel.with_dice(state, trip, dice))
        case m.Pay(paid):
            return Tile("Pay " + pictures.cubes(paid), "", _after_paying(state, paid))
        case m.Lower(colour) if state.market:
            level, held = state.market.level(colour), beers.by_colour(racer.backpack)
            notes = [colour, f"you have {held.get(colour, 0)}"]
            return Tile(pictures.cube(colour), f"{level} to {state.market.fallen(colour)}", notes)
        case m.Take(die):
            return Tile(pictures.dice((die,)), "Take it", [f"+{HELD_POINTS} pts"], look="race-good")
        case m.Gain(mix):
            return Tile(pictures.cubes(mix), "")
        case m.Exchange(dice):
            return _exchange(state, dice)
    if trip and state.stage is Stage.SPEND:
        return _spend(state, trip, trip)
    declined = {Stage.DRINK: "No thanks", Stage.TAKE: "Leave it"}
    return Tile(Markup(), declined.get(state.stage, "Keep dice"))


def _spend(state: RaceState, planned: Trip, trip: Trip) -> Tile:
    caution = homeward.of_trip(state, trip)
    given = homeward.of_trip(state, tickets.by_speed(travel.versions(state, planned))[0])
    if caution and given and caution.risk == given.risk:
        caution = None  # it was accepted when the trip was chosen
    art = pictures.dice(trip.dice) or pictures.sign(state.game, trip.way)
    title = f"Save {trip.listed - trip.time} TU" if trip.dice else "Keep dice"
    title, notes = "Free trip" if trip.free else title, [f"takes {trip.time} TU"]
    return Tile(art, title, notes, caution=caution, look="race-stack")


def _deed(state: RaceState, move: Move, art: Markup, title: str) -> Tile:
    time, change, points = brewery.effect(state, move)
    drink = f"+{change}" + icon("race-mug") if change > 0 else ""
    if (sobered := state.racer.alcohol - alcohol.after(state, change).level) > 0:
        drink = f"−{sobered}" + icon("race-mug")
    cost = Markup(", ").join(filter(None, [f"{time} TU" * bool(time), drink]))
    notes = [Markup("<b>+{} pts</b>").format(points), cost] if points else [cost]
    return Tile(art, title, notes, caution=homeward.caution(state, time, change))


def _end(state: RaceState) -> Tile:
    unused, numbers = f"{state.time_left} TU", state.game.numbers
    if not day.is_last(state):
        doom = homeward.caution(state, state.time_left) or Caution("")
        text = f"You would sleep here, and leave {unused} of today unused. {doom.text}"
        return Tile(icon("race-night"), "End day", caution=Caution(text))
    if state.racer.place == GRAND_PLACE:
        text = f"This ends your race, with {unused} unused."
        return Tile(icon("flag"), "Finish", caution=Caution(text))
    text = f"This ends your race away from home: −{counted(numbers.late_penalty, 'point')}."
    return Tile(icon("race-night"), "End race", caution=Caution(text))


def _after_paying(state: RaceState, paid: beers.Beers) -> list[str]:
    if not state.market:
        return []
    (colour,) = beers.by_colour(paid)
    level = state.market.risen(colour)
    return [f"{colour} rises to {level}", *["and can't pay"] * (level == SATURATED)]


def _exchange(state: RaceState, dice: Dice) -> Tile:
    art = pictures.dice(dice)
    if points := state.game.dice_master.benefit(dice).points:
        return Tile(art, f"+{points} pts", ["a full set"], look="race-good race-stack")
    first, *others = exchange.gains(state, dice)
    gets = counted(sum(first.beers), "beer") if others else pictures.cubes(first.beers)
    return Tile(art, "for " + gets, look="race-stack")
