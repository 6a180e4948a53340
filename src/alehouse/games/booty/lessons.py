"""The lesson: a whole game in three turns, on the usual board but with fewer coins."""

from alehouse.drawing.lessons import Course, Lesson, Task
from alehouse.language import N_


def _card(name: str) -> tuple[str, ...]:
    return (f'[data-pick^="card:{name}-"]',)


_TASKS = (
    Task(
        "goal",
        N_(
            "Your chest holds your booty, and Anne has hers. "
            "Make her pay coins until she can't, and you win."
        ),
        point=("#booty-far-chest",),
    ),
    Task(
        "owners",
        N_(
            "Columns a, b and c are yours, and d, e and f are Anne's. "
            "When a coin is taken from a column, its owner pays for a new one."
        ),
        point=("#booty-flags",),
    ),
    Task(
        "slide",
        N_(
            "A card slides any coin up or down by its number. "
            "Tap your 3, and slide b2 up to b5, where a star marks a promising move."
        ),
        "play 3 b5",
        N_(
            "That's a fair slide, but another sets up a plunder. "
            "Tap your 3, and then the square b5."
        ),
        point=_card("3"),
    ),
    Task(
        "line-up",
        N_("You play 2 cards a turn. Use your 2 to put 3 coins side by side in row 5."),
        "play 2 c5",
        N_("There is still a gap between b5 and d5. Tap your 2, and slide c3 up to c5."),
        point=_card("2"),
    ),
    Task(
        "plunder",
        N_("Plunder! After your second card, 3 or more coins side by side go into your booty."),
        point=("#booty-near-chest",),
    ),
    Task(
        "bury",
        N_(
            "Then each emptied column's owner buries a coin on its flag. "
            "You paid for b and c, and Anne for d."
        ),
        point=("#booty-flags",),
    ),
    Task(
        "pirate",
        N_(
            "Last, you may move the pirate. "
            "A coin under him can't move: tap b2, so that Anne can't slide it to b3."
        ),
        "pirate b2; card sword; card 4",
        N_(
            "Anne could slide b2 to b3 and plunder a, b and c, which are all yours to pay for. "
            "Tap b2."
        ),
    ),
    Task(
        "rival",
        N_("You draw back up to 5 cards. Anne slides the very same coins: watch her."),
        "play 2 d3; play 3 e3; pirate f7; card 1; card 2",
    ),
    Task(
        "columns",
        N_(
            "She plundered c, d and e, and c cost you a coin. "
            "To hurt her, plunder her own columns: d, e and f."
        ),
        point=("#booty-near-chest",),
    ),
    Task(
        "sword",
        N_(
            "A sword arm is any number from 1 to 6. "
            "Use it to slide d5 up to d6, beside her next coin."
        ),
        "play sword d6",
        N_("Try the sword arm first, as no other card of yours reaches d6. Tap it, and then d6."),
        point=_card("sword"),
    ),
    Task(
        "blocked",
        N_("A coin stops early at the edge, or just before the pirate. Can you find the plunder?"),
        "play 4 f6 | play 5 f6 | play 6 f6",
        N_("That lines nothing up. Slide f5 up with any card: the pirate stops it on f6."),
        point=_card("4"),
        quiz=True,
    ),
    Task(
        "sunk",
        N_(
            "Anne had to bury 3 coins and had only 2: she is sunk, and you win. "
            "Having none left is no loss until you owe one."
        ),
        point=("#booty-far-chest",),
    ),
    Task(
        "end",
        N_(
            "A real game starts with a booty of 7. "
            "If nobody is sunk in 60 turns, the larger booty wins."
        ),
        shows="turns",
    ),
)

_DEAL = "card 2; card 3; card 4; card 5; card 6; card 2; card 3; card 4; card 5; card 6"


class BootyCourse(Course):
    lessons = (
        Lesson(
            id="basics",
            title=N_("Slide, plunder and bury"),
            about=N_("Line up coins and sink your rival, in a whole game of three turns."),
            rules={"coins": 5},
            opening=f"{_DEAL}; card 5; card 1",
            tasks=_TASKS,
            hidden=("start", "count", "turns"),
        ),
    )
