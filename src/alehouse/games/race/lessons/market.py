"""Beers Market, by its rulebook's examples: a ride for two browns, and one for six yellows."""

from alehouse.drawing.lessons import Lesson, Task
from alehouse.games.race.lessons.staging import CARDS, towards
from alehouse.language import N_

_PRICES = ("#race-market > svg",)

_TASKS = (
    Task(
        "taxi",
        N_(
            "Beers Market swaps bribes for a taxi. "
            "It is as quick as hitchhiking and never fails, but you pay in beer."
        ),
        point=(".race-own", ".race-racer.seat-0"),
    ),
    Task(
        "prices",
        N_(
            "Each colour has a price: the beers that 1 TU by taxi costs. "
            "Brown is on 2, and yellow on 3."
        ),
        point=_PRICES,
        opens="tab:market",
    ),
    Task(
        "hail",
        N_(
            "You have 3 brown beers and 6 yellow. "
            "Take a taxi to Hof ten Dormaal, which is 1 TU away."
        ),
        "taxi 29",
        N_("This ride is for trying the taxi. Tap Travel, Hof ten Dormaal, and then Taxi."),
        point=towards(29),
    ),
    Task(
        "pay",
        N_("A fare is paid in a single colour. Which is cheaper?"),
        "pay 2 brown",
        N_("Yellow is on 3 and brown on 2, so brown saves you a beer. Pay with brown."),
        quiz=True,
    ),
    Task(
        "lower",
        N_(
            "The colour that you pay with goes up, so brown rises to 3. "
            "You must lower another: choose red."
        ),
        "lower red",
        N_("That's allowed, but lower red this time, to see what comes of it."),
    ),
    Task(
        "rival",
        N_(
            "Red fell from 2 to 1. "
            "But prices are the same for everyone, and Anne has red beer: watch."
        ),
        "taxi 33; lower black; taste",
        point=_PRICES,
        opens="tab:market",
    ),
    Task(
        "dear",
        N_(
            "Anne rode for just 1 beer. "
            "Now take a taxi to Westmalle: 2 TU with yellow on 3 costs 6 beers."
        ),
        "taxi 31",
        N_("It's dear, but see what it does to the market. Tap Travel, Westmalle, and then Taxi."),
        point=towards(31),
    ),
    Task(
        "lower-own",
        N_(
            "Yellow goes up again, and you have only 1 brown beer left. "
            "Which price is the best to lower?"
        ),
        "lower brown",
        N_(
            "You have no beer of that colour, so it wouldn't help you now. "
            "Lower the one that you hold: brown."
        ),
        quiz=True,
    ),
    Task(
        "saturated",
        N_("Yellow is on 4, which is saturated. Nobody can pay with it until someone lowers it."),
        point=_PRICES,
        opens="tab:market",
    ),
    Task(
        "end",
        N_(
            "Every 2 beers that you keep still score 1 at the end, so a fare costs points. "
            "Ride when it's cheap!"
        ),
    ),
)

LESSON = Lesson(
    id="market",
    title=N_("Beers Market"),
    about=N_("The first expansion: pay for a taxi in beer, and move the prices."),
    rules={"dice_master": False, "even_start": False},
    opening=f"""
        market black yellow; {CARDS};
        bike 1; hitch 5; lift; hitch 29; lift;
        buy; hitch 6; lift; hitch 31; lift;
        buy; hitch 0; lift; buy; taste;
        train 5; on time; pass; taste; rest; rest; buy
    """,
    tasks=_TASKS,
    hidden=("times", "goals", "home", "notes"),
    sequel_rules={"dice_master": False},
)
