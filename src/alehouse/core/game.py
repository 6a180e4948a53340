"""The contract that every game keeps: a game, its states, their moves, and a seat's view."""

import enum
import importlib.resources
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Final, Self
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.errors import IllegalMove, InputError
from alehouse.core.events import Event, Voice
from alehouse.core.happenings import Happening
from alehouse.core.rules import HouseRules, Preset
from alehouse.core.text import quoted
from alehouse.language import ENGLISH, N_, _, current, listing, speaks

MAX_NOTATION = 200


class Chance(enum.Enum):
    """The player who rolls the dice and deals the cards."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return "CHANCE"


CHANCE: Final = Chance.CHANCE
Actor = int | Chance | None


class Move(Struct, frozen=True):
    """A step by a player or by chance. `str(move)` is its notation."""

    @abstractmethod
    def __str__(self) -> str: ...


Odds = tuple[tuple[Move, float], ...]


def tidied(notation: str) -> str:
    """As `Game.parse` takes it."""
    return " ".join(notation.lower().split())


def _given(number: object) -> str:
    """What was passed for an integer, as an error shows it."""
    if isinstance(number, int) or current() != ENGLISH:  # Python's types are a programmer's affair
        return quoted(number)
    return f"the {type(number).__name__} {quoted(number)}"


class State(Struct, frozen=True):
    """All that is true of a game at one moment. A game writes the underscored methods."""

    game: "Game"
    actor: Actor
    """A seat, CHANCE, or None when the game is over."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the win; empty until the end."""

    @abstractmethod
    def _moves(self) -> tuple[Move, ...]:
        """The acting player's legal moves."""

    @abstractmethod
    def _chances(self) -> Odds:
        """Chance's possible moves, with their probabilities."""

    @abstractmethod
    def _apply(self, move: Move, events: list[Any]) -> "State":
        """The state after a legal move. It adds an `Event` or a `Happening` for each effect."""

    def _allows(self, move: Move) -> bool:
        """Whether a move is listed. Worth overriding only where listing is slow."""
        if self.actor is CHANCE:
            return move in [outcome for outcome, _odds in self._chances()]
        return move in self._moves()

    def _why_not(self, move: Move) -> str:
        """Why a move is refused, in the game's words and from what the actor can see."""
        legal = self.moves() or [outcome for outcome, _odds in self.chances()]
        if len(legal) > 6:
            return _("'{move}' can't be played now", move=move)
        return _(
            "'{move}' can't be played now: play {legal}", move=move, legal=listing(legal, "or")
        )

    def _standings(self) -> Sequence[tuple[float, ...]]:
        """For each seat at the end: its score, and then whatever breaks a tie."""
        return [(seat in self.winners,) for seat in range(self.game.players)]

    def winners_without(self, resigned: Collection[int]) -> tuple[int, ...]:
        """The winners if some seats don't count: the best placed of the others."""
        if not (winners := self.winners):
            return ()
        stayed = [seat for seat in range(self.game.players) if seat not in resigned]
        if kept := tuple(seat for seat in winners if seat in stayed):
            return kept
        standings = self._standings()
        best = max((standings[seat] for seat in stayed), default=None)
        return tuple(seat for seat in stayed if standings[seat] == best)

    def places(self, resigned: Collection[int] = ()) -> tuple[int, ...]:
        """Each seat's place at the end, from 1 and shared in a tie. Those who resigned are last."""
        winners, standings = self.winners_without(resigned), self._standings()
        merits = [
            () if seat in resigned else (True,) if seat in winners else (False, *standings[seat])
            for seat in range(self.game.players)
        ]
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    def moves(self) -> tuple[Move, ...]:
        """A player's legal moves in a stable order; empty if no player acts."""
        return self._moves() if isinstance(self.actor, int) else ()

    def chances(self) -> Odds:
        """(move, probability) pairs; empty unless chance acts."""
        return self._chances() if self.actor is CHANCE else ()

    def read(self, move: Move | str) -> Move:
        """The legal move that a move or its notation means here, or IllegalMove saying why not."""
        if self.actor is None:
            raise IllegalMove(_("the game is over"))
        if not isinstance(move, Move):
            if not isinstance(move, str) or len(move) > MAX_NOTATION or not move.strip():
                raise IllegalMove(_("{given} is not a move", given=quoted(move)))
            move = self.game.parse(tidied(move))
        if not self._allows(move):
            raise IllegalMove(self._why_not(move))
        return move

    def play(self, move: Move | str) -> "State":
        """The state after a move. This one stays as it is."""
        return self._apply(self.read(move), [])

    def step(self, move: Move | str) -> "Step":
        """Like `play`, but with all that the move did."""
        move, log = self.read(move), list[Event | Happening]()
        after = self._apply(move, log)
        events = [each if isinstance(each, Event) else each.event() for each in log]
        return Step(self, move, after, tuple(events))

    def view(self, seat: int | None) -> "View":
        """What a seat knows; `None` is a spectator."""
        if seat is not None and seat not in range(self.game.players):
            raise InputError(f"seats are 0 to {self.game.players - 1}, not {_given(seat)}")
        return self._view(seat)

    def _view(self, seat: int | None) -> "View":
        """A game with secrets overrides this; one without overrides `_table`."""
        return OpenView(self.game, self.actor, seat, self)

    def _table(self) -> dict[str, Any]:
        """All that is on the table, as plain dicts and lists."""
        raise NotImplementedError("a state must have _table() or its own _view()")

    def __deepcopy__(self, memo: object) -> "State":
        return self  # it can't change, and a copy would build its game's tables again


class Step(Struct, frozen=True):
    """A move that was made. It holds secrets, so show a seat only `told` and views."""

    before: State
    move: Move
    after: State
    events: tuple[Event, ...]

    def told(self, seat: int | None, voice: Voice | None = None) -> tuple[Event, ...]:
        """The events as a seat saw them, each with its `text`."""
        game = self.after.game
        voice = game.spoken_in(voice or Voice(you=seat))
        seen = (event.seen_by(seat) for event in self.events)
        return tuple(replace(event, text=game.word(event, voice)) for event in seen)


class View(Struct, frozen=True):
    """All that one seat has seen or could work out, and nothing more."""

    game: "Game"
    actor: Actor
    seat: int | None

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]: ...

    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """The seat's legal moves; empty unless it acts."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The view as plain dicts and lists."""

    @abstractmethod
    def sample(self, rng: Random) -> State:
        """A full state that agrees with all that the seat knows, for search."""

    @property
    def acting(self) -> bool:
        return self.seat is not None and self.seat == self.actor


class OpenView(View, frozen=True):
    """The view of a game in which everything lies on the table."""

    state: State

    @property
    def winners(self) -> tuple[int, ...]:
        return self.state.winners

    def moves(self) -> tuple[Move, ...]:
        return self.state.moves() if self.acting else ()

    def to_json(self) -> dict[str, Any]:
        return self.state._table()

    def sample(self, rng: Random) -> State:
        return self.state


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Where a game's optional parts are, each as `module:Class` within the game's package.

    Each is imported when it is first needed. `alehouse.core.parts` says what a part is.
    """

    bots: str | None = None
    coach: str | None = None
    themes: str | None = None
    board: str | None = None
    terminal: str | None = None
    position: str | None = None
    kit: str | None = None
    measures: str | None = None
    encoding: str | None = None
    solver: str | None = None
    strategy: str | None = None
    owner: str | None = None
    companion: str | None = None
    lessons: str | None = None


class _Identity:
    """Shared by all games that are equal."""


_identities = WeakValueDictionary[tuple[type, int, HouseRules, int], _Identity]()
_identifying = threading.Lock()


class Game(ABC):
    """A game for a number of players under a set of house rules."""

    name: ClassVar[str]
    """As in its entry point, commands and records."""
    title: ClassVar[str]
    blurb: ClassVar[str]
    """One sentence that makes someone want to play."""
    credit: ClassVar[str] = ""
    caveat: ClassVar[str] = ""
    """What must be said wherever the game is offered."""
    player_counts: ClassVar[range] = range(2, 3)
    Rules: ClassVar[type[HouseRules]] = HouseRules
    revision: int = 1
    """Raised, on the class, by a fix to the rules that changes how a record replays.

    A game that was begun under an older one has that as its `revision`, and keeps to those rules.
    """
    parts: ClassVar[Parts] = Parts()
    secrets: ClassVar[bool] = False
    """Whether a seat can know something that another can't."""
    turn_breaks: ClassVar[frozenset[str]] = frozenset()
    """Kinds of event after which a slow game's clock starts afresh, even for the same seat."""
    table_rules: ClassVar[Mapping[str, object]] = {}
    """Preselected when a person starts a game; the library keeps the defaults."""
    board_rules: ClassVar[frozenset[str]] = frozenset()
    """The rules that make up the board. Whoever names one of them has none preselected."""
    piped_rules: ClassVar[Mapping[str, object] | None] = None
    """In place of `table_rules` where moves are piped in, so that a script meets no new rule."""
    first_game_rules: ClassVar[Mapping[str, object]] = {}
    """Added to those for someone who just wants to try the game."""
    presets: ClassVar[Mapping[str, Preset]] = {}
    """By the name that `--preset` takes."""

    def __init__(self, players: int, rules: HouseRules) -> None:
        counts = self.player_counts
        if not isinstance(players, int) or players not in counts:
            message = (
                N_("{title} is for {least} to {most} players, not {given}")
                if len(counts) > 1
                else N_("{title} is for {least} players, not {given}")
            )
            given = _given(players)
            raise InputError(
                _(message, title=self.title, least=counts[0], most=counts[-1], given=given)
            )
        self.players = players
        self.rules = rules

    @classmethod
    def at_revision(cls, revision: int, players: int, rules: HouseRules) -> Self:
        """The game as a stored one was begun."""
        if revision > cls.revision:
            raise InputError(
                _("revision {number} of the rules needs a newer Alehouse", number=revision)
            )
        game = cls.__new__(cls)
        game.revision = revision  # first, since `__init__` may build tables from it
        cls.__init__(game, players, rules)
        return game

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def parse(self, notation: str) -> Move:
        """The move for some notation (in lower case, with single spaces), or IllegalMove."""

    def word(self, event: Event, voice: Voice) -> str:
        """An event as a sentence in the voice's language, or nothing if it isn't worth one."""
        who = "" if event.seat is None else voice.who(event.seat)
        return " ".join([who, event.kind, *map(str, event.facts.values())]).strip() + "."

    def prompt(self, view: View) -> str:
        """The decision that the acting seat faces, as a short sentence."""
        return _("Choose a move.")

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        """What a legal move would do, as a label to choose it by."""
        return str(move)

    def spoken_in(self, voice: Voice) -> Voice:
        """The voice itself, or an English one if the game has no words in its language."""
        translated = speaks(type(self).__module__, voice.language)
        return voice if translated else replace(voice, language=ENGLISH)

    def how_to_play(self) -> str:
        """The rules in Markdown, as they stand in this game."""
        return self.guide()

    def minutes(self) -> int | None:
        """About how long people take to play it."""
        return None

    @classmethod
    def peoples_board(cls) -> dict[str, object]:
        return {name: value for name, value in cls.table_rules.items() if name in cls.board_rules}

    @classmethod
    def preselect(
        cls, offered: Mapping[str, object], named: Mapping[str, object]
    ) -> dict[str, object]:
        """The rules that someone named, over those that are offered."""
        dropped = cls.board_rules if cls.board_rules & set(named) else ()
        return {**{name: offered[name] for name in offered if name not in dropped}, **named}

    @classmethod
    def guide(cls) -> str:
        """`guide.md`, or its translation into the language in force: `guide.nl.md`."""
        return cls.text(f"guide.{current()}.md") or cls.text("guide.md")

    @classmethod
    def text(cls, file: str) -> str:
        """A file such as `guide.md`, from the game's folder or its `text`; empty if absent."""
        if not (package := sys.modules[cls.__module__].__package__):
            return ""
        folder = importlib.resources.files(package)
        paths = (path for path in (folder / file, folder / "text" / file) if path.is_file())
        return next((path.read_text(encoding="utf-8") for path in paths), "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity is other._identity

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.players, self.rules, self.revision))

    @cached_property
    def _identity(self) -> "_Identity":
        # Games are keys of many caches, and their rules may hold a whole map: compare those once.
        key = type(self), self.players, self.rules, self.revision
        with _identifying:
            return _identities.setdefault(key, _Identity())

    def __reduce__(self) -> tuple[object, ...]:
        # Tables that a game builds from its rules are left out, and built again.
        return type(self).at_revision, (self.revision, self.players, self.rules)

    def __repr__(self) -> str:
        return f"<{self.name} for {self.players}>"
