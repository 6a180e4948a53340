"""All of a table's steps, which a replay asks for again and again."""

from alehouse.core.game import Step
from alehouse.tables import Table, Tables

KEPT = 8

_replayed: dict[tuple[str, int], list[Step]] = {}


async def steps_of(tables: Tables, table: Table) -> list[Step]:
    """They hold secrets: show them only through an `Onlooker`."""
    if table.length == len(table.recent):
        return [played.step for played in table.recent]
    key = (table.id, table.ply)
    steps = _replayed[key] = _replayed.pop(key, []) or await tables.steps(table)
    while len(_replayed) > KEPT:
        del _replayed[next(iter(_replayed))]
    return steps
