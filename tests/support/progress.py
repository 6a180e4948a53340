"""Finished games of a player's, put straight into a database."""

from msgspec.structs import replace

from alehouse.learn.progress.backlog import Backlog
from alehouse.learn.progress.summarise import Summarised
from alehouse.learn.progress.summary import Mistake, Showing, Summary
from alehouse.tables.model import mode_of, seating

DICE = ["die 2"] * 4 + ["die 6", "die 1", "die 6", "die 6", "die 2"]
THROWN_AWAY = (*(move for die in DICE for move in ("roll", die)), "hold")
"""Pig to 14. Seat 0 could win by holding after 10 moves, at its fifth decision, and rolls."""


def finished(store, record, caller, rival="easy", *, seat=0, at=None, hints=False):
    """The id of a table at which a caller, as Anna, has played a whole game against bots."""
    match = record.replay()
    players = ["human" if number == seat else rival for number in range(record.players)]
    company = seating.gather(match.game, players, caller, {seat: "Anna"}, hints=hints)
    write = mode_of(record.game, company).open(match.game, company, match.moves)
    store.commit([replace(write, at=at or write.at)])
    return write.after.id


def showing(accuracy=80.0, decisions=20, **costs):
    """With one mistake of each theme that is given a cost."""
    mistakes = (Mistake(0, cost, "roll", "hold", theme) for theme, cost in costs.items())
    return Showing(accuracy, tuple(mistakes), decisions)


def as_reviewed(store, table_id, shown, seat=0):
    """Stands in for the coach, where a test is about what is done with its findings."""
    backlog = Backlog(store)
    backlog.ask_for([table_id])
    backlog.finish(backlog.claim(), Summarised(Summary({seat: shown}), None))
