"""An ordinary game's table, from which every other kind differs."""

import time
from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots import ladder
from alehouse.bots.opponents import Opponents
from alehouse.core.errors import Conflict, Forbidden
from alehouse.core.game import CHANCE, Game, Move, State, Step, View
from alehouse.core.match import Match, draw
from alehouse.language import _
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.company import Company, Status
from alehouse.tables.model.modes.speech import Speech
from alehouse.tables.model.play import current, playing, seated
from alehouse.tables.model.table import Change, Listing, Setup, Table, Write

EVENING, DAY = 12 * 3_600, 24 * 3_600

_SECURE = SystemRandom()


class Terms(Struct, frozen=True):
    """What a host sets for all tables."""

    chance: Callable[[State], Move] = lambda state: draw(state, _SECURE)
    patience: float = 60.0
    """Seconds that a seat may keep the table waiting before it can be handed to a bot."""
    most_plies: int = 20_000
    """Several times the longest game that people play, and still quick to replay."""
    served: bool = True
    """False in a pocket, which has no other devices, and nothing to compile or solve with."""

    def has_engine(self, game: Game) -> bool:
        """Whether there are hints, reviews and the levels above `medium`."""
        return self.served or Opponents.of(game).portable()

    def ladder(self, game: Game) -> tuple[str, ...]:
        whole = ladder(game)
        return whole if self.has_engine(game) else whole[: whole.index("medium") + 1]

    def lacks(self, game: Game, player: str | None) -> bool:
        """Whether it is a level that is beyond this ladder."""
        return player in ladder(game) and player not in self.ladder(game)


class Mode:
    """An ordinary game: each seat has its player, and they take turns."""

    name = "game"
    """Of its template in `screen/templates/modes`, which has the words that go with it."""
    replays_opening = True
    """Whether someone who has just come is shown the steps so far, such as the deal."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def open(self, game: Game, company: Company, moves: Sequence[Move] = ()) -> Write:
        """A new table, at which `moves` have been made."""
        setup = Setup.of(game)
        table = Table(setup, company, setup.load(game.players).start())
        match = Match(table.game)  # the game that tables share, in place of a record's own
        change = self.settle(table, company, [match.play(move) for move in moves])
        return Write.of(table, replace(change, company=change.company or company))

    def settle(
        self, table: Table, company: Company, steps: Sequence[Step] = (), seat: int | None = None
    ) -> Change:
        """`steps` and all the chance that follows. Play starts as soon as no seat is open."""
        steps, most = list(steps), self.terms.most_plies
        if company.status == "waiting" and not any(seat.open for seat in company.seats):
            company = replace(company, status="playing")
            company = company.noting_players(table.length + len(steps))
        state = steps[-1].after if steps else table.state_for(company)
        if company.status == "playing":
            while state.actor is CHANCE and table.ply + len(steps) < most:
                steps.append(state.step(self.terms.chance(state)))
                state = steps[-1].after
            if state.actor is None:
                winners = state.winners_without(company.resigned)
                company = replace(company, status="over", winners=winners)
            elif table.ply + len(steps) >= most:
                company = replace(company, status="over", ended="abandoned")
        return Change(tuple(steps), seat, company=None if company is table.company else company)

    def turn(self, seat: int | None) -> int | None:
        """Whose turn people would say that it is, when the rules have `seat` act."""
        return seat

    def may_move(self, table: Table, caller: Caller) -> bool:
        return table.awaits(caller)

    def move(self, table: Table, caller: Caller, ply: int, move: str) -> Change | None:
        seated(table, caller)
        current(table, ply)
        playing(table)
        if table.actor not in table.company.seats_of(caller):
            raise Forbidden("not_your_turn", _("it is not your turn"))
        if not table.awaits_a_person:
            raise Forbidden("bot_plays", _("a bot is playing your seat"))
        return self.settle(table, table.company, [table.state.step(move)], table.actor)

    def bot_move(self, table: Table, ply: int, move: Move, stand_in: bool) -> Change | None:
        """Nothing, if the table has moved on or the seat's owner is back."""
        if table.ply != ply or table.actor is None or not table.bot:
            return None
        company = table.company
        if stand_in != table.seats[table.actor].stand_in:
            company = company.with_seat(table.actor, stand_in=stand_in).noting_players(table.length)
        change = self.settle(table, company, [table.state.step(move)])
        company, following = change.company or company, change.steps[-1].after.actor
        if company.status == "playing" and isinstance(following, int) and following != table.actor:
            company = company.pausing_for(following)
        return replace(change, company=None if company is table.company else company)

    def undoable(self, table: Table, caller: Caller) -> int:
        """How many steps the caller can take back: a real choice and the forced moves after it."""
        seat = table.recent[-1].step.before.actor if table.recent else None
        mine = table.company.seats_of(caller)
        if table.status != "playing" or not isinstance(seat, int) or seat not in mine:
            return 0
        for count, played in enumerate(reversed(table.recent), 1):
            if not played.by_hand or played.step.before.actor != seat or table.seats[seat].bot:
                break
            if len(played.step.before.moves()) > 1:
                return count
        return 0

    def take_back(self, table: Table, caller: Caller, ply: int) -> Change:
        seated(table, caller)
        current(table, ply)
        playing(table)
        if not (count := self.undoable(table, caller)) or table.ply + 1 >= self.terms.most_plies:
            raise Conflict(
                "too_late",
                _("a move can be taken back only until chance or someone else has moved"),
            )
        company = table.company.noting_players(table.length - count)
        return Change(undone=count, company=None if company == table.company else company)

    def view_to_advise(self, table: Table, caller: Caller) -> View:
        """What the coach may look at for a caller who asks for a hint."""
        seated(table, caller)
        playing(table)
        if not table.company.hints:
            raise Forbidden("no_hints", _("hints are off at this table"))
        if not table.awaits(caller):
            raise Forbidden("not_your_turn", _("it is not your turn"))
        return table.state.view(table.actor)

    def helps_to_count(self, table: Table) -> bool:
        """Whether a board may show what could be worked out by counting cards."""
        return table.company.hints

    def deadline(self, table: Table) -> float:
        """From when the awaited seat can be handed to a bot. A slow game times whole turns."""
        if days := table.company.turn_days:
            return table.turn_since + days * DAY
        return table.waiting_since + self.terms.patience

    def slow_deadline(self, table: Table) -> float | None:
        """The one that everyone is shown, while a slow game waits for a person."""
        return self.deadline(table) if table.company.turn_days and table.awaits_a_person else None

    def patience_left(self, table: Table) -> float:
        return max(0.0, self.deadline(table) - time.time())

    def overdue(self, table: Table) -> bool:
        """Whether a person has kept the table waiting for long enough to be replaced."""
        awaited = self.turn(table.actor) is not None and table.awaits_a_person
        return awaited and not self.patience_left(table)

    def may_give_back(self, table: Table, seat: int) -> bool:
        """Whether a host may move a seat to another device. In a slow game, its time must be up."""
        if not table.company.turn_days or table.status != "playing" or table.seats[seat].lapsed:
            return True
        return seat == table.actor and self.overdue(table)

    def why_no_record(self, table: Table) -> Forbidden | None:
        if table.game.secrets and table.status != "over":
            return Forbidden(
                "secret", _("the record would show hidden cards: finish the game first")
            )
        return None

    def why_seats_are_fixed(self) -> Forbidden | None:
        """Why nobody may resign, pass a seat to a bot or a device, or ask for a rematch."""
        return None

    def speech(self, table: Table, caller: Caller) -> Speech | None:
        """What the table itself has to say beside the board, in the language in force."""
        return None

    def marked(self, table: Table, caller: Caller) -> Move | None:
        """A move for the board to point out."""
        return None

    def standstill(self, table: Table) -> str:
        """The headline, if nothing more will be played although the game isn't over."""
        return ""

    def choose(self, table: Table, caller: Caller, ply: int, choice: str) -> Change | None:
        """A tap on one of the speech's buttons."""
        raise Conflict("no_choice", _("that is not on offer now"))

    def listed_as(self, listing: Listing) -> Status | Literal["real table"]:
        return listing.company.status

    def finished(self, listing: Listing) -> bool:
        return listing.company.status == "over"


class ClubMode(Mode):
    """A game of a club's round. The club, and not a rematch, says what is played next."""

    name = "club"

    def settle(
        self, table: Table, company: Company, steps: Sequence[Step] = (), seat: int | None = None
    ) -> Change:
        """Whoever leaves a bot to finish has resigned, so that no bot wins anyone points."""
        change = super().settle(table, company, steps, seat)
        if not (ended := change.company) or ended.status != "over" or ended.ended:
            return change
        for number in (n for n, each in enumerate(change.company.seats) if each.away):
            ended = ended.with_seat(number, resigned=True)
        winners = change.steps[-1].after.winners_without(ended.resigned)
        return replace(change, company=replace(ended, winners=winners))
