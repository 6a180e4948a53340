"""The race's events, told in words.

A deed is a clause with one message for whoever did it and one for everybody else. Its subject,
`{you}` or `{name}`, is left out where the clause follows another about the same player.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from alehouse.core.events import Voice
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.text import cards, words
from alehouse.language import N_, _, listing, pgettext, speaking

_WENT = {
    "bike": (N_("{you} cycled to {place} {in_time}"), N_("{name} cycled to {place} {in_time}")),
    "train": (
        N_("{you} took public transport to {place} {in_time}"),
        N_("{name} took public transport to {place} {in_time}"),
    ),
    "hitch": (
        N_("{you} thumbed a lift to {place} {in_time}"),
        N_("{name} thumbed a lift to {place} {in_time}"),
    ),
    "taxi": (
        N_("{you} took a taxi to {place} {in_time}"),
        N_("{name} took a taxi to {place} {in_time}"),
    ),
    "bribe": (
        N_("{you} got a ride to {place} {in_time}"),
        N_("{name} got a ride to {place} {in_time}"),
    ),
}


class _Teller(NamedTuple):
    """Picks the message that suits the listener, and gives it its subject."""

    is_theirs: bool
    subject: str = ""

    def __call__(self, to_them: str, of_them: str, /, **values: object) -> str:
        message = to_them if self.is_theirs else of_them
        return _(message, you=self.subject, name=self.subject, **values).lstrip()


def sentence(game: RaceBase, happened: e.Happened, voice: Voice) -> str:
    if isinstance(happened, e.Deed):
        return deeds(game, [happened], voice)
    with speaking(voice.language):
        match happened:
            case e.Priced(_, market):
                dear = listing(words.colour(each) for each, level in market.items() if level == 3)
                return _(
                    "The market opened with {colours} on 3, and the others on 2.", colours=dear
                )
            case e.Rolled(_, die):
                return _("A die went back on the board as {die}.", die=_dice([die]))
            case e.Dealt():
                return ""
            case e.Opened(_, card):
                name, text = cards.name(game, card - 1), cards.text(game, card - 1)
                return _("A new objective came up, “{card}”: {text}", card=name, text=text)
            case e.Dawned(_, number, length):
                return _("Day {day} dawned, {time} TU long.", day=number, time=length)
    assert_never(happened)


def deeds(game: RaceBase, run: Sequence[e.Deed], voice: Voice) -> str:
    """What one player did in a row, as one sentence."""
    first, *others = run
    is_theirs = first.seat == voice.you
    with speaking(voice.language):
        subject = pgettext("subject", "You") if is_theirs else voice.name(first.seat)
        text = _deed(game, first, voice, _Teller(is_theirs, subject))
        for done in others:
            later = _deed(game, done, voice, _Teller(is_theirs))
            if is_theirs:  # French says "tu" again
                text = pgettext("your deeds", "{earlier}; {later}", earlier=text, later=later)
            else:
                text = pgettext("their deeds", "{earlier}; {later}", earlier=text, later=later)
    return f"{text}."


def _deed(game: RaceBase, done: e.Deed, voice: Voice, tell: _Teller) -> str:
    if isinstance(done, e.OnTheRoad):
        return _on_the_road(game, done, tell)
    if isinstance(done, e.AtAStop):
        return _at_a_stop(game, done, voice, tell)
    match done:
        case e.Took():
            return tell(
                N_("{you} took a die, {die}"), N_("{name} took a die, {die}"), die=_dice([done.die])
            )
        case e.Returned():
            return ""
        case e.Exchanged():
            return tell(
                N_("{you} exchanged {dice} for {beers}"),
                N_("{name} exchanged {dice} for {beers}"),
                dice=_dice(done.dice),
                beers=words.beers(done.beers),
            )
        case e.Cashed():
            return tell(
                N_("{you} cashed in a die of each colour (+{points})"),
                N_("{name} cashed in a die of each colour (+{points})"),
                points=done.points,
            )
        case e.Slept():
            return tell(*_slept(done), place=game.map.name_of(done.place), time=done.overrun)
        case e.Tallied():
            coasters = [words.coasters(done.coasters)] if done.coasters else []
            return tell(
                N_("{you} scored {points} for {souvenirs}"),
                N_("{name} scored {points} for {souvenirs}"),
                points=done.points,
                souvenirs=listing([words.bottles(done.bottles), *coasters]),
            )
        case e.Woke() if done.hangover:
            return tell(
                N_("{you} started {time} TU late, with a hangover"),
                N_("{name} started {time} TU late, with a hangover"),
                time=done.hangover + done.overrun,
            )
        case e.Woke():
            return tell(
                N_("{you} started {time} TU late, after yesterday's delay"),
                N_("{name} started {time} TU late, after yesterday's delay"),
                time=done.overrun,
            )
        case e.Finished() if done.home:
            return tell(
                N_("{you} made it home and ended on {points}"),
                N_("{name} made it home and ended on {points}"),
                points=words.points(done.score),
            )
        case e.Finished():
            return tell(
                N_("{you} missed the finish (−{penalty}) and ended on {points}"),
                N_("{name} missed the finish (−{penalty}) and ended on {points}"),
                penalty=-done.breakdown["late"],
                points=words.points(done.score),
            )
    assert_never(done)


def _on_the_road(game: RaceBase, done: e.OnTheRoad, tell: _Teller) -> str:
    match done:
        case e.Started():
            return tell(
                N_("{you} won the draw to set off first"),
                N_("{name} won the draw to set off first"),
            )
        case e.Travelled():
            return _travelled(game, done, tell)
        case e.Stranded():
            return tell(
                N_("{you} waited {time} TU for a lift to {place}, in vain"),
                N_("{name} waited {time} TU for a lift to {place}, in vain"),
                time=done.time,
                place=game.map.name_of(done.to),
            )
        case e.Collected() if done.coaster:
            return tell(
                N_("{you} got there first and took the bottle and the coaster"),
                N_("{name} got there first and took the bottle and the coaster"),
            )
        case e.Collected():
            return tell(
                N_("{you} got there first and took the bottle"),
                N_("{name} got there first and took the bottle"),
            )
        case e.Paid() if done.way == "taxi":
            return tell(
                N_("{you} paid a fare of {beers}"),
                N_("{name} paid a fare of {beers}"),
                beers=words.beers(done.beers),
            )
        case e.Paid():
            return tell(
                N_("{you} bribed a driver with {beers}"),
                N_("{name} bribed a driver with {beers}"),
                beers=words.beers(done.beers),
            )
        case e.Traded(_, up, down, market):
            return tell(
                N_("{you} sent {raised} up to {high} and {lowered} down to {low}"),
                N_("{name} sent {raised} up to {high} and {lowered} down to {low}"),
                raised=words.colour(up),
                high=market[up],
                lowered=words.colour(down),
                low=market[down],
            )
        case e.Drank():
            return tell(
                N_("{you} drank {beer} on the way (+{points}, alcohol {level})"),
                N_("{name} drank {beer} on the way (+{points}, alcohol {level})"),
                beer=words.a_beer(done.colour),
                points=done.points,
                level=done.alcohol,
            )
    assert_never(done)


def _at_a_stop(game: RaceBase, done: e.AtAStop, voice: Voice, tell: _Teller) -> str:
    match done:
        case e.Tasted():
            return tell(
                N_("{you} tasted at {place} (+{points}, alcohol {level})"),
                N_("{name} tasted at {place} (+{points}, alcohol {level})"),
                place=game.map.name_of(done.place),
                points=done.points,
                level=done.alcohol,
            )
        case e.Bought():
            basket = words.basket(done.colour, done.beers, done.cheeses)
            return tell(N_("{you} bought {basket}"), N_("{name} bought {basket}"), basket=basket)
        case e.Toasted():
            return tell(
                N_("{you} raised {beer} to {other} (+{points} and +{theirs}, alcohol {level})"),
                N_("{name} raised {beer} to you (+{points} and +{theirs}, alcohol {level})")
                if done.other == voice.you
                else N_(
                    "{name} raised {beer} to {other} (+{points} and +{theirs}, alcohol {level})"
                ),
                beer=words.a_beer(done.colour),
                other=voice.name(done.other),
                points=done.points,
                theirs=done.their_points,
                level=done.alcohol,
            )
        case e.Ate():
            return tell(
                N_("{you} ate a cheese (alcohol {level})"),
                N_("{name} ate a cheese (alcohol {level})"),
                level=done.alcohol,
            )
        case e.Rested():
            return tell(
                N_("{you} rested (alcohol {level})"),
                N_("{name} rested (alcohol {level})"),
                level=done.alcohol,
            )
        case e.Claimed():
            return tell(
                N_("{you} met the objective “{card}” (+{points})"),
                N_("{name} met the objective “{card}” (+{points})"),
                card=cards.name(game, done.card - 1),
                points=done.points,
            )
    assert_never(done)


def _dice(notations: Iterable[str]) -> str:
    return words.dice(map(Die.parse, notations))


def _travelled(game: RaceBase, trip: e.Travelled, tell: _Teller) -> str:
    in_time = _("in {time} TU", time=trip.time) if trip.time else _("in no time")
    text = tell(*_WENT[trip.way], place=game.map.name_of(trip.to), in_time=in_time)
    if trip.delay:
        text = _("{trip}, {time} of them a delay", trip=text, time=trip.delay)
    if trip.dice:
        text = _("{trip}, spending {dice}", trip=text, dice=_dice(trip.dice))
    if trip.sobered:
        text = _("{trip}, and sobered up by {amount}", trip=text, amount=trip.sobered)
    return text


def _slept(slept: e.Slept) -> tuple[str, str]:
    if slept.why == "drunk":
        return (
            N_("{you} had one too many and fell asleep at {place}"),
            N_("{name} had one too many and fell asleep at {place}"),
        )
    if slept.overrun:
        return (
            N_("{you} ended the day at {place}, {time} TU over time"),
            N_("{name} ended the day at {place}, {time} TU over time"),
        )
    if slept.last:
        return N_("{you} ended the race at {place}"), N_("{name} ended the race at {place}")
    return (
        N_("{you} turned in for the night at {place}"),
        N_("{name} turned in for the night at {place}"),
    )
