"""A puzzle, which holds all that is needed to judge an answer and explain it."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from alehouse.core.events import Voice
from alehouse.core.game import Move, State
from alehouse.core.parts.themes import Themes
from alehouse.core.record import Record
from alehouse.language import N_, speaking

DIFFICULTIES = {1: N_("Easy puzzle"), 2: N_("Medium puzzle"), 3: N_("Hard puzzle")}

Line = tuple[str, ...]
"""The moves of one idea, in notation. All are the solver's, with no chance between them."""


class Puzzle(Struct, frozen=True):
    """It is plain data, so `msgspec.json` can store it."""

    game: str
    players: int
    rules: dict[str, Any]
    moves: tuple[str, ...]
    """Those that lead up to the decision."""
    lines: tuple[Line, ...]
    """Every solution, the best first."""
    tempting: str
    """The worse move that someone played here."""
    theme: str
    chance: float
    """To win, after the best line."""
    cost: float
    """How much of that the tempting move gives up."""
    difficulty: int = 2
    revision: int = 1

    @property
    def id(self) -> str:
        """It depends only on the position, so it outlasts a new mining."""
        position = json.dumps([self.game, self.players, self.rules, self.moves], sort_keys=True)
        return hashlib.sha256(position.encode()).hexdigest()[:8]

    @property
    def record(self) -> Record:
        return Record(
            game=self.game,
            revision=self.revision,
            players=self.players,
            rules=self.rules,
            moves=self.moves,
        )

    @property
    def answers(self) -> tuple[str, ...]:
        """The right first moves."""
        return self.next_moves(())

    def next_moves(self, made: Sequence[Move | str]) -> tuple[str, ...]:
        """The right moves after those made, the best first. None after a solution or a miss."""
        start, n = tuple(map(str, made)), len(made)
        return tuple(dict.fromkeys(x[n] for x in self.lines if x[:n] == start and len(x) > n))

    def solved_by(self, made: Sequence[Move | str]) -> bool:
        return tuple(map(str, made)) in self.lines

    def state(self) -> State:
        """Its actor is the solver. It holds the other seats' secrets too."""
        return self.record.replay().state

    def reason(self, voice: Voice, made: Sequence[Move | str] = ()) -> str:
        """Why the solution that was made is right, or else the best one."""
        state = self.state()
        assert isinstance(state.actor, int)
        game, view = state.game, state.view(state.actor)
        line = tuple(map(str, made)) if self.solved_by(made) else self.lines[0]
        moves, voice = tuple(map(game.parse, line)), game.spoken_in(voice)
        with speaking(voice.language):
            return Themes.of(game).explain(view, moves, game.parse(self.tempting), voice)

    def to_json(self) -> dict[str, Any]:
        record = self.record.model_dump(
            mode="json", include={"format", "game", "revision", "players", "rules", "moves"}
        )
        return {
            "id": self.id,
            "record": record,
            "answers": list(self.answers),
            "theme": self.theme,
            "lines": [list(line) for line in self.lines],
            "difficulty": self.difficulty,
        }
