"""What the lab is asked to do: the rules to compare, who plays, and how often."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from alehouse import bots
from alehouse.core.errors import InputError, unknown
from alehouse.core.game import Game
from alehouse.core.rules import is_list, rule_name, spell
from alehouse.core.text import plain, quoted
from alehouse.lab.entrants import Entrant, Level, level
from alehouse.lab.measures import BETTER

MOVE_LIMIT = 10_000
MOST_VARIANTS = 64
GAMES_A_TRIAL = 4
"""One trial of skill is played for so many games."""


@dataclass(frozen=True)
class Variant:
    name: str
    game: Game


@dataclass(frozen=True)
class Job:
    """All that decides the result. Game number n has the same random streams in every variant."""

    variants: tuple[Variant, ...]
    entrants: tuple[Entrant, ...]
    games: int
    """For each variant."""
    seed: int
    baseline: int = 0
    """The variant with which the others are compared."""
    move_limit: int = MOVE_LIMIT
    skill: bool = True

    @property
    def game(self) -> Game:
        return self.variants[self.baseline].game

    @property
    def levels(self) -> list[str]:
        """Those of ours that play, weakest first."""
        seated = {entrant.level for entrant in self.entrants if isinstance(entrant, Level)}
        return [name for name in bots.levels(self.game) if name in seated]

    @property
    def trial(self) -> tuple[Level, ...]:
        """The seats for trials of skill: the strongest level, against the named one below it."""
        if not self.skill or self.levels in ([], ["random"]):
            return ()
        strongest, order = self.levels[-1], bots.levels(self.game)
        below = [name for name in order[: order.index(strongest)] if name in bots.LEVELS][-1]
        return Level(BETTER, strongest), *[level(below, self.game)] * (self.game.players - 1)

    def unready(self) -> list[tuple[str, Game]]:
        """The arguments for `bots.prepare`, for each compile or solve that is due."""
        wanted = product(self.levels, (variant.game for variant in self.variants))
        return [(name, game) for name, game in wanted if not bots.ready(name, game)]


def read_variants(varied: Sequence[str], base: Game) -> tuple[tuple[Variant, ...], int]:
    """Every combination of the values in `NAME=A,B` options, and which of them is the baseline:
    that with the rules as they were, or else the first."""
    axes: dict[str, list[dict[str, str]]] = {}
    for option in varied:
        name, values = _read_axis(option, base)
        if name in axes:
            raise InputError(f"{name} is varied twice: give all its values in one --vary")
        # A single value can only be meant for comparing with the rule as it stands.
        axes[name] = [{}] * (len(values) == 1) + [{name: value} for value in values]
    if (count := prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise InputError(f"that makes {count:,} variants, and the limit is {MOST_VARIANTS}")
    names: dict[Game, str] = {}
    for changes in product(*axes.values()):
        given = {name: value for change in changes for name, value in change.items()}
        try:
            game = _with(base, given)
        except InputError as error:
            raise InputError(f"with {_named(given.items())}: {error}") from None
        shown = game.rules.model_dump(mode="json", include=set(axes))
        shown |= {name: given[name] for name in game.Rules.path_rules & set(given)}
        names.setdefault(game, _named((name, shown[name]) for name in axes) or "these rules")
    variants = tuple(Variant(name, game) for game, name in names.items())
    return variants, list(names).index(base) if base in names else 0


def _with(game: Game, rules: Mapping[str, str]) -> Game:
    return type(game)(game.players, game.Rules.read({**dict(game.rules), **rules}))


def _named(rules: Iterable[tuple[str, object]]) -> str:
    return plain(" ".join(f"{name}={spell(value)}" for name, value in rules))


def _read_axis(option: str, base: Game) -> tuple[str, list[str]]:
    key, _, text = option.partition("=")
    name, values = rule_name(key), _pieces(text, ",")
    if not values:
        raise InputError(f"write --vary as NAME=VALUE,VALUE, not {quoted(option)}")
    if name not in base.Rules.model_fields:
        raise unknown("house rule", key, base.Rules.model_fields)
    if not is_list(base.Rules.model_fields[name].annotation):
        return name, values
    if re.search(r"[/;\[(]", text):
        return name, _pieces(text, r"[/;\[\]()]")
    if base.Rules.model_fields[name].default is None:  # the whole list is what is tried
        return name, [text]
    try:
        _with(base, {name: values[0]})
    except InputError:  # one number is no value of this rule, so together they are one
        return name, [text]
    return name, values


def _pieces(text: str, separator: str) -> list[str]:
    return [piece for cut in re.split(separator, text) if (piece := cut.strip(", "))]
