"""What speaks for or against a move, in the words of the table."""

from collections.abc import Iterator, Mapping

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital
from alehouse.games.race.bots import ways
from alehouse.games.race.coach import lateness
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day, objectives, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import cards, words
from alehouse.language import N_, _, listing, ngettext, pgettext

WORRYING = 0.1
"""A smaller chance of being late goes unsaid."""


def reason(state: RaceState, move: Move, voice: Voice, losses: Mapping[Move, float]) -> str:
    """`losses` has the points that each move gives up, the best move first."""
    return " ".join(filter(None, [merits(state, move, voice), _drawback(state, move, losses)]))


def merits(state: RaceState, move: Move, voice: Voice) -> str:
    """What a move does, as a sentence."""
    notes = _itself(state, move, voice)
    if state.stage is Stage.ACT:
        ends = list(plain_ends(state._apply(move, [])))
        _chance, after = ends[0]
        notes += [
            for_the_cards(state, after),
            _the_morning(state, after),
            _getting_home(state, ends),
        ]
    return f"{capital(words.clauses(notes))}."


def plain_ends(state: RaceState, chance: float = 1) -> Iterator[tuple[float, RaceState]]:
    """How an action may end if all that can be declined is, with the odds, the luckiest first."""
    if state.stage is Stage.ROAD:
        for luck, p in sorted(state.chances(), key=lambda odds: odds[0] in (m.LATE, m.NO_LIFT)):
            yield from plain_ends(state._apply(luck, []), chance * p)
    elif state.trip or state.exchanging:
        yield from plain_ends(state._apply(state.moves()[-1], []), chance)
    else:
        yield chance, state


def _drawback(state: RaceState, move: Move, losses: Mapping[Move, float]) -> str:
    """What a move gives up beside the best, as a sentence, if that comes to a point."""
    if not (lost := round(losses[move])):
        return ""
    best, points = next(iter(losses)), words.points(lost)
    match move, best:
        case m.Go(), m.Go() if move.place == best.place:
            return _(
                "Going there {by_way} is the better bargain, by about {points}.",
                by_way=words.by(best.way),
                points=points,
            )
        case m.Go(), m.Go():
            return _(
                "The tour on from {place} is richer, by about {points}.",
                place=state.game.map.name_of(best.place),
                points=points,
            )
        case m.Go() | m.END, m.TASTE:
            return _("It is better to taste here first, by about {points}.", points=points)
        case m.Go() | m.END, m.BUY:
            return _("It is better to buy here first, by about {points}.", points=points)
        case m.Go() | m.END, m.Toast():
            return _("It is better to toast here first, by about {points}.", points=points)
        case m.TASTE | m.BUY | m.REST | m.END | m.Toast(), m.Go():
            return _(
                "The time is better spent on going to {place}, by about {points}.",
                place=state.game.map.name_of(best.place),
                points=points,
            )
    return _("Over the whole race it gives up about {points}.", points=points)


def _if_kept(dice: Dice) -> str:
    return ngettext(
        "kept, the die would score {points}",
        "kept, the dice would score {points}",
        len(dice),
        points=HELD_POINTS * len(dice),
    )


def _itself(state: RaceState, move: Move, voice: Voice) -> list[str]:
    game, numbers, trip, a_die = (
        state.game,
        state.game.numbers,
        state.trip,
        words.points(HELD_POINTS),
    )
    match move:
        case m.Go():
            plainest = travel.versions(state, travel.plan(state, move))[-1]
            notes = [arrival(state, move.place), _road(state, move)]
            if travel.die_earned(state, plainest):
                notes.append(_("its die is worth {points} or a shorter trip", points=a_die))
            return notes
        case m.TASTE | m.Drink():
            return [_drink(state, move)]
        case m.Toast(seat):
            theirs = words.points(numbers.toasted_points)
            gift = voice.say(seat, "gives you {points}", "gives {name} {points}", points=theirs)
            return [_drink(state, move), gift]
        case m.BUY:
            colour, count, _cheeses = brewery.basket(state)
            return [_fares(state, beers.of(colour, count)) if count else _("the backpack is full")]
        case m.Gain(mix):
            return [_fares(state, mix)]
        case m.EAT:
            kept = _("a cheese kept scores {points}", points=words.points(numbers.cheese_points))
            return [_sober(state, move), kept]
        case m.REST:
            return [_sober(state, move)]
        case m.END:
            return [_("leaves {time} TU unused", time=state.time_left)]
        case m.Spend(dice) if trip:
            saved = trip.listed - travel.with_dice(state, trip, dice).time
            return [_("saves {time} TU", time=saved), _if_kept(dice)]
        case m.Exchange(dice):
            if points := game.dice_master.benefit(dice).points:
                return [_("scores {points}", points=words.points(points)), _if_kept(dice)]
            return [_("brings beer"), _if_kept(dice)]
        case m.Pay(paid):
            return [_paying(state, paid)]
        case m.Lower(colour):
            return [_lowering(state, colour)]
        case m.Take():
            return [_("a die costs nothing, and is worth {points} or a shorter trip", points=a_die)]
    return [_declining(state)]


def _paying(state: RaceState, paid: beers.Beers) -> str:
    if state.trip and (owed := state.trip.owed - sum(paid)) > 0:
        return _("the driver wants {count} more", count=owed)
    if not (left := beers.by_colour(state.racer.without_beers(paid).backpack)):
        return _("empties the backpack")
    kept = listing(words.short_beers(colour, count) for colour, count in left.items())
    return _("leaves {beers} for later rides", beers=kept)


def _lowering(state: RaceState, colour: str) -> str:
    if held := beers.by_colour(state.racer.backpack).get(colour):
        return _("the {beers} in the backpack will go further", beers=words.beers_of(colour, held))
    return _("there is no {beer} in the backpack to gain by it", beer=words.kind_of_beer(colour))


def _declining(state: RaceState) -> str:
    if state.stage is Stage.DRINK:
        forgone = words.points(state.game.numbers.on_board_points)
        return _("keeps the beer and a clear head, and forgoes {points}", points=forgone)
    a_die = words.points(HELD_POINTS)
    if state.stage is Stage.TAKE:
        return _("leaves {points} on the board for a rival", points=a_die)
    return _("each die kept scores {points}, or shortens a later trip", points=a_die)


def arrival(state: RaceState, place: int) -> str:
    game, visited, is_first = state.game, state.racer.visited, place not in state.bottles_taken
    if place == GRAND_PLACE:
        if day.is_last(state):
            return _("the Grand-Place is the finish")
        return _("there is no brewery there")
    if place in visited:
        return _("a second visit scores nothing by itself")
    visit, brings = scoring.for_a_visit(game, place), []
    if is_first:
        visit += scoring.for_a_bottle(game, place) * (len(game.days) - state.day)
        brings.append(_("the bottle"))
        if place in game.specials:
            brings.append(pgettext("listed after the bottle", "coaster"))
    if scoring.colour_sets(game, visited | {place}) > scoring.colour_sets(game, visited):
        visit += game.numbers.colour_set_points
        brings.append(_("a set of four colours"))
    if is_first:
        message = N_("first there: {points} in all, with {extras}")
    elif brings:
        message = N_("its bottle is gone, but the visit scores {points} in all, with {extras}")
    else:
        message = N_("its bottle is gone, but the visit scores {points}")
    return _(message, points=words.points(visit), extras=listing(brings))


def _road(state: RaceState, go: m.Go) -> str:
    game, listed = state.game, state.game.departures[state.racer.place][go]
    if go.way not in game.road_odds or m.PASS not in travel.spends(state, travel.plan(state, go)):
        return ""
    if go.way == "hitch" and not game.numbers.hitchhike_odds[0]:
        return _("no car ever stops")
    usual = round(ways.leg_time(game, go.way, listed, "likely"), 1)
    if go.way == "train":
        return _("with delays it averages {time:g} TU", time=usual)
    return _("with waiting it averages {time:g} TU", time=usual)


def _drink(state: RaceState, move: Move) -> str:
    effect = brewery.effect(state, move)
    after, points = alcohol.after(state, effect.alcohol), words.points(effect.points)
    if after.passes_out:
        return _("scores {points}, but ends the day", points=points)
    if after.too_drunk:
        return _(
            "scores {points}, but alcohol {level} rules out the bicycle",
            points=points,
            level=after.level,
        )
    return _("scores {points} and leaves the bicycle open", points=points)


def _sober(state: RaceState, move: Move) -> str:
    if not state.racer.alcohol:
        return _("there is nothing to sober up from")
    after = alcohol.after(state, brewery.effect(state, move).alcohol)
    unchanged = after.too_drunk or alcohol.can_cycle(state, state.mover)
    return _("makes room for tastings") if unchanged else _("brings the bicycle back")


def _fares(state: RaceState, gained: beers.Beers) -> str:
    ride = fares.longest_ride(state, state.racer.with_beers(gained).backpack)
    if not (market := state.market):
        return _("the backpack then bribes for {time} TU", time=ride)
    if ride:
        return _("the backpack then pays for a taxi of {time} TU", time=ride)
    if all(market.level(colour) == SATURATED for colour in beers.by_colour(gained)):
        return _("that colour is saturated, so it pays for no taxi yet")
    return _("still too little of any one colour for a taxi")


def for_the_cards(state: RaceState, after: RaceState) -> str:
    game, was, now = state.game, state.racer, after.racers[state.mover]
    met, nearer = [], []
    for card in (*objectives.open_cards(state), *state.cards.final):
        have, wanted = objectives.progress(game, now, card)
        if have > objectives.progress(game, was, card)[0]:
            if have == wanted:
                points = words.points(objectives.points(game, card))
                met.append(_("“{card}” ({points})", card=cards.name(game, card), points=points))
            elif 2 * have >= wanted:
                # The name as it was typed breaks a tie, so that all readers hear of the same card.
                nearer.append((have / wanted, have, wanted, game.map.objectives[card].name, card))
    if met:
        return _("completes {cards}", cards=listing(met))
    if not nearer:
        return ""
    _share, have, wanted, _name, card = max(nearer)
    name = cards.name(game, card)
    return _("makes it {have} of {wanted} for “{card}”", have=have, wanted=wanted, card=name)


def _the_morning(state: RaceState, after: RaceState) -> str:
    numbers, racer = state.game.numbers, after.racers[state.mover]
    if after.day > state.day:
        hangover = alcohol.hangover(numbers, racer.alcohol)
    elif racer.asleep and not day.is_last(state):
        hangover = alcohol.hangover(numbers, alcohol.after_a_night(numbers, racer.alcohol))
    else:
        return ""
    return _("the hangover will cost {time} TU", time=hangover) if hangover else ""


def _getting_home(state: RaceState, ends: list[tuple[float, RaceState]]) -> str:
    """The risk takes in this move's own luck."""
    seat, penalty = state.mover, words.points(state.game.numbers.late_penalty)
    risks = [(p, lateness.chance_late(end, seat)) for p, end in ends]
    if all(risk == 1 for _p, risk in risks):
        if day.is_last(state) and all(end.racers[seat].asleep for _p, end in ends):
            return _("not being home costs {points}", points=penalty)
        return _("home is then out of reach without dice or beer")
    if (chance := sum(p * risk for p, risk in risks)) < WORRYING:
        return ""
    return _(
        "without dice or beer, that makes the risk of getting home late {chance:.0%}",
        chance=min(chance, 0.99),
    )
