"""The tile of each move but a trip: what it spends, and what it brings."""

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.games.race.board import homeward, pictures, tickets
from alehouse.games.race.board.cards import Caution, Tile
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage, Trip
from alehouse.games.race.text import prompts, words


def tile(state: RaceState, scene: Scene, move: Move) -> Tile:
    label = prompts.describe(state, move, scene.voice)
    if state.stage is Stage.SPEND and any(paid := _paid(state, move)):
        label += f", and pay {words.beers(beers.by_colour(paid))}"
    elif isinstance(move, m.Pay) and (paid := _paid(state, move)) != move.beers:
        label = f"Pay {words.beers(beers.by_colour(paid))}"
    return replace(_tile(state, scene, move), move=move, label=label)


def dice_menu(state: RaceState) -> Tile:
    """It opens the card of exchanges."""
    points = set_points(state)
    notes, look = ([f"+{points} pts"], "race-good") if points else (["for beer"], "")
    return Tile(icon("dice"), "Dice", notes, pick="do:dice", look=look)


def set_points(state: RaceState) -> int:
    """The most that an exchange would score."""
    return max(state.game.dice_master.benefit(move.dice).points for move in state.exchanges)


def _paid(state: RaceState, move: Move) -> beers.Beers:
    """The rules don't ask for a payment that can be made in only one way."""
    counts = (paid.beers.items() for paid in e.Paid.among(state.step(move).events))
    return beers.gathered(colour for each in counts for colour, n in each for _ in range(n))


def _tile(state: RaceState, scene: Scene, move: Move) -> Tile:
    racer, trip = state.racer, state.trip
    match move:
        case m.TASTE:
            return _deed(state, move, icon("race-mug"), "Taste")
        case m.BUY:
            colour, count, cheeses = brewery.basket(state)
            goods = pictures.remembered("dock.goods", count, pictures.cube(colour), cheeses)
            return _deed(state, move, icon("race-pack"), "Buy", goods)
        case m.Toast(seat, colour):
            return _deed(state, move, pictures.cube(colour), scene.voice.name(seat))
        case m.EAT:
            return _deed(state, move, icon("race-cheese"), "Eat", "uses 1" + icon("race-cheese"))
        case m.REST:
            return _deed(state, move, icon("race-rest"), "Rest")
        case m.Drink(colour):
            return _deed(state, move, pictures.cube(colour), "Drink")
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            return _spend(state, trip, travel.with_dice(state, trip, dice))
        case m.Pay(paid):
            return Tile("Pay " + pictures.cubes(_paid(state, move)), "", _after_paying(state, paid))
        case m.Lower(colour) if state.market:
            level, held = state.market.level(colour), beers.by_colour(racer.backpack)
            notes = [colour, f"you have {held.get(colour, 0)}"]
            return Tile(pictures.cube(colour), f"{level} to {state.market.fallen(colour)}", notes)
        case m.Take(die):
            return Tile(
                pictures.dice((die,)), "Take die", [f"+{HELD_POINTS} pts"], look="race-good"
            )
        case m.Gain(mix):
            return Tile(pictures.cubes(mix), "")
        case m.Exchange(dice):
            return _exchange(state, dice)
    if trip and state.stage is Stage.SPEND:
        return _spend(state, trip, trip)
    declined = {Stage.DRINK: "No thanks", Stage.TAKE: "Leave die"}
    return Tile(Markup(), declined.get(state.stage, "Keep dice"))


def _spend(state: RaceState, planned: Trip, trip: Trip) -> Tile:
    caution = homeward.of_trip(state, trip)
    given = homeward.of_trip(state, tickets.by_speed(travel.versions(state, planned))[0])
    if caution and given and caution.risk == given.risk:
        caution = None  # it was accepted when the trip was chosen
    art = pictures.dice(trip.dice) or pictures.sign(state.game, trip.way)
    title = f"Save {trip.listed - trip.time} TU" if trip.dice else "Keep dice"
    title, notes = "Free trip" if trip.free else title, [f"takes {trip.time} TU"]
    if trip.way in fares.PAID_WAYS and trip.time:
        notes.append(tickets.fare(state, trip))
    return Tile(art, title, notes, caution=caution, look="race-stack")


def _deed(state: RaceState, move: Move, art: Markup, title: str, *goods: str) -> Tile:
    time, change, points = brewery.effect(state, move)
    felt = alcohol.after(state, change).level - state.racer.alcohol
    drink = f"{felt:+}".replace("-", "−") + icon("race-mug") if felt else ""
    cost = Markup(", ").join(filter(None, [f"{time} TU" * bool(time), drink]))
    notes = [Markup("<b>+{} pts</b>").format(points), cost] if points else [*goods, cost]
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
        kept = f"{len(dice) * HELD_POINTS} if kept"
        return Tile(art, f"+{points} pts", [kept], look="race-good race-stack")
    first, *others = exchange.gains(state, dice)
    gets = counted(sum(first.beers), "beer") if others else pictures.cubes(first.beers)
    return Tile(art, "for " + gets, look="race-stack")
