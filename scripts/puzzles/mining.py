"""Plays seeded games and sifts their decisions, with the cheapest tests first."""

from collections import Counter
from collections.abc import Collection, Iterable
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
PLAIN = 0.05
OPEN = 0.12, 0.97
"""The solver's chance to win lies between these, so that the move matters."""
FEW = 8
"""Among no more moves than this, many different puzzles have the same answer."""
MOST_A_GAME = 4
APART = 12
"""Moves between two puzzles of one game, so that they aren't one idea twice."""


class Misses(NamedTuple):
    moves: list[Move]
    """Those that weaker levels play here, the likeliest to tempt first."""
    difficulty: int


def misses(state: State, answers: set[str], margin: float) -> Misses:
    """It is hard if `medium` mostly misses it.

    It is easy if much hangs on it, and `easy` can find it or it is one move that `medium` knows.
    """
    view = checking.view_of(state)
    wrong: dict[str, Counter[Move]] = {}
    for level, tries in TRIES.items():
        chosen = (alehouse.bot(level, view.game, seed).choose(view) for seed in range(tries))
        wrong[level] = Counter(move for move in chosen if str(move) not in answers)
    share = {level: wrong[level].total() / tries for level, tries in TRIES.items()}
    if share["easy"] < 0.5:
        return Misses([], 0)
    goes_on = Themes.of(view.game).goes_on
    one_move = not any(goes_on(state.play(move).view(view.seat)) for move in answers)
    findable = share["easy"] < 1 or (one_move and not share["medium"])
    difficulty = 3 if share["medium"] > 0.5 else 1 if findable and margin >= PLAIN else 2
    ranked = [*wrong["medium"].most_common(), *wrong["easy"].most_common()]
    return Misses(list(dict.fromkeys(move for move, _count in ranked)), difficulty)


class Mine:
    """Holds up to `room` puzzles for each theme and difficulty, so that none crowds out another."""

    def __init__(self, room: int, found: Iterable[Puzzle] = (), only: Collection[str] = ()) -> None:
        self.room, self.only = room, only
        self.puzzles: list[Puzzle] = []
        self.tally: Counter[str] = Counter()
        """What became of the decisions."""
        self.cells: Counter[tuple[str, int]] = Counter()
        self._seen: set[str] = set()
        for puzzle in found:
            # The themes may have changed since, which is far cheaper to see than to mine again.
            state = puzzle.state()
            moves = map(state.read, (puzzle.answers[0], puzzle.tempting))
            theme = Themes.of(state.game).theme_of(checking.view_of(state), *moves)
            puzzle = replace(puzzle, theme=theme.id)
            if not checking.on_the_table(puzzle, state):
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
        if self.only and not self._could_be_wanted(view):
            return "no room"
        if _key(state) in self._seen:
            return "seen before"
        judge = judge_of(game)
        if not OPEN[0] < judge.standing(state)[view.seat] < OPEN[1]:
            return "all but decided"
        advice = judge.advise(view, quick=True)
        best, top = advice[0]
        answers = {str(move) for move, chance in advice if top - chance <= ALIKE}
        if 2 * len(answers) > len(advice):
            return "most moves will do"
        if (margin := checking.margin(dict(advice), answers)) < ROUGHLY_CLEAR:
            return "not clear"
        wrong, difficulty = misses(state, answers, margin)
        if not wrong:
            return "not missed"
        if not (wrong := [move for move in wrong if themes.evident(view, (best,), move)]):
            return "not evident"
        named = {move: themes.theme_of(view, best, move).id for move in wrong}
        if not (wrong := [move for move in wrong if self._wants(named[move], difficulty)]):
            return "no room"
        tempting = min(wrong, key=lambda move: self.cells[named[move], difficulty])
        rules = dict(game.table_rules)
        record = alehouse.Record(
            game=game.name, revision=game.revision, players=game.players, rules=rules, moves=moves
        )
        if not (puzzle := make(record, tempting)):
            return "by_the_coach"
        puzzle = replace(puzzle, difficulty=difficulty)
        if not self._wants(puzzle.theme, difficulty):
            return "no room"
        if len(advice) > FEW and any(_alike(puzzle, other) for other in self.puzzles):
            return "seen before"
        for check in (checking.on_the_table, checking.by_the_coach, checking.by_deeper_search):
            if check(puzzle, state):
                return check.__name__
        return puzzle

    def _wants(self, theme: str, difficulty: int) -> bool:
        return (not self.only or theme in self.only) and self.cells[theme, difficulty] < self.room

    def _could_be_wanted(self, view: View) -> bool:
        """Whether any move would make a puzzle against `easy`'s, which is quicker than advice."""
        themes = Themes.of(view.game)
        tried = {alehouse.bot("easy", view.game, seed).choose(view) for seed in range(3)}
        return any(
            themes.theme_of(view, move, other).id in self.only
            and themes.evident(view, (move,), other)
            for other in tried
            for move in view.moves()
            if move != other
        )

    def _keep(self, puzzle: Puzzle, state: State) -> None:
        self.puzzles.append(puzzle)
        self.cells[puzzle.theme, puzzle.difficulty] += 1
        self._seen.add(_key(state))


def _alike(one: Puzzle, other: Puzzle) -> bool:
    same_trap = len(one.lines[0]) > 1 or one.tempting == other.tempting
    return same_trap and set(one.lines) == set(other.lines)


def _key(state: State) -> str:
    return repr(checking.view_of(state).to_json())
