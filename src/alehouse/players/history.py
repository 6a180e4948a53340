"""A player's results as they read them, in the language in force."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from alehouse.core.catalogue import title_of
from alehouse.core.names import shown
from alehouse.core.sheets import write_sheet
from alehouse.language import _, listing, pgettext
from alehouse.tables.model import Caller
from alehouse.tables.model.results import Placing, Result


@dataclass(frozen=True)
class Played:
    """One game, from the player's seat."""

    result: Result
    caller: Caller

    @cached_property
    def seat(self) -> int:
        held = (n for n, seat in enumerate(self.result.seats) if self.caller.owns(seat.holder))
        return [*self.result.own_seats(self.caller), *held][0]

    @property
    def placing(self) -> Placing:
        return self.result.seats[self.seat]

    @property
    def won(self) -> bool:
        return self.placing.place == 1

    @property
    def title(self) -> str:
        return title_of(self.result.game)

    @property
    def names(self) -> tuple[str, ...]:
        return shown(tuple(seat.name for seat in self.result.seats))

    @property
    def others(self) -> str:
        return listing(name for number, name in enumerate(self.names) if number != self.seat)

    @property
    def outcome(self) -> str:
        place, places = self.placing.place, [seat.place for seat in self.result.seats]
        if place is None:
            return _("No result")
        if place == 1:
            return _("Shared win") if places.count(1) > 1 else pgettext("a game", "Won")
        if len(places) == 2:
            return pgettext("a game", "Lost")
        return _("Place {place} of {players}", place=place, players=len(places))

    @property
    def notes(self) -> list[str]:
        """What was unusual about it."""
        mine = self.placing
        rivals = [seat for number, seat in enumerate(self.result.seats) if number != self.seat]
        found = {
            _("you resigned"): mine.resigned,
            _("a bot played for you"): mine.taken_over and not mine.resigned,
            _("an opponent resigned"): any(seat.resigned for seat in rivals),
            _("a bot played for an opponent"): any(s.taken_over and not s.resigned for s in rivals),
            _("hints on"): self.result.hints,
            _("real box"): self.result.by_hand,
        }
        return [note for note, holds in found.items() if holds]

    @property
    def day(self) -> str:
        return day_of(self.result.at)


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def results_sheet(history: Sequence[Played]) -> str:
    header = [_("Date"), pgettext("which", "Game"), _("Name"), pgettext("result", "Place")]
    header += [_("Players"), _("Opponents"), _("Notes"), _("Table")]
    rows = (
        (
            played.day,
            played.result.game,
            played.names[played.seat],
            played.placing.place,
            len(played.names),
            played.others,
            ", ".join(played.notes),
            None if played.result.by_hand else played.result.id,
        )
        for played in history
    )
    return write_sheet(header, rows)
