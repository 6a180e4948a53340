"""The two records that the compiled search works on: a plan, and the world that it is made in.

Places go by their position in the map's list, and time runs on from one day to the next.
"""

from typing import Any

import numpy as np

from alehouse.games.race.map.parts import MAX_PLACES

Record = Any
"""One element of a NumPy array of `PLAN`, `WORLD` or `ROAD`."""

HORIZON = 100
"""The most TU that a plan looks ahead."""
MOST_CARDS, MOST_NEEDS, MOST_DAYS, MOST_DICE, LEVELS = 16, 24, 7, 18, 100

# What a plan counts, by its position in `have`. The needs that count breweries follow these.
BEERS, COLOURS_SEEN, TRIPS = 0, 4, 8
"""The first of four colours, of four colours, and of three transports."""
ALL_BEERS, ALL_TRIPS, CHEESES, ALCOHOL, TOASTS, COASTERS, FIRST_NEED = range(11, 18)

VISITED, TASTED, BOUGHT, BOTTLES = range(4)
MARK_BYTES = MAX_PLACES // 8 + 1

BIKE, TRAIN, HITCH, TAXI, BRIBE = range(5)

PLAN = np.dtype(
    [
        ("points", "f8"),  # scored, or sure to be
        ("merit", "f8"),  # the same, with a price for all that may yet score
        ("trail", "i8"),  # a hash of the places that it has added
        ("place", "i4"),
        ("day", "i4"),
        ("time", "i4"),
        ("cards", "i4"),  # a bit for each that is gone
        ("dice", "i4"),  # a bit for each that has left the board
        ("toasted", "i4"),  # a bit for each seat
        ("market", "i2", 4),
        ("have", "i2", FIRST_NEED + MOST_NEEDS),
        ("marks", "u1", 3 * MARK_BYTES),  # a bit a place for visited, tasted and bought
    ],
    align=True,
)

ROAD = np.dtype(
    [
        ("goal", "i4"),
        ("way", "i4"),
        ("listed", "i4"),
        ("dice", "i4"),  # a bit for each die on the board that it could earn
    ]
)

NUMBERS = (
    *("bicycle_sobers", "bicycle_sobers_every", "too_drunk_to_cycle", "bribe_beers", "backpack"),
    *("taste_time", "taste_points", "buy_time", "toast_time", "toast_alcohol"),
    *("cheese_time", "cheese_sobers", "rest_time", "rest_sobers"),
    *("max_alcohol", "night_sobers", "hangover_time"),
    *("colour_set_points", "cheese_points", "beers_per_point"),
)
"""The map's numbers that are copied as they are."""

WORLD = np.dtype(
    [
        *((name, "i4") for name in NUMBERS),
        *((name, "i4") for name in ("places", "home", "days", "purchase", "start", "cards")),
        ("ends", "i4", MOST_DAYS + 1),  # of each day; the last is repeated
        # By place
        ("first_road", "i4", MAX_PLACES + 1),
        ("colour", "i4", MAX_PLACES),
        ("strength", "i4", MAX_PLACES),
        ("cheeses", "i4", MAX_PLACES),
        ("special", "i4", MAX_PLACES),
        ("trail", "i8", MAX_PLACES),  # what it adds to a plan's hash
        ("visit", "f8", MAX_PLACES),
        ("nightly", "f8", MAX_PLACES),
        ("counts_for", "i8", (4, MAX_PLACES)),  # by mark, a bit for each need
        ("unclaimed", "f4", (MAX_PLACES, HORIZON + 1)),  # the bottle's chance, by TU from the start
        ("denial", "f4", MAX_PLACES),  # the part of it that would end up with a rival
        ("lateness", "f4", (MAX_PLACES, HORIZON + 1)),  # its likely cost, by TU left
        ("risk", "f4", (3, MAX_PLACES, HORIZON + 1)),  # what a way's luck adds to that
        # By way: the whole TU that luck adds on average, and the price of the rest
        ("delay", "i4", 5),
        ("toll", "f8", 5),
        # By card, and by need
        ("last_need", "i4", MOST_CARDS),
        ("card_points", "f8", MOST_CARDS),
        ("card_share", "f8", MOST_CARDS),  # 1 over all that it asks for
        ("card_end", "i4", MOST_CARDS),  # the day on which it is gone
        ("card_fade", "f8", MOST_CARDS),  # how fast rivals close in on it
        ("finals", "i4"),  # so many of the first cards score at the end
        ("need_slot", "i4", MOST_NEEDS),
        ("need_count", "i4", MOST_NEEDS),
        ("taken", "i4", MAX_PLACES),  # closed to the first move of an even start
        # By seat: where a rival can be toasted, and until when
        ("company", "i4", 4),
        ("company_until", "i4", 4),
        # Prices, in points
        *((name, "f8") for name in ("tu", "toast", "late", "promise")),
        ("die", "f8", MOST_DICE),
        ("beer", "f8", (5, 25)),  # by market level and count
        ("by_day", "f8", LEVELS),  # by alcohol
        ("by_night", "f8", LEVELS),
    ],
    align=True,
)
