"""What a player is asked, and what each answer would do."""

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice, Die
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage, Trip
from alehouse.games.race.text import words
from alehouse.language import N_, _, listing

_WAYS = {
    "bike": N_("Cycle to {place}: {terms}"),
    "train": N_("Public transport to {place}: {terms}"),
    "hitch": N_("Hitchhike to {place}: {terms}"),
    "taxi": N_("Taxi to {place}: {terms}"),
    "bribe": N_("Bribe a driver to {place}: {terms}"),
}
_DECLINED = {Stage.DRINK: N_("Don't drink"), Stage.TAKE: N_("Leave the die")}


def prompt(state: RaceState) -> str:
    name = state.game.map.name_of
    match state.stage, state.trip:
        case Stage.ACT, _ if day.yet_to_set_off(state):
            if travel.taken_places(state, state.mover):
                return _("First round: one move each, and all go different ways. Where to?")
            return _("First round: one move each. Where to?")
        case Stage.ACT, _:
            here, left = name(state.racer.place), state.time_left
            return _("At {place}, with {time} TU left today. What now?", place=here, time=left)
        case Stage.SPEND, Trip() as trip:
            return _("Spend dice on the trip to {place}?", place=name(trip.goal))
        case Stage.PAY, Trip() as trip if trip.owed:
            return _("The driver wants {beers}. Which?", beers=words.any_beers(trip.owed))
        case Stage.PAY, Trip() as trip:
            return _("Which beer pays for the taxi to {place}?", place=name(trip.goal))
        case Stage.LOWER, Trip() as trip:
            paid = words.colour(trip.paid)
            return capital(
                _("{colour} goes up on the market. Which colour comes down?", colour=paid)
            )
        case Stage.DRINK, Trip(die=Die()):
            return _("Drink a beer on board, before the die?")
        case Stage.DRINK, _:
            return _("Drink a beer on board?")
        case Stage.TAKE, Trip(die=Die() as die):
            return _("Take {die} from the dice board?", die=words.dice([die]))
        case Stage.GAIN, _:
            return _("Which beers for {dice}?", dice=words.dice(state.exchanging))
        case Stage.LINGER, _:
            return _("Exchange dice before your turn passes?")
    return _("The race is over.") if state.actor is None else _("Chance decides.")


def describe(state: RaceState, move: Move, voice: Voice) -> str:
    trip = state.trip
    match move:
        case m.Go(way, place):
            versions = travel.versions(state, travel.plan(state, move))
            return _(_WAYS[way], place=state.game.map.name_of(place), terms=terms(state, versions))
        case m.TASTE:
            return _("Taste: {effect}", effect=effect(state, move))
        case m.BUY:
            basket = words.basket(*brewery.basket(state))
            return _("Buy {basket}: {effect}", basket=basket, effect=effect(state, move))
        case m.Toast(seat, colour):
            return voice.say(
                seat,
                "Toast you with {beer}: {effect}",
                "Toast {name} with {beer}: {effect}",
                beer=words.a_beer(colour),
                effect=effect(state, move),
            )
        case m.EAT:
            return _("Eat a cheese: {effect}", effect=effect(state, move))
        case m.REST:
            return _("Rest: {effect}", effect=effect(state, move))
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            trip = travel.with_dice(state, trip, dice)
            if trip.free:
                return _("Spend {dice}: a free trip", dice=words.dice(dice))
            return _("Spend {dice}: {time} TU", dice=words.dice(dice), time=trip.time)
        case m.Pay(paid):
            return _pay(state, paid)
        case m.Lower(colour) if state.market:
            price = state.market.fallen(colour)
            return _("Lower {colour} to {price}", colour=words.colour(colour), price=price)
        case m.Drink(colour):
            return _(
                "Drink {beer}: {effect}", beer=words.a_beer(colour), effect=effect(state, move)
            )
        case m.Take(die):
            return _(
                "Take {die}: spend it later, or keep it for {points}",
                die=words.dice([die]),
                points=words.points(HELD_POINTS),
            )
        case m.Exchange(dice):
            return _exchange(state, dice)
        case m.Gain(mix):
            return _("Take {beers}", beers=words.beers(beers.by_colour(mix)))
        case m.PASS if trip and state.stage is Stage.SPEND:
            return _("Keep your dice: {time} TU", time=trip.listed)
        case m.PASS:
            return _(_DECLINED.get(state.stage, N_("Keep your dice")))
    return str(move)


def terms(state: RaceState, versions: list[Trip]) -> str:
    """What a legal trip costs, risks and earns, such as `2 TU, late 1 in 6, earns a yellow 2`."""
    game, (*others, trip) = state.game, versions
    if trip.dice and others:
        return _("{time} TU, only with dice", time=trip.listed)
    if trip.dice:
        notes = [_("{time} TU by spending {dice}", time=trip.time, dice=words.dice(trip.dice))]
    else:
        notes = [words.tu(trip.time)]
    if trip.way in game.road_odds and not trip.free:
        notes.append(words.risk(game.numbers, trip.way))
    elif trip.way == "taxi" and trip.time:
        prices = (beers.by_colour(pay.beers) for pay in fares.payments(state, trip))
        notes.append(listing(map(words.beers, prices), "or"))
    elif trip.way == "bribe" and trip.time:
        notes.append(words.any_beers(fares.bribe(state, trip.time)))
    if die := travel.die_earned(state, trip):
        notes.append(_("earns {die}", die=words.dice([die])))
    return ", ".join(notes)


def effect(state: RaceState, move: Move) -> str:
    """What an action that is no trip costs and does, such as `1 TU, +4 points, alcohol 3`."""
    time, change, points = brewery.effect(state, move)
    level, passes_out, too_drunk = alcohol.after(state, change)
    if move == m.BUY:
        return words.tu(time)
    if move in (m.EAT, m.REST):
        if state.racer.alcohol:
            return _("{time} TU, alcohol {level}", time=time, level=level)
        return _("{time} TU, though you are sober", time=time)
    if passes_out:
        message = N_("+{points}, alcohol {level}, which ends your day")
    elif too_drunk and alcohol.can_cycle(state, state.mover):
        message = N_("+{points}, alcohol {level}, too much to cycle")
    else:
        message = N_("+{points}, alcohol {level}")
    text = _(message, points=words.points(points), level=level)
    return text if isinstance(move, m.Drink) else f"{words.tu(time)}, {text}"


def _end(state: RaceState) -> str:
    if not day.is_last(state):
        return _("End your day here, with {time} TU unused", time=state.time_left)
    if state.racer.place == GRAND_PLACE:
        return _("Finish the race, with {time} TU unused", time=state.time_left)
    penalty = words.points(state.game.numbers.late_penalty)
    return _("Give up on getting home: −{points}", points=penalty)


def _pay(state: RaceState, paid: beers.Beers) -> str:
    counts = beers.by_colour(paid)
    if not state.market:
        return _("Pay {beers}", beers=words.beers(counts))
    (colour,) = counts
    if (price := state.market.risen(colour)) == SATURATED:
        message = N_("Pay {beers}: {colour} goes up to {price}, saturated")
    else:
        message = N_("Pay {beers}: {colour} goes up to {price}")
    return _(message, beers=words.beers(counts), colour=words.colour(colour), price=price)


def _exchange(state: RaceState, dice: Dice) -> str:
    given, gain = words.dice(dice), brought_by(state, dice)
    if len(exchange.gains(state, dice)) < 2:
        return _("Exchange {dice} for {gain}", dice=given, gain=gain)
    colours = listing((words.colour(die.colour) for die in dice), "or")
    return _("Exchange {dice} for {beers}, {colours}", dice=given, beers=gain, colours=colours)


def brought_by(state: RaceState, dice: Dice) -> str:
    if points := state.game.dice_master.benefit(dice).points:
        return words.points(points)
    first, *others = exchange.gains(state, dice)
    if others:
        return words.any_beers(sum(first.beers))
    return words.beers(beers.by_colour(first.beers))
