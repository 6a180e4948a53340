"""The tile of each move but a trip: what it spends, and what it brings."""

from functools import lru_cache

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.drawing.board import Scene
from alehouse.drawing.icons import icon
from alehouse.drawing.phrases import named
from alehouse.games.race.board import homeward, pictures, tickets
from alehouse.games.race.board.cards import Caution, Tile
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice
from alehouse.games.race.expansions.market import SATURATED, Market
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage, Trip
from alehouse.games.race.text import prompts, words
from alehouse.language import N_, _, by_language, ngettext, pgettext

_KEEP = N_("Keep dice")
_DECLINED = {Stage.DRINK: N_("No thanks"), Stage.TAKE: N_("Leave die")}


def tile(state: RaceState, scene: Scene, move: Move) -> Tile:
    label = prompts.describe(state, move, scene.voice)
    if state.stage is Stage.SPEND and any(paid := _paid(state, move)):
        label = _(
            "{choice}, and pay {beers}", choice=label, beers=words.beers(beers.by_colour(paid))
        )
    elif isinstance(move, m.Pay) and (paid := _paid(state, move)) != move.beers:
        label = _("Pay {beers}", beers=words.beers(beers.by_colour(paid)))
    return replace(_tile(state, scene, move), move=move, label=label)


def dice_menu(state: RaceState) -> Tile:
    """It opens the card of exchanges."""
    points = set_points(state)
    notes, look = ([_scores(points)], "race-good") if points else ([_("for beer")], "")
    return Tile(icon("dice"), pgettext("tile", "Dice"), notes, pick="do:dice", look=look)


def set_points(state: RaceState) -> int:
    """The most that an exchange would score."""
    return max(state.game.dice_master.benefit(move.dice).points for move in state.exchanges)


def worth_of_a_die() -> str:
    return _("A die kept scores {points}.", points=HELD_POINTS)


def _scores(points: int) -> str:
    return ngettext("+{n} pt", "+{n} pts", points)


def _paid(state: RaceState, move: Move) -> beers.Beers:
    """The rules don't ask for a payment that can be made in only one way."""
    counts = (paid.beers.items() for paid in e.Paid.among(state.step(move).events))
    return beers.gathered(colour for each in counts for colour, n in each for _beer in range(n))


def _tile(state: RaceState, scene: Scene, move: Move) -> Tile:
    racer, trip = state.racer, state.trip
    match move:
        case m.TASTE:
            return _deed(state, move, icon("race-mug"), pgettext("tile", "Taste"))
        case m.BUY:
            colour, count, cheeses = brewery.basket(state)
            goods = pictures.remembered("dock.goods", count, pictures.cube(colour), cheeses)
            return _deed(state, move, icon("race-pack"), pgettext("tile", "Buy"), goods)
        case m.Toast(seat, colour):
            return _deed(state, move, pictures.cube(colour), named(scene.voice.name(seat)))
        case m.EAT:
            cheese = icon("race-cheese")
            return _deed(state, move, cheese, pgettext("tile", "Eat"), tickets.uses("1" + cheese))
        case m.REST:
            return _deed(state, move, icon("race-rest"), pgettext("tile", "Rest"))
        case m.Drink(colour):
            return _deed(state, move, pictures.cube(colour), pgettext("tile", "Drink"))
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            return _spend(state, trip, travel.with_dice(state, trip, dice))
        case m.Pay(paid):
            art = Markup(pgettext("tile", "Pay {beers}", beers=pictures.cubes(_paid(state, move))))
            return Tile(art, "", _after_paying(state, paid))
        case m.Lower(colour) if state.market:
            return _lower(state.market, colour, beers.by_colour(racer.backpack).get(colour, 0))
        case m.Take(die):
            title, notes = pgettext("tile", "Take die"), [_scores(HELD_POINTS)]
            return Tile(pictures.dice((die,)), title, notes, look="race-good")
        case m.Gain(mix):
            return Tile(pictures.cubes(mix), "")
        case m.Exchange(dice):
            return _exchange(state, dice)
    if trip and state.stage is Stage.SPEND:
        return _spend(state, trip, trip)
    return Tile(Markup(), _(_DECLINED.get(state.stage, _KEEP)))


def _lower(market: Market, colour: str, held: int) -> Tile:
    title = _("{level} to {lower}", level=market.level(colour), lower=market.fallen(colour))
    return Tile(pictures.cube(colour), title, [words.colour(colour), tickets.in_hand(held)])


def _spend(state: RaceState, planned: Trip, trip: Trip) -> Tile:
    caution = homeward.of_trip(state, trip)
    given = homeward.of_trip(state, tickets.by_speed(travel.versions(state, planned))[0])
    if caution and given and caution.risk == given.risk:
        caution = None  # it was accepted when the trip was chosen
    art = pictures.dice(trip.dice) or pictures.sign(state.game, trip.way)
    title = _("Save {time} TU", time=trip.listed - trip.time) if trip.dice else _(_KEEP)
    title, notes = _("Free trip") if trip.free else title, [_("takes {time} TU", time=trip.time)]
    if trip.way in fares.PAID_WAYS and trip.time:
        notes.append(tickets.fare(state, trip))
    return Tile(art, title, notes, caution=caution, look="race-stack")


def _deed(state: RaceState, move: Move, art: Markup, title: str, *goods: str) -> Tile:
    time, change, points = brewery.effect(state, move)
    felt = alcohol.after(state, change).level - state.racer.alcohol
    cost = _cost(time, felt)
    notes = [Markup(f"<b>{_scores(points)}</b>"), cost] if points else [*goods, cost]
    return Tile(art, title, notes, caution=homeward.caution(state, time, change))


@by_language(lru_cache(256))
def _cost(time: int, alcohol: int) -> Markup:
    drink = f"{alcohol:+}".replace("-", "−") + icon("race-mug") if alcohol else ""
    return Markup(", ").join(filter(None, [words.tu(time) * bool(time), drink]))


def _end(state: RaceState) -> Tile:
    unused = state.time_left
    if not day.is_last(state):
        text = _("You would sleep here, and leave {time} TU of today unused.", time=unused)
        if doom := homeward.caution(state, unused):
            text += f" {doom.text}"
        return Tile(icon("race-night"), pgettext("tile", "End day"), caution=Caution(text))
    if state.racer.place == GRAND_PLACE:
        text = _("This ends your race, with {time} TU unused.", time=unused)
        return Tile(icon("flag"), pgettext("tile", "Finish"), caution=Caution(text))
    penalty = words.points(state.game.numbers.late_penalty)
    text = _("This ends your race away from home: −{points}.", points=penalty)
    return Tile(icon("race-night"), pgettext("tile", "End race"), caution=Caution(text))


def _after_paying(state: RaceState, paid: beers.Beers) -> list[str]:
    if not state.market:
        return []
    (colour,) = beers.by_colour(paid)
    name, level = words.colour(colour), state.market.risen(colour)
    if level == SATURATED:
        return [Markup(_("{colour} rises to {level} <br>and can't pay", colour=name, level=level))]
    return [_("{colour} rises to {level}", colour=name, level=level)]


def _exchange(state: RaceState, dice: Dice) -> Tile:
    art = pictures.dice(dice)
    if points := state.game.dice_master.benefit(dice).points:
        kept = _("{points} if kept", points=len(dice) * HELD_POINTS)
        return Tile(art, _scores(points), [kept], look="race-good race-stack")
    first, *others = exchange.gains(state, dice)
    gets = words.any_beers(sum(first.beers)) if others else pictures.cubes(first.beers)
    return Tile(art, Markup(pgettext("tile", "for {beers}", beers=gets)), look="race-stack")
