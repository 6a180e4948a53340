"""Dice Master, round its rulebook's example: the hitchhike of 3 TU that earns a black die."""

from alehouse.drawing.lessons import Lesson, Task, picking
from alehouse.games.race.lessons.staging import towards
from alehouse.language import N_

_BOARD = ("#race-dice > svg",)
_TAKE = N_("A die costs nothing to take, and is always worth points. Tap Take die.")

_TASKS = (
    Task(
        "board",
        N_(
            "In Dice Master, trips earn dice from this board: "
            "red by bike, yellow by train and black by hitchhiking."
        ),
        point=_BOARD,
        opens="tab:dice",
    ),
    Task(
        "asleep",
        N_("Anne has ended her day and is asleep, so every turn in this lesson is yours."),
        point=("#race-track",),
    ),
    Task(
        "earn",
        N_(
            "A trip from brewery to brewery earns a die whose number is its TU. "
            "Cycle to St-Feuillien: 2 TU, for a red 2."
        ),
        "bike 12",
        N_("A red 2 needs a bike trip of 2 TU. Tap Travel, St-Feuillien, and then Bike."),
        point=towards(12),
    ),
    Task(
        "take",
        N_("Take it. Each die that you still hold at the end scores 3."),
        "take red:2",
        _TAKE,
        shows="banner",
    ),
    Task(
        "left",
        N_("You can only earn a die that lies on the board. Next, go for this yellow 2."),
        point=_BOARD,
        opens="tab:dice",
    ),
    Task(
        "match",
        N_("Can you earn the yellow 2 on the way to Abbaye d'Aulne?"),
        "train 14; on time",
        N_("Yellow is the train's colour. Tap Travel, Abbaye d'Aulne, and then Train."),
        point=towards(14),
        quiz=True,
    ),
    Task(
        "shorten",
        N_(
            "Take it. "
            "Dice can be spent to save time: a red one takes 1 TU off a bike trip, and a yellow "
            "one off a train trip."
        ),
        "take yellow:2",
        _TAKE,
    ),
    Task(
        "far",
        N_(
            "Two dice save 2 TU, but two with the same number, like yours, make any trip free. "
            "Cycle to Chimay, 5 TU away."
        ),
        "bike 15",
        N_("The longest trip gains the most from being free. Tap Travel, Chimay, and then Bike."),
        point=towards(15),
    ),
    Task(
        "spend",
        N_("Spend both dice. They are rolled back on to the board, for anyone to earn."),
        "spend red:2 yellow:2; roll red:5; roll yellow:3",
        N_("Only the two together make the trip free. Choose both dice."),
    ),
    Task(
        "black",
        N_(
            "Only one road earns a black die: the hitchhike of 3 TU between Chimay and Orval. "
            "Try it."
        ),
        "hitch 28; lift",
        N_("Black is the colour of hitchhiking. Tap Travel, Orval, and then Hitch."),
        point=towards(28),
    ),
    Task(
        "collect",
        N_("A car stopped: take the black 3. Now you are after a die of each colour."),
        "take black:3",
        _TAKE,
    ),
    Task(
        "yellow",
        N_("Take the train to La Rulles, and the yellow 1 that it earns."),
        "train 27; on time; take yellow:1",
        N_("A yellow 1 needs a train trip of 1 TU. Go to La Rulles by train, and take the die."),
        point=towards(27),
    ),
    Task(
        "red",
        N_("Cycle back to Orval, and take the red 2."),
        "bike 28; take red:2",
        N_("A red 2 needs a bike trip of 2 TU. Go to Orval by bike, and take the die."),
        point=towards(28),
    ),
    Task(
        "set",
        N_(
            "A die of each colour exchanges for 15 points, where keeping them scores 9. "
            "Tap Dice, and exchange."
        ),
        "exchange black:3 red:2 yellow:1; roll red:1; roll yellow:2",
        N_("Nothing pays as well as the whole set. Tap Dice, and choose the 15 points."),
        point=picking("do:dice"),
    ),
    Task(
        "end",
        N_(
            "Dice also buy beers of their colours: "
            "1 for one die, 2 for two, and 4 for two with the same number."
        ),
    ),
)

LESSON = Lesson(
    id="dice-master",
    title=N_("Dice Master"),
    about=N_("The second expansion: earn dice on the road, for time, beer or points."),
    rules={"market": False, "even_start": False},
    # Anne turns in at once, so that every turn is the learner's. No open card can be met.
    opening="""
        roll yellow:1; roll yellow:2; roll yellow:3; roll yellow:4;
        roll red:2; roll red:2; roll red:3; roll red:4; roll red:6;
        deal 30; deal 31; deal 32; deal 36;
        deal 4; deal 8; deal 12; deal 5; deal 1; deal 3; deal 6; deal 13;
        train 1; on time; end; hitch 7; lift
    """,
    tasks=_TASKS,
    hidden=("times", "pack", "goals", "home", "notes", "banner"),
)
