"""The search for the richest plan, compiled.

For each TU and each place it keeps a few plans that have just arrived and a few that are ready to
leave. A plan that is dropped is taken to go on as the most similar one that was kept, less what it
lagged by. So one search puts a value on every start, and the best of them is a real plan's.
"""

from typing import Any

import numpy as np

from alehouse.bots.cache import compiled
from alehouse.games.race.bots.best import records as r
from alehouse.games.race.bots.best import steps
from alehouse.games.race.bots.best.records import HORIZON, PLAN, Record

NEAR, NEAR_WIDTH = 6, 6
"""Within so many TU, where few places are in reach, so many plans are kept in each cell."""
UNLIKE = 0.25
"""What a dropped plan forfeits for being valued by another."""

_ARRIVED, _READY = 0, 1
_TASTE, _BUY, _TOAST, _REST = 1, 2, 4, 5
"""What can be done on arrival. Below `_TOAST` they are bits, and make a plan ready to leave."""
_LINK = np.dtype([("parent", "i4"), ("cell", "i4"), ("kind", "i8"), ("merit", "f8")])


@compiled
def _stay(world: Record, plan: Record, deed: int) -> bool:
    if deed == _TOAST:
        return steps.toast(world, plan)
    if deed == _REST:
        return steps.rest(world, plan)
    if deed & _BUY and not steps.buy(world, plan):
        return False
    return not deed & _TASTE or steps.taste(world, plan)


@compiled
def values(worlds: Any, roads: Any, starts: Any, ways: Any, width: int, lag: float) -> Any:
    """The final score that each start leads to. `ways` has the trip that it made, or -1.

    A cell keeps `width` plans. One that is `lag` points behind the best of its TU is given up.
    """
    world = worlds[0]
    span = min(HORIZON, world.ends[world.days] - world.start)
    places, cells = world.places, 2 * span * world.places
    room = cells * width + 2 * NEAR * places * NEAR_WIDTH
    plans, kinds = np.empty(room + 1, PLAN), np.empty(room, np.int64)
    plan = plans[room]
    slots, filled = np.empty((cells, max(width, NEAR_WIDTH)), np.int32), np.zeros(cells, np.int32)
    value = np.full(room + len(starts), -1e9)
    links = np.empty(len(starts) + room * (_REST + 2 + len(roads) // places), _LINK)
    leads, merits = np.full(2 * span, -1e9), np.empty(len(starts))
    kept = linked = 0

    # The starts stand in a cell of their own, before all others.
    for cell in range(-1, cells):
        layer = cell // places
        for slot in range(filled[cell] if cell >= 0 else len(starts)):
            parent = slots[cell, slot] if cell >= 0 else room + slot
            if layer >= 2 * NEAR and plans[parent].merit < leads[layer] - lag:
                continue
            first = world.first_road[cell % places]
            trips = world.first_road[cell % places + 1] - first
            for option in range(1 if cell < 0 else trips + 1 if layer & 1 else _REST + 1):
                phase = _ARRIVED
                if cell < 0:
                    plans[room] = starts[slot]
                    if ways[slot] >= 0:
                        steps.ride_out(world, plan, ways[slot])
                else:
                    plans[room] = plans[parent]
                    if not layer & 1:
                        if not _stay(world, plan, option):
                            continue
                        phase = _READY if option < _TOAST else _ARRIVED
                    elif option == trips:
                        plan.time = world.ends[plan.day]
                    elif not steps.travel(world, plan, roads[first + option]):
                        continue
                day = plan.day
                if option or layer & 1:  # else nothing has changed
                    steps.settle(world, plan)
                if cell < 0:
                    merits[slot] = plan.merit
                ahead = plan.time - world.start
                if plan.day == world.days or ahead >= span:
                    value[parent] = max(value[parent], plan.merit)
                    continue
                target = max(layer + 1, 2 * ahead + (phase if plan.day == day else _ARRIVED))
                if target >= 2 * span or linked == len(links):
                    value[parent] = max(value[parent], plan.merit)
                    continue

                kind, most = plan.trail, width
                if target < 2 * NEAR:
                    kind += plan.have[r.ALL_BEERS] + 32 * plan.have[r.ALCOHOL] + 4096 * plan.dice
                    most = NEAR_WIDTH
                elif plan.merit < leads[target] - lag:
                    continue
                leads[target] = max(leads[target], plan.merit)
                target = target * places + plan.place
                link = links[linked]
                link.parent, link.cell, link.kind, link.merit = parent, target, kind, plan.merit
                linked += 1

                rival, same = -1, False
                for other in range(filled[target]):
                    index = slots[target, other]
                    if kinds[index] == kind:
                        rival, same = index, True
                        break
                    if rival < 0 or plans[index].merit < plans[rival].merit:
                        rival = index
                if not same and filled[target] < most:
                    rival = slots[target, filled[target]] = kept
                    filled[target] += 1
                    kept += 1
                elif plans[rival].merit >= plan.merit:
                    continue
                plans[rival], kinds[rival] = plans[room], kind

    for number in range(linked - 1, -1, -1):
        link, worth = links[number], -1e9
        for slot in range(filled[link.cell]):
            index = slots[link.cell, slot]
            behind = plans[index].merit - link.merit
            if kinds[index] == link.kind:
                worth = value[index] - behind
                break
            worth = max(worth, value[index] - behind - UNLIKE)
        value[link.parent] = max(value[link.parent], worth)

    # A start whose every plan was given up is worth about what it lagged by less than the best.
    found, top = np.empty(len(starts)), 0
    for slot in range(len(starts)):
        if value[room + slot] > value[room + top]:
            top = slot
    for slot in range(len(starts)):
        floor = value[room + top] - lag - max(0.0, merits[top] - merits[slot])
        found[slot] = max(value[room + slot], floor)
    return found
