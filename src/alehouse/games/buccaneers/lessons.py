"""The lesson: a whole game in four turns, in which every face of the dice has its say."""

from alehouse.drawing.lessons import Course, Lesson, Task, picking
from alehouse.language import N_

_ROLL = (".bb-act[data-reveal]",)
_OWN_ISLAND, _HER_ISLAND = ("#bb-island-0",), ("#bb-island-1",)

_TASKS = (
    Task(
        "goal",
        N_("The first to 10 points wins. Roll: you get 3 of the 9 dice, drawn blind."),
        "roll green:jug green:jug red:boot",
        point=_ROLL,
    ),
    Task(
        "jugs",
        N_(
            "Each die that shows a jug is a point, and is locked aside. "
            "Roll again: the boot goes along with new dice."
        ),
        "again; draw green blue; roll green:jug blue:jug red:skull",
        N_("With no skull yet there is little to fear. Keep both jugs locked, and roll again."),
    ),
    Task(
        "stop",
        N_("A skull stays, and 3 skulls in a turn spill all its jugs. Stop now, to bank your 4."),
        "stop",
        N_("Only locked jugs score. Keep them all locked, and stop."),
        {"again*": N_("Jugs are no points until you stop. Make sure of these: tap Stop.")},
    ),
    Task(
        "banked",
        N_("Your 4 points are on your island. Now watch Anne take her turn."),
        "draw green green blue; roll green:jug green:jug blue:jug; stop; draw green red black",
        point=_OWN_ISLAND,
    ),
    Task(
        "colours",
        N_(
            "Green dice have the most jugs, blue the most shields, red and black the most skulls. "
            "Roll."
        ),
        "roll green:jug red:skull black:skull",
        point=_ROLL,
    ),
    Task(
        "risk",
        N_(
            "That's 2 skulls already, and the button shows your risk. "
            "Roll again anyway, just to see."
        ),
        "again; draw green blue red; roll green:jug blue:shield red:skull",
        N_(
            "Caution is wise, but this once, see what a bust does: "
            "keep the jug locked and roll again."
        ),
    ),
    Task(
        "bust",
        N_("Bust! You lose this turn's jugs and one of your 3 ramparts, but keep your 4 points."),
        "draw red red black; roll red:skull red:skull black:skull; draw green blue red",
        point=_OWN_ISLAND,
        shows="shields",
    ),
    Task(
        "her-bust",
        N_("Anne went bust too, and has 2 ramparts left. Your roll."),
        "roll green:boot blue:boot red:boot",
        point=_ROLL,
    ),
    Task(
        "raid",
        N_("With 3 boots in one roll you may raid. Tap Anne's island to knock down a rampart."),
        "raid 1",
        N_("A raid costs you nothing, and weakens her. Tap Anne's island."),
    ),
    Task(
        "go-on",
        N_("Your turn goes on after a raid. Roll those boots again."),
        "again; roll green:jug blue:shield red:shield",
        N_("You have no jugs yet, so stopping would score nothing. Roll again."),
    ),
    Task(
        "shields",
        N_("Lock 3 shields in a turn, and a fallen rampart stands again. You have 2: roll again."),
        "again; draw green green blue; roll green:jug green:jug blue:shield",
        N_("Your rampart needs one more shield. Keep all your dice locked, and roll again."),
    ),
    Task(
        "rebuild",
        N_(
            "With 3 shields locked you can't roll on. "
            "Stop, to rebuild your rampart and bank 3 jugs."
        ),
        "stop",
        N_("Only locked dice count, and you want all of these. Keep them locked, and stop."),
    ),
    Task(
        "last-rampart",
        N_(
            "Anne has 3 points, but only 1 rampart. "
            "With 1 or none, a bust costs her whole score. Watch."
        ),
        "draw blue red black; roll blue:skull red:skull black:skull; draw blue blue blue",
        point=_HER_ISLAND,
    ),
    Task(
        "overrun",
        N_("Overrun! Anne starts again from 0, with 3 new ramparts. You need 3 more points: roll."),
        "roll blue:shield blue:shield blue:shield",
        point=_ROLL,
    ),
    Task(
        "leave",
        N_(
            "These shields would end your turn, with nothing to rebuild. "
            "Tap one to free it, and roll again."
        ),
        "again leave blue:shield; draw green green; roll green:jug green:jug blue:jug",
        N_("Stopping scores nothing here. Tap a shield to free it, and then you can roll again."),
        {
            "again*": N_(
                "You may free as many as you like, but this time free just one and roll again."
            )
        },
        point=picking("leave0:yes"),
    ),
    Task(
        "win",
        N_("You have 7 points, and 3 jugs at stake. What now?"),
        "stop",
        N_(
            "Those 3 jugs bring you to 10, but only once they are banked. "
            "Keep them locked, and stop."
        ),
        quiz=True,
    ),
    Task("end", N_("You banked 10 points first, and that wins at once. Now for a real game!")),
)


class BuccaneersCourse(Course):
    lessons = (
        Lesson(
            id="basics",
            title=N_("Jugs, skulls and ramparts"),
            about=N_("When to roll on and when to stop, in a whole game of four turns."),
            opening="draw green green red",
            tasks=_TASKS,
            hidden=("shields",),
        ),
    )
