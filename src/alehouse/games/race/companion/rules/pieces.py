"""The expansions' pieces as they lie, and what each entry does to them.

Each function gives the pieces after an entry and the event that tells of it, or refuses.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.errors import IllegalMove
from alehouse.games.race.companion.house_rules import LONGEST, TRANSPORTS, CompanionRules
from alehouse.games.race.companion.rules import entries as e
from alehouse.games.race.companion.rules import events
from alehouse.games.race.companion.rules.events import Happened
from alehouse.games.race.companion.rules.result import Result
from alehouse.games.race.expansions import dice_master, wording
from alehouse.games.race.expansions.dice_master import (
    BLACK,
    Dice,
    DicePool,
    Die,
    X,
    in_words,
    names,
)
from alehouse.games.race.expansions.market import CHEAPEST, COLOURS, SATURATED, TOTAL, Market
from alehouse.language import _, listing

UNSET: Final = 0
"""The level of a cube that is not on the board yet."""
MOST_SETS: Final = 99
MOST_SCORE: Final = 999
"""A base-game score is at most this far from 0, on either side."""


class Pieces(Struct, frozen=True):
    rules: CompanionRules
    levels: tuple[int, ...]
    """Not a `Market`, as they need not add up while they are being corrected."""
    pool: DicePool
    sets: tuple[int, ...]
    """How often each seat has handed in a die of each colour."""
    scores: tuple[int | None, ...]
    """Each seat's score in the base game, once it has been entered."""

    @property
    def market_fault(self) -> str:
        """What keeps the market from giving a fare, if anything."""
        if UNSET in self.levels:
            return _("the market is not set up yet")
        if self.levels and sum(self.levels) != TOTAL:
            return _(
                "the market's levels add up to {found}, not {total}",
                found=sum(self.levels),
                total=TOTAL,
            )
        return ""

    @property
    def market(self) -> Market:
        if self.market_fault:
            raise IllegalMove(self.market_fault)
        return Market(self.levels)

    def points(self, seat: int) -> int:
        """The expansion points that a seat scores if the game ends now."""
        return dice_master.SET_POINTS * self.sets[seat] + self.pool.points(seat)

    @property
    def scoring(self) -> bool:
        """Whether the race is over, as it is once anyone has a score."""
        return any(score is not None for score in self.scores)

    @property
    def totals(self) -> tuple[int | None, ...]:
        return tuple(
            None if score is None else score + self.points(seat)
            for seat, score in enumerate(self.scores)
        )

    @property
    def result(self) -> Result | None:
        """Once everyone has a score."""
        totals = tuple(total for total in self.totals if total is not None)
        return Result(totals) if len(totals) == len(self.scores) else None

    def faces(self, colour: str) -> tuple[Die, ...]:
        """What a die of a colour can show."""
        if colour == BLACK:
            return (Die(BLACK, 3), Die(BLACK, X)) if self.rules.rolled_black else (Die(BLACK, 3),)
        return tuple(self.rules.dice.odds(colour))

    def time_of(self, trip: e.TripEntry) -> int | None:
        """The TU that a trip costs, or None if the dice that are spent don't apply to it."""
        if not trip.spent:
            return trip.time
        return self.rules.dice.trip_time(trip.spent, TRANSPORTS[trip.way], trip.time)

    def earned(self, trip: e.TripEntry) -> Die | None:
        """The die that a trip between two breweries lets its player take."""
        dice = self.rules.dice
        # There is no map here: any two breweries stand for every route but the named one.
        ends = dice.named_route if trip.named_route else (1, 2)
        time = self.time_of(trip) or 0
        return dice.earned(self.pool, TRANSPORTS[trip.way], trip.time, time, ends)


Outcome = tuple[Pieces, Happened]


def set_up(rules: CompanionRules, players: int) -> Pieces:
    pool = (
        rules.dice.set_up(players) if rules.dice_master else DicePool((), (), ((),) * players, ())
    )
    levels = (UNSET,) * len(COLOURS) if rules.market else ()
    return Pieces(rules, levels, pool, (0,) * players, (None,) * players)


def travel(pieces: Pieces, trip: e.TripEntry) -> Outcome:
    """The fare is paid, then a die is taken, and only then do the spent dice go back."""
    if trip.way not in pieces.rules.ways:
        ways = listing(pieces.rules.ways, "or")
        raise IllegalMove(_("at this table a trip is entered as {ways}", ways=ways))
    if not 1 <= trip.time <= LONGEST:
        raise IllegalMove(_("a trip takes from 1 to {most} TU", most=LONGEST))
    if (time := pieces.time_of(trip)) is None:
        raise IllegalMove(_("{dice} can't shorten that trip", dice=in_words(trip.spent)))
    levels, pool = _pay(pieces, trip, time), pieces.pool
    if trip.seat is not None:
        _seated(pieces, trip.seat)
        _hand_in(pool, trip.seat, trip.spent)  # so that the die just taken can't be spent on it
        if trip.taken:
            if trip.taken != pieces.earned(trip):
                die = in_words([trip.taken])
                raise IllegalMove(
                    _("that trip can't take {die} from the board as it stands", die=die)
                )
            pool = pool.taken(trip.seat, trip.taken)
        pool = pool.used(trip.seat, trip.spent)
    elif trip.spent or trip.taken:
        raise IllegalMove(_("say whose trip it is"))
    payment, taken = (trip.fare, trip.paid, trip.lowered), str(trip.taken or "")
    told = events.Travelled(trip.seat, trip.way, time, names(trip.spent), *payment, taken)
    return replace(pieces, levels=levels, pool=pool), told


def _pay(pieces: Pieces, trip: e.TripEntry, time: int) -> tuple[int, ...]:
    if trip.way != "taxi" or not time:
        if trip.paid:
            raise IllegalMove(_("that trip has no fare"))
        return pieces.levels
    if not trip.paid:
        raise IllegalMove(_("say which colour pays the fare, and which goes down"))
    after = pieces.market.after_fare(trip.paid, trip.lowered)
    if (fare := pieces.market.fare(trip.paid, time)) != trip.fare:
        beers = wording.beers_of(trip.paid, fare)
        raise IllegalMove(_("the fare is {beers}, not {offered}", beers=beers, offered=trip.fare))
    return after.levels


def console(pieces: Pieces, entry: e.NoLift) -> Outcome:
    _seated(pieces, entry.seat)
    if (die := pieces.rules.dice.consolation(pieces.pool)) is None:
        raise IllegalMove(_("no black die with an X lies aside"))
    return replace(pieces, pool=pieces.pool.taken(entry.seat, die)), events.Stranded(entry.seat)


def exchange(pieces: Pieces, entry: e.Exchange) -> Outcome:
    seat, benefit = _seated(pieces, entry.seat), pieces.rules.dice.benefit(entry.dice)
    pool = _hand_in(pieces.pool, seat, entry.dice)
    sets = _put(pieces.sets, seat, pieces.sets[seat] + bool(benefit.points))
    told = events.Exchanged(seat, names(entry.dice), benefit.beers, benefit.points)
    return replace(pieces, pool=pool, sets=sets), told


def roll(pieces: Pieces, entry: e.Roll) -> Outcome:
    pool = pieces.pool.rolled(entry.die)
    _has_face(pieces, entry.die)
    return replace(pieces, pool=pool), events.Rolled(None, str(entry.die))


def open_market(pieces: Pieces, entry: e.Opening) -> Outcome:
    market = Market.opening(entry.first, entry.second)
    return replace(pieces, levels=market.levels), events.Priced(None, *market.levels)


def set_level(pieces: Pieces, entry: e.SetLevel) -> Outcome:
    if not pieces.levels:
        raise IllegalMove(_("this table plays without Beers Market"))
    if not CHEAPEST <= entry.level <= SATURATED:
        raise IllegalMove(
            _("a cube stands on a level from {least} to {most}", least=CHEAPEST, most=SATURATED)
        )
    levels = _put(pieces.levels, COLOURS.index(entry.colour), entry.level)
    return replace(pieces, levels=levels), events.CubeSet(None, entry.colour, entry.level)


def set_die(pieces: Pieces, entry: e.SetDie) -> Outcome:
    pool, die, turned = pieces.pool, entry.die, entry.turned
    places: dict[e.Place, list[Die]] = {None: [*pool.board, *pool.aside]}
    places |= {seat: list(held) for seat, held in enumerate(pool.held)}
    for place in (entry.source, entry.target):
        if place is not None:
            _seated(pieces, place)
    if die not in places[entry.source]:
        raise IllegalMove(_("{die} doesn't lie there", die=in_words([die])))
    if turned.colour != die.colour:
        raise IllegalMove(_("a die keeps its colour"))
    _has_face(pieces, turned)
    places[entry.source].remove(die)
    places[entry.target].append(turned)
    lying, *held = (tuple(sorted(dice)) for dice in places.values())
    board, aside = (tuple(d for d in lying if (d.face == X) == cross) for cross in (False, True))
    pool = DicePool(board, aside, tuple(held), pool.unrolled)
    told = events.DieSet(None, str(die), str(turned), entry.source, entry.target)
    return replace(pieces, pool=pool), told


def set_sets(pieces: Pieces, entry: e.SetSets) -> Outcome:
    if not pieces.rules.dice_master:
        raise IllegalMove(_("this table plays without Dice Master"))
    if not 0 <= entry.sets <= MOST_SETS:
        raise IllegalMove(_("a player has from 0 to {most} sets", most=MOST_SETS))
    sets = _put(pieces.sets, _seated(pieces, entry.seat), entry.sets)
    return replace(pieces, sets=sets), events.SetsSet(entry.seat, entry.sets)


def set_scores(pieces: Pieces, entry: e.SetScores) -> Outcome:
    given = {_seated(pieces, seat): score for seat, score in entry.scores}
    if len(given) < len(entry.scores):
        raise IllegalMove(_("give each player's score once"))
    if any(abs(score or 0) > MOST_SCORE for score in given.values()):
        raise IllegalMove(_("a score is from −{most} to {most}", most=MOST_SCORE))
    seats, before = list(given), [pieces.scores[seat] for seat in given]
    told = events.Scored(None if seats[1:] else seats[0], seats, list(given.values()), before)
    scores = tuple(given.get(seat, score) for seat, score in enumerate(pieces.scores))
    return replace(pieces, scores=scores), told


def _hand_in(pool: DicePool, seat: int, dice: Dice) -> DicePool:
    try:
        return pool.used(seat, dice)
    except IllegalMove:  # whose words are for the player's own ears
        raise IllegalMove(_("that player doesn't hold {dice}", dice=in_words(dice))) from None


def _has_face(pieces: Pieces, die: Die) -> None:
    if die not in pieces.faces(die.colour):
        colour = wording.colour(die.colour)
        raise IllegalMove(
            _("the {colour} dice at this table have no {face}", colour=colour, face=die.shows)
        )


def _seated(pieces: Pieces, seat: int) -> int:
    if seat not in range(len(pieces.sets)):
        raise IllegalMove(_("there is no player {number} at this table", number=seat + 1))
    return seat


def _put(numbers: tuple[int, ...], at: int, number: int) -> tuple[int, ...]:
    return (*numbers[:at], number, *numbers[at + 1 :])
