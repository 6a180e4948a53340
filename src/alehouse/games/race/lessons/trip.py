"""The base game: a short day in and around Brussels, from the first trip to the final count."""

from alehouse.drawing.lessons import Lesson, Task, picking
from alehouse.games.race.lessons.staging import CARDS, towards
from alehouse.language import N_

_PLAIN = {"market": False, "dice_master": False}
_CLOCK = ("#race-track",)

_TASKS = (
    Task(
        "goal",
        N_(
            "Tour breweries for points, and get back to the Grand-Place in time. "
            "Today has 13 TU, or half hours."
        ),
        point=_CLOCK,
    ),
    Task(
        "trip",
        N_("Tap Cantillon on the map, and go by bike. It takes 1 TU, and a bike never fails."),
        "bike 1",
        N_("Begin with the sure way to a brewery nearby: tap Cantillon, and then the bike."),
        point=('.race-place[data-pick="place:1"]',),
    ),
    Task(
        "visit",
        N_(
            "Each brewery that you visit scores 2. "
            "The first there also takes its bottle, for 1 more."
        ),
        point=picking("tab:score"),
    ),
    Task(
        "clock",
        N_(
            "Turns go by the clock: whoever has used the least time plays. "
            "That's Anne now, so watch."
        ),
        "train 6; on time; buy",
        point=_CLOCK,
    ),
    Task(
        "taste",
        N_(
            "Anne has passed you on the clock, so it's your turn. "
            "Taste: 4 points, once at each brewery."
        ),
        "taste",
        N_("Don't miss the points that are waiting here. Tap Taste."),
        shows="pack",
    ),
    Task(
        "buy",
        N_(
            "You play on until you pass her. "
            "Buy 3 beers, also once at each brewery: every 2 in your backpack score 1."
        ),
        "buy; taste; bike 1",
        N_("You will need beer in a moment, and your backpack is empty. Tap Buy."),
    ),
    Task(
        "toast",
        N_("Anne has joined you. Toast with one of your beers: 6 points for you, and 2 for her."),
        "toast 2 yellow",
        N_("A toast needs a rival in the same place, so don't let her get away. Tap Toast."),
    ),
    Task(
        "alcohol",
        N_(
            "At 5 alcohol you can't cycle, and at 8 your day ends. "
            "A rest takes off 2, as does the cheese that some breweries sell."
        ),
        point=(".race-own", ".race-racer.seat-0"),
    ),
    Task(
        "roads",
        N_(
            "The numbers on the map are TU: red by bike, yellow by train and black by hitchhiking."
            " "
            "Travel always lists them."
        ),
        shows="times",
    ),
    Task(
        "hitch",
        N_(
            "Hitchhike to Tilquin. "
            "It's quick, but works only 1 time in 2, unless you bribe the driver with beer."
        ),
        "hitch 7; no lift; taste; train 2; on time; pass",
        N_("Try your luck with your thumb this once. Tap Travel, Tilquin, and then Hitch."),
        {
            "bribe *": N_(
                "A bribe is sure, but would cost your last 2 beers. "
                "Tap Travel, Tilquin, and then Hitch."
            )
        },
        point=towards(7),
    ),
    Task(
        "train",
        N_(
            "No car stopped, and that cost 1 TU. "
            "Take the train (public transport) to Tilquin: 1 time in 6 it is 2 TU late."
        ),
        "train 7; on time",
        N_(
            "The train is surer than your thumb and quicker than the bike. "
            "Tap Travel, Tilquin, and then Train."
        ),
        point=towards(7),
    ),
    Task(
        "drink",
        N_(
            "Drink a beer on the train, for 2 points. "
            "Your score rises by only 1, as your last 2 beers were worth 1 together."
        ),
        "drink yellow; bike 35",
        N_("A drink on board takes no time, and you are sober enough. Tap Drink."),
    ),
    Task(
        "objectives",
        N_(
            "Goals lists the objectives: the first to meet one scores 3. "
            "Saddle Up asks for 3 bike trips, and you have made 1."
        ),
        point=('[data-pick="tab:goal-8"]',),
        opens="tab:goals",
        shows="goals",
    ),
    Task(
        "late",
        N_(
            "Your race must end at home, on the Grand-Place. "
            "Tapping End race anywhere else costs 15 points, as does being late."
        ),
        shows="home",
    ),
    Task(
        "turn-back",
        N_(
            "You have 6 TU left, so turn back. "
            "Cycle to Cantillon: every 3 TU by bike also takes off 1 alcohol."
        ),
        "bike 1",
        N_(
            "Saddle Up needs bike trips, and Cantillon is on the way home. "
            "Tap Travel, Cantillon, and then Bike."
        ),
        point=towards(1),
    ),
    Task(
        "home",
        N_("Can you get home, and meet Saddle Up on the way?"),
        "bike 0; deal 3",
        N_(
            "Home is the Grand-Place, and you need one more bike trip. "
            "Tap Travel, Grand-Place, and then Bike."
        ),
        point=towards(0),
        quiz=True,
    ),
    Task(
        "finish",
        N_(
            "Home, with 2 TU to spare. "
            "Tap Finish: the race ends once everyone has finished, or run out of time."
        ),
        "end; taste; rest",
        N_("You could squeeze in a little more, but this will do to win. Tap Finish."),
        point=picking("sure:end"),
    ),
    Task(
        "count",
        N_(
            "Here is the final count. "
            "Anne scored more on the road, but she didn't get home, and that costs 15."
        ),
        opens="tab:score",
    ),
    Task(
        "more",
        N_(
            "A cheese that you keep scores 2, and visiting all 4 colours 4. "
            "Each final objective that you meet scores 8."
        ),
        opens="tab:score",
    ),
    Task(
        "stars",
        N_(
            "A brewery with a star scores 3 more. "
            "The first there also takes a coaster, a souvenir that is worth 2."
        ),
        opens="tab:score",
    ),
    Task(
        "days",
        N_(
            "In a longer race, tap End day to sleep where you are, keeping all that you have. "
            "Only the last day must end at home."
        ),
    ),
    Task(
        "nights",
        N_(
            "Each night, your bottles and coasters score again. "
            "Sleep takes off 4 alcohol, and any more makes you start late."
        ),
    ),
    Task(
        "end", N_("The most points win, so this race is yours. A first real one is a day of 24 TU.")
    ),
)

LESSON = Lesson(
    id="trip",
    title=N_("The trip and the clock"),
    about=N_("Travel, taste and get home in time: all that you need for a race."),
    rules={**_PLAIN, "days": [13], "even_start": False},
    opening=CARDS,
    tasks=_TASKS,
    hidden=("times", "pack", "goals", "next-goals", "home"),
    sequel_rules=_PLAIN,
)
