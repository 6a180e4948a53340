"""Summaries in the database. Every method blocks, so call them through `Threads`."""

import msgspec
import sqlalchemy as sa

from alehouse.core.errors import NotFound
from alehouse.core.record import Record
from alehouse.language import _
from alehouse.learn.progress.summary import EDITION, Blunder, Reviewed, Summary
from alehouse.tables.model import Caller
from alehouse.tables.storage import results as stored_results
from alehouse.tables.storage.schema import result_holders, results, summaries
from alehouse.tables.storage.store import Store

_read = msgspec.json.Decoder(Summary).decode


class Summaries:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, caller: Caller) -> list[Reviewed]:
        """Their games, the latest first. One that a friend played at their device isn't theirs."""
        held = result_holders.c.holder.in_(caller.holders)
        query = (
            sa.select(results.c.result, summaries.c.summary, summaries.c.edition)
            .select_from(results.outerjoin(summaries))
            .where(results.c.id.in_(sa.select(result_holders.c.result_id).where(held)))
            .order_by(results.c.at.desc())
        )
        with self._store.transaction() as connection:
            rows = connection.execute(query).all()
        found = []
        for text, summary, edition in rows:
            result = stored_results.read(text)
            for seat in result.own_seats(caller)[:1]:
                showing = _read(summary).seats.get(seat) if summary else None
                found.append(Reviewed(result, seat, showing, (edition or 0) >= EDITION))
        return found

    def blunders(self, caller: Caller, game: str) -> list[Blunder]:
        """The latest game's first."""
        return [
            Blunder(each.result, each.seat, mistake)
            for each in self.of(caller)
            if each.result.game == game and each.showing
            for mistake in each.showing.mistakes
            if mistake.is_blunder
        ]

    def lead_up(self, blunder: Blunder) -> Record:
        """The game up to that decision, with no names. It holds secrets: show only a view."""
        query = sa.select(summaries.c.record).where(summaries.c.result_id == blunder.result.id)
        with self._store.transaction() as connection:
            text = connection.scalar(query)
        record = Record.model_validate_json(text) if text else None
        if record is None or len(record.moves) < blunder.mistake.at:  # it was made again meanwhile
            raise NotFound("no_puzzle", _("the coach no longer counts that move as a blunder"))
        return record.model_copy(update={"moves": record.moves[: blunder.mistake.at]})
