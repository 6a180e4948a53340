"""One player's race with average luck, compiled. Each step changes a plan in place.

A step that can't be taken says so, and leaves the plan unfit for use. Cheese is eaten only when
alcohol is in the way, and dice are earned but not spent.
"""

from alehouse.bots.cache import compiled
from alehouse.games.race.bots.best import records as r
from alehouse.games.race.bots.best.records import Record
from alehouse.games.race.expansions.market import CHEAPEST, SATURATED


@compiled
def _lowest_bit(bits: int) -> int:
    for bit in range(r.MOST_DICE):
        if bits >> bit & 1:
            return bit
    return 0


@compiled
def _marked(plan: Record, mark: int) -> bool:
    return bool(plan.marks[mark * r.MARK_BYTES + (plan.place >> 3)] >> (plan.place & 7) & 1)


@compiled
def _mark(world: Record, plan: Record, mark: int) -> None:
    if mark != r.BOTTLES:
        plan.marks[mark * r.MARK_BYTES + (plan.place >> 3)] |= 1 << (plan.place & 7)
    needs, slot = world.counts_for[mark, plan.place], r.FIRST_NEED
    while needs:
        plan.have[slot] += needs & 1
        needs, slot = needs >> 1, slot + 1


@compiled
def _eat_down_to(world: Record, plan: Record, level: int) -> bool:
    while plan.have[r.ALCOHOL] > level and plan.have[r.CHEESES] and world.cheese_sobers:
        plan.have[r.ALCOHOL] = max(0, plan.have[r.ALCOHOL] - world.cheese_sobers)
        plan.have[r.CHEESES] -= 1
        plan.time += world.cheese_time
    return bool(plan.have[r.ALCOHOL] <= level)


@compiled
def _drink(world: Record, plan: Record, alcohol: int, time: int) -> bool:
    end = world.ends[plan.day]
    if plan.time + time < end:
        _eat_down_to(world, plan, world.max_alcohol - 1 - alcohol)
    plan.time += time
    if plan.time > end:
        return False
    plan.have[r.ALCOHOL] = min(world.max_alcohol, plan.have[r.ALCOHOL] + alcohol)
    if alcohol and plan.have[r.ALCOHOL] == world.max_alcohol:
        plan.time = end
    return True


@compiled
def _part_with_a_beer(world: Record, plan: Record) -> None:
    spare, least = 0, 1e9
    for colour in range(4):
        held, level = plan.have[r.BEERS + colour], plan.market[colour]
        if held and world.beer[level, held] - world.beer[level, held - 1] < least:
            spare, least = colour, world.beer[level, held] - world.beer[level, held - 1]
    plan.have[r.BEERS + spare] -= 1
    plan.have[r.ALL_BEERS] -= 1


@compiled
def taste(world: Record, plan: Record) -> bool:
    if plan.place == world.home or _marked(plan, r.TASTED):
        return False
    _mark(world, plan, r.TASTED)
    plan.points += world.taste_points
    return _drink(world, plan, world.strength[plan.place], world.taste_time)


@compiled
def buy(world: Record, plan: Record) -> bool:
    if plan.place == world.home or _marked(plan, r.BOUGHT):
        return False
    _mark(world, plan, r.BOUGHT)
    count = min(world.purchase, world.backpack - plan.have[r.ALL_BEERS])
    plan.have[r.BEERS + world.colour[plan.place]] += count
    plan.have[r.ALL_BEERS] += count
    plan.have[r.CHEESES] += world.cheeses[plan.place]
    plan.time += world.buy_time
    return bool(plan.time <= world.ends[plan.day])


@compiled
def toast(world: Record, plan: Record) -> bool:
    """With a rival who is here and hasn't yet had a turn to leave."""
    for seat in range(4):
        here = world.company[seat] == plan.place and plan.time <= world.company_until[seat]
        if here and plan.have[r.ALL_BEERS] and not plan.toasted >> seat & 1:
            _part_with_a_beer(world, plan)
            plan.toasted |= 1 << seat
            plan.have[r.TOASTS] += 1
            plan.points += world.toast
            return _drink(world, plan, world.toast_alcohol, world.toast_time)
    return False


@compiled
def rest(world: Record, plan: Record) -> bool:
    if not plan.have[r.ALCOHOL]:
        return False
    plan.have[r.ALCOHOL] = max(0, plan.have[r.ALCOHOL] - world.rest_sobers)
    plan.time += world.rest_time
    return bool(plan.time <= world.ends[plan.day])


@compiled
def _pay_fare(plan: Record, time: int) -> bool:
    """In the cheapest colour. The one of which most is left comes down."""
    paid, level = -1, SATURATED
    for colour in range(4):
        if (
            plan.market[colour] < level
            and plan.market[colour] * time <= plan.have[r.BEERS + colour]
        ):
            paid, level = colour, plan.market[colour]
    if paid < 0:
        return False
    plan.have[r.BEERS + paid] -= level * time
    plan.have[r.ALL_BEERS] -= level * time
    lowered, most = 0, -1
    for colour in range(4):
        if colour != paid and plan.market[colour] > CHEAPEST and plan.have[r.BEERS + colour] > most:
            lowered, most = colour, plan.have[r.BEERS + colour]
    plan.market[paid] += 1
    plan.market[lowered] -= 1
    return True


@compiled
def _visit(world: Record, plan: Record) -> None:
    place = plan.place
    _mark(world, plan, r.VISITED)
    plan.trail += world.trail[place]
    plan.points += world.visit[place]
    plan.have[r.COLOURS_SEEN + world.colour[place]] += 1
    chance = world.unclaimed[place, min(r.HORIZON, plan.time - world.start)]
    bottle = world.nightly[place] * (world.days - plan.day)
    plan.points += bottle * chance * (1 + world.denial[place])
    if chance > 0.5:
        _mark(world, plan, r.BOTTLES)
        plan.have[r.COASTERS] += world.special[place]


@compiled
def ride_out(world: Record, plan: Record, way: int) -> None:
    """Add to a trip that went well what bad luck costs on average, and on the way home."""
    last = world.ends[world.days]
    if way <= r.HITCH:
        plan.points -= world.risk[way, plan.place, max(0, min(r.HORIZON, last - plan.time))]
    plan.points -= world.toll[way]
    plan.time = max(plan.time, min(last, plan.time + world.delay[way]))


@compiled
def travel(world: Record, plan: Record, road: Record) -> bool:
    if plan.time == 0 and world.taken[road.goal]:
        return False
    if road.way == r.BIKE:
        if not _eat_down_to(world, plan, world.too_drunk_to_cycle - 1):
            return False
        sobered = road.listed // world.bicycle_sobers_every * world.bicycle_sobers
        plan.have[r.ALCOHOL] = max(0, plan.have[r.ALCOHOL] - sobered)
    elif road.way == r.TAXI and not _pay_fare(plan, road.listed):
        return False
    elif road.way == r.BRIBE:
        if plan.have[r.ALL_BEERS] < road.listed * world.bribe_beers:
            return False
        for _ in range(road.listed * world.bribe_beers):
            _part_with_a_beer(world, plan)
    plan.time += road.listed
    if plan.time > world.ends[plan.day]:
        return False
    plan.place, plan.toasted = road.goal, 0
    plan.have[r.TRIPS + min(r.HITCH, road.way)] += 1
    plan.have[r.ALL_TRIPS] += 1
    ride_out(world, plan, road.way)
    if plan.place != world.home and not _marked(plan, r.VISITED):
        _visit(world, plan)
    offered = road.dice & ~plan.dice
    if offered:
        die = _lowest_bit(offered)
        plan.dice |= 1 << die
        # The board changes, so a die that is far ahead may well be gone.
        plan.points += world.die[die] * (0.45 + 6 / (12 + plan.time - world.start))
    return True


@compiled
def _progress(world: Record, plan: Record, card: int) -> float:
    have = 0
    for need in range(world.last_need[card - 1] if card else 0, world.last_need[card]):
        have += min(plan.have[world.need_slot[need]], world.need_count[need])
    return float(have * world.card_share[card])


@compiled
def _night(world: Record, plan: Record) -> None:
    if plan.day + 1 < world.days:
        if not world.cheese_time:
            _eat_down_to(world, plan, world.night_sobers)
        plan.have[r.ALCOHOL] = max(0, plan.have[r.ALCOHOL] - world.night_sobers)
        plan.time += plan.have[r.ALCOHOL] * world.hangover_time
    plan.day += 1


@compiled
def _headache(world: Record, plan: Record) -> float:
    """What alcohol is likely to cost, with the cheese that is worth eating for it."""
    daylight = min(1.0, (world.ends[plan.day] - plan.time) / 10)
    dark, least = (1 - daylight) * (plan.day + 1 < world.days), 1e9
    for eaten in range(plan.have[r.CHEESES] + 1):
        level = max(0, plan.have[r.ALCOHOL] - eaten * world.cheese_sobers)
        cost = daylight * world.by_day[level] + dark * world.by_night[level]
        # A little under its price, so that cheese is kept until it is needed.
        least = min(
            least, cost + eaten * (0.9 * world.cheese_points + world.cheese_time * world.tu)
        )
    return least


@compiled
def settle(world: Record, plan: Record) -> None:
    """After any step: take the cards that are met, sleep if it is time, and set `merit`.

    Once the last day is over, `merit` is the final score.
    """
    left = max(0, world.ends[world.days] - plan.time)
    promise, kept = 0.0, 0.0
    for card in range(world.cards):
        if plan.cards >> card & 1 or plan.day >= world.card_end[card]:
            continue
        part = _progress(world, plan, card)
        points = world.card_points[card] / (1 + world.card_fade[card] * (plan.time - world.start))
        if part < 0.999:
            promise += points * part * part
        elif card < world.finals:
            kept += points
        else:
            plan.points += points
            plan.cards |= 1 << card
    while plan.day < world.days and plan.time >= world.ends[plan.day]:
        _night(world, plan)

    sets = plan.have[r.COLOURS_SEEN]
    for colour in range(1, 4):
        sets = min(sets, plan.have[r.COLOURS_SEEN + colour])
    kept += sets * world.colour_set_points + plan.have[r.CHEESES] * world.cheese_points
    plan.merit = plan.points + kept
    if plan.day == world.days:
        late = plan.place != world.home or plan.time > world.ends[plan.day]
        plan.merit += plan.have[r.ALL_BEERS] // world.beers_per_point - late * world.late
        return

    promise *= world.promise
    for colour in range(4):
        promise += world.beer[plan.market[colour], plan.have[r.BEERS + colour]]
        promise += min(2, plan.have[r.COLOURS_SEEN + colour] - sets) * world.colour_set_points / 8
    plan.merit += min(1.0, left / 12) * promise + plan.have[r.ALL_BEERS] / world.beers_per_point
    plan.merit += world.tu * left - world.lateness[plan.place, min(r.HORIZON, left)]
    plan.merit -= _headache(world, plan)
