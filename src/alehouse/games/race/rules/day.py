"""Time: whose turn it is, the end of a day, and the night."""

from msgspec.structs import replace

from alehouse.core.game import CHANCE
from alehouse.games.race.rules import alcohol, objectives, scoring
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules.state import RaceState, Stage


def after_action(state: RaceState, events: e.Log) -> RaceState:
    """The action that uses a player's last TU ends their day. They take the cards they meet."""
    if state.time_left <= 0 and not state.racer.asleep:
        state = turn_in(state, events, "time")
    return carry_on(objectives.claim(state, events), events)


def turn_in(state: RaceState, events: e.Log, why: e.Bedtime = "choice") -> RaceState:
    """The mover sleeps where they are."""
    overrun = max(0, -state.time_left)
    events.append(e.Slept(state.mover, state.racer.place, why, overrun, is_last(state)))
    return state.with_racer(replace(state.racer, asleep=True))


def is_last(state: RaceState) -> bool:
    return state.day == len(state.game.days) - 1


def carry_on(state: RaceState, events: e.Log) -> RaceState:
    """Chance lays out whatever is missing from the table, and then somebody acts."""
    if state.market is None and state.game.rules.market:
        return replace(state, actor=CHANCE, stage=Stage.MARKET)
    if state.dice and state.dice.unrolled:
        return replace(state, actor=CHANCE, stage=Stage.ROLL)
    if objectives.to_deal(state):
        return replace(state, actor=CHANCE, stage=Stage.DEAL)
    if state.first is None:
        return replace(state, actor=CHANCE, stage=Stage.LOT)
    seat = _next_to_act(state)
    if seat != state.mover and state.took_die and state.exchanges:
        return state.asking(Stage.LINGER)
    if seat is None:
        return _night(state, events)
    return replace(state, actor=seat, mover=seat, stage=Stage.ACT, took_die=False)


def draw_lot(state: RaceState, seat: int, events: e.Log) -> RaceState:
    events.append(e.Started(seat))
    return carry_on(replace(state, first=seat, mover=seat), events)


def yet_to_set_off(state: RaceState) -> list[int]:
    """The seats that have still to make their one move in the first round of an even start."""
    if state.day or not state.game.rules.even_start:
        return []
    racers = state.racers
    return [seat for seat in state.order if not (racers[seat].time or racers[seat].asleep)]


def _next_to_act(state: RaceState) -> int | None:
    """A player acts until strictly ahead of all who are in the day; then the furthest behind."""
    if waiting := yet_to_set_off(state):
        return waiting[0]
    mover, racers = state.racer, state.racers
    awake = [seat for seat in state.order if not racers[seat].asleep]
    if not mover.asleep:
        for seat in awake:
            if racers[seat].time >= mover.time and seat != state.mover:
                return state.mover
    return min(awake, key=lambda seat: racers[seat].time, default=None)


def _night(state: RaceState, events: e.Log) -> RaceState:
    state = scoring.score_souvenirs(state, events)
    if not is_last(state):
        return carry_on(_morning(state, events), events)
    state = replace(state, actor=None, stage=Stage.OVER, took_die=False)
    scoring.announce(state, events)
    return state


def _morning(state: RaceState, events: e.Log) -> RaceState:
    """Sleep sobers. What alcohol is left starts the day later, as does time run over."""
    numbers, today = state.game.numbers, state.day + 1
    length = state.game.days[today]
    events.append(e.Dawned(None, today + 1, length))
    racers = []
    for seat, racer in enumerate(state.racers):
        level = alcohol.after_a_night(numbers, racer.alcohol)
        overrun = max(0, racer.time - state.game.days[state.day])
        hangover = alcohol.hangover(numbers, level)
        start = overrun + hangover
        racers.append(replace(racer, alcohol=level, time=start, asleep=start >= length))
        events.append(e.Woke(seat, level, hangover, overrun))
    first = min(state.order, key=lambda seat: racers[seat].time)
    cards = objectives.for_day(state.game, today, state.cards)
    return replace(state, day=today, racers=tuple(racers), mover=first, cards=cards, took_die=False)
