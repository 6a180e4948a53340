"""The cards for the player who acts: what can be done here, and each step of a trip."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race import beers, brewery, day, exchange, prompts, travel
from alehouse.games.race import moves as m
from alehouse.games.race.board import homeward, kit, tickets
from alehouse.games.race.board.cards import Card, Choice, guarded
from alehouse.games.race.dice_master import HELD_POINTS, Dice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.market import SATURATED
from alehouse.games.race.pieces import Stage, Trip
from alehouse.games.race.state import RaceState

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


def cards(state: RaceState, scene: Scene) -> Iterator[Card]:
    offered = _turn(state, scene) if state.stage is Stage.ACT else _step(state, scene)
    for card in offered:
        yield from guarded(card)


def _step(state: RaceState, scene: Scene) -> list[Card]:
    title, note = _STEPS[state.stage]
    if state.trip and state.trip.owed:
        note = prompts.prompt(state)
    art = kit.sign(state.game, state.trip.way) if state.trip else icon("dice")
    # Declining is always on the left, so that a tap from habit spends nothing.
    moves = sorted(scene.moves, key=lambda move: move != m.PASS)
    choices = {move: _choice(state, scene, move) for move in moves}
    if state.stage is Stage.TAKE and m.PASS in choices:
        leave = choices.pop(m.PASS)
        return [Card("!place", title, "", [*choices.values()], art, aside=leave)]
    wasteful = [move for move in moves if _wasteful(state, move)]
    if not wasteful:
        return [Card("!place", title, note, [*choices.values()], art)]
    others = [choices.pop(move) for move in wasteful]
    more = Choice(Markup(), "More", pick="do:more", leads_to=wasteful)
    return [
        Card(
            "!place !do",
            title,
            f"Each one kept scores {HELD_POINTS}.",
            [*choices.values()],
            art,
            aside=more,
        ),
        Card(
            "do:more !place", "Spend more dice?", "Fewer would do as much.", others, art, "do:more"
        ),
    ]


def _wasteful(state: RaceState, move: Move) -> bool:
    """Whether only some of a move's dice would make the trip as quick, and as sure."""
    if not (isinstance(move, m.Spend) and state.trip):
        return False
    trip = travel.with_dice(state, state.trip, move.dice)
    surer = trip.free and trip.way in ("train", "hitch")
    return any(
        Counter(other.dice) < Counter(trip.dice) and other.time <= trip.time and other.free >= surer
        for other in tickets.versions(state, state.trip)
    )


def _turn(state: RaceState, scene: Scene) -> list[Card]:
    place, legal = state.game.map.by_number[state.racer.place], frozenset(scene.moves)
    deeds = {move: _choice(state, scene, move) for move in scene.moves if type(move) is not m.Go}
    end = deeds.pop(m.END)
    toasts = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Toast)]
    trades = [deeds.pop(move) for move in scene.moves if isinstance(move, m.Exchange)]
    stops = tickets.neighbours(state, legal)

    tiles, menus = [deeds.pop(move) for move in (m.TASTE, m.BUY) if move in deeds], []

    def menu(tile: Choice, title: str, note: str, choices: list[Choice]) -> None:
        moves = [move for c in choices for move in ([c.move] if c.move else c.leads_to)]
        tiles.append(replace(tile, move=None, warning="", label="", leads_to=moves))
        menus.append(Card(f"{tile.pick} !place", title, note, choices, tile.art, tile.pick))

    if len(toasts) > 1:
        tile = replace(toasts[0], art=icon("race-toast"), title="Toast", pick="do:toast")
        menu(tile, "Raise a toast", "With whom, and with which beer?", toasts)
    elif toasts:
        tiles.append(replace(toasts[0], art=icon("race-toast"), title="Toast"))
    tiles += deeds.values()
    if trades:
        best = max(state.game.dice_master.benefit(d).points for d in _handfuls(scene))
        notes = [f"+{best} pts"] if best else ["for beer"]
        tile = Choice(icon("dice"), "Dice", notes, pick="do:dice", look="race-good" * bool(best))
        note = f"Or save them for a trip. Each one kept scores {HELD_POINTS}."
        menu(tile, "Exchange dice", note, trades[::-1])
    hint = ["or tap", "the map"] if len(tiles) < 5 else []
    tile = Choice(icon("race-sign"), "Travel", hint, pick="do:go", look="race-good")
    menu(tile, "Where to?", "These places are one route away.", stops)

    here = Card("!place !do", place.name, kit.traits(place), tiles, kit.cap(place), aside=end)
    exits = state.game.map.exits[place.number]
    return [here, *menus, *(tickets.neighbour(state, there, legal) for there in exits)]


def _handfuls(scene: Scene) -> list[Dice]:
    return [move.dice for move in scene.moves if isinstance(move, m.Exchange)]


def _choice(state: RaceState, scene: Scene, move: Move) -> Choice:
    label = prompts.describe(state, move, scene.voice)
    return replace(_tile(state, scene, move), move=move, label=label)


def _tile(state: RaceState, scene: Scene, move: Move) -> Choice:
    game, numbers, racer, trip = state.game, state.game.numbers, state.racer, state.trip
    match move:
        case m.TASTE:
            alcohol = brewery.strength(game.map.by_number[racer.place], numbers)
            costs = numbers.taste_time, alcohol, numbers.taste_points
            return _deed(state, icon("race-mug"), "Taste", *costs)
        case m.BUY:
            colour, count, cheeses = brewery.basket(state)
            goods = kit.remembered("dock.goods", count, kit.cube(colour), cheeses)
            tile = _deed(state, icon("race-pack"), "Buy", numbers.buy_time)
            return replace(tile, notes=[goods, *tile.notes])
        case m.Toast(seat, colour):
            costs = numbers.toast_time, numbers.toast_alcohol, numbers.toast_points
            return _deed(state, kit.cube(colour), scene.voice.name(seat), *costs)
        case m.EAT:
            costs_of_eating = numbers.cheese_time, -numbers.cheese_sobers
            return _deed(state, icon("race-cheese"), "Eat", *costs_of_eating)
        case m.REST:
            return _deed(state, icon("race-rest"), "Rest", numbers.rest_time, -numbers.rest_sobers)
        case m.Drink(colour):
            costs = 0, numbers.on_board_alcohol, numbers.on_board_points
            return _deed(state, kit.cube(colour), "Drink", *costs)
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            return _spend(state, trip, travel.with_dice(state, trip, dice))
        case m.Pay(paid):
            return Choice("Pay " + kit.cubes(paid), "", _after_paying(state, paid))
        case m.Lower(colour) if state.market:
            level, held = state.market.level(colour), beers.by_colour(racer.backpack)
            notes = [colour, f"you have {held.get(colour, 0)}"]
            return Choice(kit.cube(colour), f"{level} to {level - 1}", notes)
        case m.Take(die):
            return Choice(kit.dice((die,)), "Take it", [f"+{HELD_POINTS} pts"], look="race-good")
        case m.Gain(mix):
            return Choice(kit.cubes(mix), "")
        case m.Exchange(dice):
            return _exchange(state, dice)
    if trip and state.stage is Stage.SPEND:
        return _spend(state, trip, trip)
    declined = {Stage.DRINK: "No thanks", Stage.TAKE: "Leave it"}
    return Choice(Markup(), declined.get(state.stage, "Keep dice"))


def _spend(state: RaceState, planned: Trip, trip: Trip) -> Choice:
    alarm, warning = homeward.of_trip(state, trip)
    if alarm == homeward.of_trip(state, tickets.versions(state, planned)[0])[0]:
        alarm = warning = ""  # it was given, and accepted, when the trip was chosen
    art = kit.dice(trip.dice) or kit.sign(state.game, trip.way)
    title = (
        "Free trip"
        if trip.free
        else f"Save {trip.listed - trip.time} TU"
        if trip.dice
        else "Keep dice"
    )
    notes = [f"takes {trip.time} TU"]
    return Choice(art, title, notes, warning=warning, alarm=alarm, look="race-stack")


def _deed(
    state: RaceState, art: Markup, title: str, time: int, alcohol: int = 0, points: int = 0
) -> Choice:
    alarm, warning = homeward.warning(state, time, alcohol=alcohol)
    alcohol = max(alcohol, -state.racer.alcohol)
    drink = f"{alcohol:+}".replace("-", "−") + icon("race-mug") if alcohol else ""
    cost = Markup(", ").join(filter(None, [f"{time} TU" * bool(time), drink]))
    notes = [Markup("<b>+{} pts</b>").format(points), cost] if points else [cost]
    return Choice(art, title, notes, warning=warning, alarm=alarm)


def _end(state: RaceState) -> Choice:
    unused, numbers = f"{state.time_left} TU", state.game.numbers
    if not day.is_last(state):
        _, doom = homeward.warning(state, state.time_left)
        warning = f"You would sleep here, and leave {unused} of today unused. {doom}"
        return Choice(icon("race-night"), "End day", warning=warning)
    if state.racer.place == GRAND_PLACE:
        warning = f"This ends your race, with {unused} unused."
        return Choice(icon("flag"), "Finish", warning=warning)
    warning = f"This ends your race away from home: −{counted(numbers.late_penalty, 'point')}."
    return Choice(icon("race-night"), "End race", warning=warning)


def _after_paying(state: RaceState, paid: beers.Beers) -> list[str]:
    if not state.market:
        return []
    (colour,) = beers.by_colour(paid)
    level = state.market.level(colour) + 1
    return [f"{colour} rises to {level}", *["and can't pay"] * (level == SATURATED)]


def _exchange(state: RaceState, dice: Dice) -> Choice:
    if points := state.game.dice_master.benefit(dice).points:
        return Choice(kit.dice(dice), f"+{points} pts", ["a full set"], look="race-good race-stack")
    first, *others = exchange.gains(state, dice)
    gets = counted(sum(first.beers), "beer") if others else kit.cubes(first.beers)
    return Choice(kit.dice(dice), "for " + gets, look="race-stack")
