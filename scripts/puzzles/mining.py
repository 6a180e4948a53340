"""Plays seeded games and sifts their decisions, with the cheapest tests first."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

import alehouse
from alehouse.coach import judge_of
from alehouse.core.game import Game, Move, State, View
from alehouse.core.parts.themes import Themes
from alehouse.learn.puzzles import Puzzle, make
from scripts.puzzles import checking

TRIES = {"easy": 12, "medium": 4}
ALIKE = 0.01
ROUGHLY_CLEAR = 0.8 * checking.CLEAR
OPEN = 0.12, 0.97
"""The solver's chance to win lies between these, so that the move matters."""
MOST_A_GAME = 4
APART = 12
"""Moves between two puzzles of one game, so that they aren't one idea twice."""


class Misses(NamedTuple):
    moves: list[Move]
    """Those that weaker levels play here, the likeliest to tempt first."""
    difficulty: int


def misses(view: View, answers: set[str]) -> Misses:
    """It is hard if `medium` mostly misses it, and easy if `easy` now and then finds it."""
    wrong: dict[str, Counter[Move]] = {}
    for level, tries in TRIES.items():
        chosen = (alehouse.bot(level, view.game, seed).choose(view) for seed in range(tries))
        wrong[level] = Counter(move for move in chosen if str(move) not in answers)
    share = {level: wrong[level].total() / tries for level, tries in TRIES.items()}
    if share["easy"] < 0.5:
        return Misses([], 0)
    difficulty = 3 if share["medium"] > 0.5 else 1 if share["easy"] < 0.9 else 2
    ranked = [*wrong["medium"].most_common(), *wrong["easy"].most_common()]
    return Misses(list(dict.fromkeys(move for move, _count in ranked)), difficulty)


class Mine:
    """Holds up to `room` puzzles for each theme and difficulty, so that none crowds out another."""

    def __init__(self, room: int, found: Iterable[Puzzle] = ()) -> None:
        self.room = room
        self.puzzles: list[Puzzle] = []
        self.tally: Counter[str] = Counter()
        """What became of the decisions."""
        self.cells: Counter[tuple[str, int]] = Counter()
        self._seen: set[str] = set()
        for puzzle in found:
            state = puzzle.state()
            if not checking.on_the_table(puzzle, state) and self._has_room(puzzle):
                self._keep(puzzle, state)

    def dig(self, game: Game, seed: int) -> None:
        rng, match = Random(seed), alehouse.Match(game)
        # These play sensibly enough for natural positions, and loosely enough to leave chances.
        ladder = alehouse.ladder(game)
        level = rng.choice(ladder[: ladder.index("medium") + 1][-3:])
        bots = [alehouse.bot(level, game, rng.getrandbits(32)) for _ in range(game.players)]
        steps, kept = list(match.steps(bots, rng)), list[int]()
        moves = tuple(map(str, match.moves))
        # In order of play, a game's share would go to its opening.
        for at in rng.sample(range(len(steps)), len(steps)):
            state = steps[at].before
            if len(kept) == MOST_A_GAME:
                break
            if len(state.moves()) < 2 or any(abs(at - other) < APART for other in kept):
                continue
            found = self._sift(state, moves[:at])
            self.tally[found if isinstance(found, str) else "kept"] += 1
            if isinstance(found, Puzzle):
                self._keep(found, state)
                kept.append(at)

    def _sift(self, state: State, moves: tuple[str, ...]) -> Puzzle | str:
        """A puzzle, or the test that the decision failed."""
        game, view = state.game, checking.view_of(state)
        themes = Themes.of(game)
        if themes.goes_on(view) or _key(state) in self._seen:
            return "no fresh decision"
        advice = judge_of(game).advise(view, quick=True)
        best, top = advice[0]
        answers = {str(move) for move, chance in advice if top - chance <= ALIKE}
        if not OPEN[0] < top < OPEN[1] or 2 * len(answers) > len(advice):
            return "doesn't matter"
        if checking.margin(dict(advice), answers) < ROUGHLY_CLEAR:
            return "not clear"
        wrong, difficulty = misses(view, answers)
        if not wrong:
            return "not missed"
        if not (wrong := [move for move in wrong if themes.evident(view, (best,), move)]):
            return "not evident"
        filled = {
            move: self.cells[themes.theme_of(view, best, move).id, difficulty] for move in wrong
        }
        tempting = min(wrong, key=filled.__getitem__)
        if filled[tempting] >= self.room:
            return "no room"
        rules = dict(game.table_rules)
        record = alehouse.Record(
            game=game.name, revision=game.revision, players=game.players, rules=rules, moves=moves
        )
        if not (puzzle := make(record, tempting)):
            return "by_the_coach"
        puzzle = replace(puzzle, difficulty=difficulty)
        for check in (checking.on_the_table, checking.by_the_coach, checking.by_deeper_search):
            if check(puzzle, state):
                return check.__name__
        return puzzle if self._has_room(puzzle) else "no room"

    def _has_room(self, puzzle: Puzzle) -> bool:
        return self.cells[puzzle.theme, puzzle.difficulty] < self.room

    def _keep(self, puzzle: Puzzle, state: State) -> None:
        self.puzzles.append(puzzle)
        self.cells[puzzle.theme, puzzle.difficulty] += 1
        self._seen.add(_key(state))


def _key(state: State) -> str:
    return repr(checking.view_of(state).to_json())
