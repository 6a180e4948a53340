"""What speaks for or against a move, in the words of the table."""

from collections.abc import Iterator

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital, counted
from alehouse.games.race.bots import ways
from alehouse.games.race.coach import forecast, lateness
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day, objectives, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import words
from alehouse.language import listing

WORRYING = 0.1
"""A smaller chance of being late goes unsaid."""


def reason(state: RaceState, move: Move, voice: Voice) -> str:
    notes = [_itself(state, move, voice)]
    if state.stage is Stage.ACT:
        ends = list(_plain_ends(state._apply(move, [])))
        _, after = ends[0]
        notes += [_cards(state, after), _the_morning(state, after), _getting_home(state, ends)]
    text = "; ".join(filter(None, notes))
    return " ".join(filter(None, [f"{capital(text)}.", _drawback(state, move)]))


def _plain_ends(state: RaceState, chance: float = 1) -> Iterator[tuple[float, RaceState]]:
    """How an action may end if all that can be declined is, with the odds, the luckiest first."""
    if state.stage is Stage.ROAD:
        for luck, p in sorted(state.chances(), key=lambda odds: odds[0] in (m.LATE, m.NO_LIFT)):
            yield from _plain_ends(state._apply(luck, []), chance * p)
    elif state.trip or state.exchanging:
        yield from _plain_ends(state._apply(state.moves()[-1], []), chance)
    else:
        yield chance, state


def _drawback(state: RaceState, move: Move) -> str:
    """What a move gives up beside the best, as a sentence, if that comes to a point."""
    losses, name = forecast.losses(state), state.game.map.name_of
    if not (lost := round(losses[move])):
        return ""
    best = next(iter(losses))
    match move, best:
        case m.Go(), m.Go() if move.place == best.place:
            why = f"going there {words.BY[best.way]} is the better bargain"
        case m.Go(), m.Go():
            why = f"the tour on from {name(best.place)} is richer"
        case m.Go() | m.END, m.TASTE | m.BUY | m.Toast():
            deed = "toast" if isinstance(best, m.Toast) else "buy" if best == m.BUY else "taste"
            why = f"it is better to {deed} here first"
        case m.TASTE | m.BUY | m.REST | m.END | m.Toast(), m.Go():
            why = f"the time is better spent on going to {name(best.place)}"
        case _:
            return f"Over the whole race it gives up about {_points(lost)}."
    return f"{capital(why)}, by about {_points(lost)}."


def _points(number: int) -> str:
    return counted(number, "point")


def _if_kept(dice: Dice) -> str:
    return f"kept, the {'dice' if dice[1:] else 'die'} would score {HELD_POINTS * len(dice)}"


def _itself(state: RaceState, move: Move, voice: Voice) -> str:
    game, numbers, racer, trip = state.game, state.game.numbers, state.racer, state.trip
    match move:
        case m.Go():
            *_, plainest = travel.versions(state, travel.plan(state, move))
            die = travel.die_earned(state, plainest)
            earns = f"its die is worth {_points(HELD_POINTS)} or a shorter trip" if die else ""
            return "; ".join(filter(None, [_arrival(state, move.place), _road(state, move), earns]))
        case m.TASTE | m.Drink():
            return _drink(state, move)
        case m.Toast(seat):
            theirs = f"gives {voice.whom(seat)} {_points(numbers.toasted_points)}"
            return f"{_drink(state, move)}; {theirs}"
        case m.BUY:
            colour, count, _ = brewery.basket(state)
            return _fares(state, beers.of(colour, count)) if count else "the backpack is full"
        case m.Gain(mix):
            return _fares(state, mix)
        case m.EAT:
            kept = f"a cheese kept scores {_points(numbers.cheese_points)}"
            return f"{_sober(state, move)}; {kept}"
        case m.REST:
            return _sober(state, move)
        case m.END:
            return f"leaves {state.time_left} TU unused"
        case m.Spend(dice) if trip:
            saved = trip.listed - travel.with_dice(state, trip, dice).time
            return f"saves {saved} TU; {_if_kept(dice)}"
        case m.Exchange(dice):
            points = game.dice_master.benefit(dice).points
            brings = f"scores {_points(points)}" if points else "brings beer"
            return f"{brings}; {_if_kept(dice)}"
        case m.Pay(paid) if trip and trip.owed > sum(paid):
            return f"the driver wants {trip.owed - sum(paid)} more"
        case m.Pay(paid):
            left = beers.by_colour(racer.without_beers(paid).backpack)
            kept = listing(f"{count} {colour}" for colour, count in left.items())
            return f"leaves {kept} for later rides" if left else "empties the backpack"
        case m.Lower(colour):
            if held := beers.by_colour(racer.backpack).get(colour):
                return f"the {counted(held, f'{colour} beer')} in the backpack will go further"
            return f"there is no {colour} beer in the backpack to gain by it"
        case m.Take():
            return f"a die costs nothing, and is worth {_points(HELD_POINTS)} or a shorter trip"
    if state.stage is Stage.DRINK:
        return f"keeps the beer and a clear head, and forgoes {_points(numbers.on_board_points)}"
    if state.stage is Stage.TAKE:
        return f"leaves {_points(HELD_POINTS)} on the board for a rival"
    return f"each die kept scores {_points(HELD_POINTS)}, or shortens a later trip"


def _arrival(state: RaceState, place: int) -> str:
    game, special = state.game, place in state.game.specials
    if place == GRAND_PLACE:
        return (
            "the Grand-Place is the finish" if day.is_last(state) else "there is no brewery there"
        )
    if place in state.racer.visited:
        return "a second visit scores nothing by itself"
    visit = scoring.for_a_visit(game, place)
    visited, brings = state.racer.visited, []
    if place not in state.bottles_taken:
        visit += scoring.for_a_bottle(game, place) * (len(game.days) - state.day)
        brings += ["the bottle", *["coaster"] * special]
    if scoring.colour_sets(game, visited | {place}) > scoring.colour_sets(game, visited):
        visit += game.numbers.colour_set_points
        brings.append("a set of four colours")
    extras = f" in all, with {listing(brings)}" if brings else ""
    if place in state.bottles_taken:
        return f"its bottle is gone, but the visit scores {_points(visit)}{extras}"
    return f"first there: {_points(visit)}{extras}"


def _road(state: RaceState, go: m.Go) -> str:
    game, listed = state.game, state.game.departures[state.racer.place][go]
    if go.way not in game.road_odds or m.PASS not in travel.spends(state, travel.plan(state, go)):
        return ""
    if go.way == "hitch" and not game.numbers.hitchhike_odds[0]:
        return "no car ever stops"
    usual = round(ways.leg_time(game, go.way, listed, "likely"), 1)
    return f"with {'delays' if go.way == 'train' else 'waiting'} it averages {usual:g} TU"


def _drink(state: RaceState, move: Move) -> str:
    effect = brewery.effect(state, move)
    after, scores = alcohol.after(state, effect.alcohol), f"scores {_points(effect.points)}"
    if after.passes_out:
        return f"{scores}, but ends the day"
    if after.too_drunk:
        return f"{scores}, but alcohol {after.level} rules out the bicycle"
    return f"{scores} and leaves the bicycle open"


def _sober(state: RaceState, move: Move) -> str:
    if not state.racer.alcohol:
        return "there is nothing to sober up from"
    after = alcohol.after(state, brewery.effect(state, move).alcohol)
    unchanged = after.too_drunk or alcohol.can_cycle(state, state.mover)
    return "makes room for tastings" if unchanged else "brings the bicycle back"


def _fares(state: RaceState, gained: beers.Beers) -> str:
    ride = fares.longest_ride(state, state.racer.with_beers(gained).backpack)
    if not (market := state.market):
        return f"the backpack then bribes for {ride} TU"
    if ride:
        return f"the backpack then pays for a taxi of {ride} TU"
    if all(market.level(colour) == SATURATED for colour in beers.by_colour(gained)):
        return "that colour is saturated, so it pays for no taxi yet"
    return "still too little of any one colour for a taxi"


def _cards(state: RaceState, after: RaceState) -> str:
    game, was, now = state.game, state.racer, after.racers[state.mover]
    met, nearer = [], []
    for card in (*objectives.open_cards(state), *state.cards.final):
        name = f"“{game.map.objectives[card].name}”"
        have, wanted = objectives.progress(game, now, card)
        if have > objectives.progress(game, was, card)[0]:
            if have == wanted:
                met.append(f"{name} ({_points(objectives.points(game, card))})")
            elif 2 * have >= wanted:
                nearer.append((have / wanted, f"{have} of {wanted} for {name}"))
    if met:
        return f"completes {listing(met)}"
    return f"makes it {max(nearer)[1]}" if nearer else ""


def _the_morning(state: RaceState, after: RaceState) -> str:
    numbers, racer = state.game.numbers, after.racers[state.mover]
    if after.day > state.day:
        hangover = alcohol.hangover(numbers, racer.alcohol)
    elif racer.asleep and not day.is_last(state):
        hangover = alcohol.hangover(numbers, alcohol.after_a_night(numbers, racer.alcohol))
    else:
        return ""
    return f"the hangover will cost {hangover} TU" if hangover else ""


def _getting_home(state: RaceState, ends: list[tuple[float, RaceState]]) -> str:
    """The risk takes in this move's own luck."""
    seat, penalty = state.mover, _points(state.game.numbers.late_penalty)
    risks = [(p, lateness.chance_late(end, seat)) for p, end in ends]
    if all(risk == 1 for _, risk in risks):
        if day.is_last(state) and all(end.racers[seat].asleep for _, end in ends):
            return f"not being home costs {penalty}"
        return "home is then out of reach without dice or beer"
    if (chance := sum(p * risk for p, risk in risks)) < WORRYING:
        return ""
    return f"without dice or beer, that makes the risk of getting home late {min(chance, 0.99):.0%}"
