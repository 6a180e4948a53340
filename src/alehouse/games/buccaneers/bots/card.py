"""A way to play that fits on a coaster, boiled down from the solution for any house rules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec import Struct

from alehouse.core.game import Move
from alehouse.core.match import Match
from alehouse.core.parts.strategy import Card, Strategy
from alehouse.games.buccaneers.bots import solutions
from alehouse.games.buccaneers.bots.best import BestBot
from alehouse.games.buccaneers.bots.medium import WITHIN_REACH, threat
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.rules.dice import ALL_DICE, DIE, SHIELD, Colour, Colours, only
from alehouse.games.buccaneers.rules.moves import AGAIN, STOP, Lock
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.games.buccaneers.rules.turn import SHIELDS_TO_REPAIR, SKULLS_TO_BUST
from alehouse.language import N_, _, listing, pgettext

SHIPPED = solutions.SHIPPED.with_suffix(".card")
ROWS = (
    N_("2 or 3 ramparts"),
    N_("1 rampart or none"),
    N_("A rival needs {number} points or fewer"),
)
"""The last row goes before the others."""
COLUMNS = (N_("No skull"), N_("1 skull"), N_("2 skulls"))
DECISIONS = 4000
LONGEST_GAME = 500
NEVER = len(ALL_DICE) + 1


class StrategyCard(Struct, frozen=True):
    stop_at: tuple[tuple[int | None, ...], ...]
    """By ROWS and COLUMNS: the jugs at stake with which to stop, or None to roll on regardless."""
    reroll: Colours
    """The colours whose shields to leave unlocked when rolling on."""

    @property
    def table(self) -> list[list[str]]:
        """The table in words, with its headings."""
        cells = [[_cell(jugs) for jugs in row] for row in self.stop_at]
        names = (_(name, number=WITHIN_REACH) for name in ROWS)
        rows = ([name, *row] for name, row in zip(names, cells, strict=True))
        return [["", *map(_, COLUMNS)], *rows]

    @property
    def lines(self) -> list[str]:
        """The rest of the rule, a sentence at a time."""
        colours = listing(map(_of_shields, self.reroll))
        shields = _("When you roll on, leave {colours} shields unlocked.", colours=colours)
        return [
            _(
                "Stop when that wins. "
                "Otherwise count your jugs and go by the table, last row first."
            ),
            *([shields] if self.reroll else []),
            _("If the table says roll, leave a third shield unlocked rather than stop."),
            _("Lock every jug, and always raid the leader."),
        ]

    def move(self, state: BuccaneersState) -> Move:
        """What the card says to do."""
        if state.phase == "raid":
            return max(state.raids(), key=lambda raid: state.islands[raid.seat].score)
        stop, again = _ways(state, self.reroll)
        row, column = _place(state)
        enough = self.stop_at[row][column]
        return stop if again is None or (enough is not None and state.at_stake >= enough) else again


class BuccaneersStrategy(Strategy):
    game: Buccaneers

    def card(self) -> Card | None:
        if not (shipped := solutions.read(SHIPPED, self.game, StrategyCard)):
            return None
        about = _("Boiled down from perfect play for two, and nearly as strong.")
        return Card(about, shipped.lines, shipped.table)


def card(game: Buccaneers, decisions: int = DECISIONS) -> StrategyCard:
    """The default rules' card comes with the package, and any other is worked out.

    It is for any score, so a head start doesn't change it.
    """
    level = game.rules.model_copy(update={"head_start": None})
    for_two = game.at_revision(game.revision, 2, level)
    return solutions.read(SHIPPED, game, StrategyCard) or work_out(for_two, decisions)


@lru_cache(maxsize=8)
def work_out(game: Buccaneers, decisions: int = DECISIONS) -> StrategyCard:
    """The card that gives up least at the decisions met in perfect play of a game for two.

    It takes some seconds, after a solve if the rules are new, and is the same every time.
    """
    from alehouse.games.buccaneers.bots.engine import TIE, engine  # loads numpy

    rated = [(state, dict(engine(game).ranked(state))) for state in met(game, decisions)]
    reroll = tuple(colour for colour in Colour if _gain_of_leaving(colour, rated) > TIE)
    # What stopping gains over rolling on, in each cell and with so many jugs.
    gains = defaultdict[tuple[int, int], dict[int, float]](lambda: dict.fromkeys(range(NEVER), 0.0))
    for state, chances in rated:
        stop, again = _ways(state, reroll)
        if again is not None:
            gains[_place(state)][state.at_stake] += chances[stop] - chances[again]
    rows = (
        tuple(_threshold(gains[row, skulls]) for skulls in range(SKULLS_TO_BUST))
        for row in range(len(ROWS))
    )
    return StrategyCard(tuple(rows), reroll)


def met(game: Buccaneers, decisions: int) -> Iterator[BuccaneersState]:
    """So many choices of how to lock, from seeded games among `best` bots."""
    rng = Random(0)
    while True:
        for step in Match(game).steps([BestBot(game, rng)] * game.players, rng, LONGEST_GAME):
            if isinstance(step.move, Lock) and isinstance(step.before, BuccaneersState):
                yield step.before
                if not (decisions := decisions - 1):
                    return


def _place(state: BuccaneersState) -> tuple[int, int]:
    """The row and column."""
    return 2 if threat(state) is not None else int(state.island.exposed), state.turn.skulls


def _ways(state: BuccaneersState, reroll: Colours) -> tuple[Lock, Lock | None]:
    """How the card would stop, and how it would roll on if it is for the table to say."""
    turn, shields = state.turn, only(state.turn.showing, SHIELD)
    spare = max(turn.lock().shields - (SHIELDS_TO_REPAIR - 1), 0)
    scoring = Lock(False, shields[:spare]) if not state.game.rules.shields_score else STOP
    if state.stopping(scoring).won:
        return scoring, None
    liked = sorted(shields, key=lambda die: die.colour not in reroll)
    leaving = max(spare, sum(die.colour in reroll for die in shields))
    again = Lock(True, tuple(sorted(liked[:leaving])))
    return scoring, again if again in turn.choices() else None


def _gain_of_leaving(
    colour: Colour, rated: list[tuple[BuccaneersState, dict[Move, float]]]
) -> float:
    """Over locking such a shield, wherever both are allowed and rolling on is right."""
    leaving = Lock(True, (DIE[colour, SHIELD],))
    return sum(
        chances[leaving] - chances[AGAIN]
        for _state, chances in rated
        if leaving in chances
        and AGAIN in chances
        and max(chances[leaving], chances[AGAIN]) > chances[STOP]
    )


def _threshold(gains: dict[int, float]) -> int | None:
    """The number of jugs from which stopping gains most; of those that tie, the highest."""
    totals = {least: sum(gains[jugs] for jugs in range(least, NEVER)) for least in range(NEVER + 1)}
    best = max(reversed(totals), key=totals.__getitem__)
    return None if best == NEVER else best


def _cell(jugs: int | None) -> str:
    if jugs is None:
        return pgettext("strategy", "roll")
    if not jugs:
        return pgettext("strategy", "stop")
    return pgettext("strategy", "stop at {jugs}", jugs=jugs)


def _of_shields(colour: Colour) -> str:
    return (
        pgettext("shields", "green"),
        pgettext("shields", "blue"),
        pgettext("shields", "red"),
        pgettext("shields", "black"),
    )[colour]
