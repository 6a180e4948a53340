"""The options that commands share, and the game that they describe."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from alehouse.core.game import Game
    from alehouse.core.parts import Part

LANGUAGE_VARIABLE = "ALEHOUSE_LANG"

GameName = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help="`alehouse rules` lists the games.")
]
Rule = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule. Repeat it for more."),
]
RulesFile = Annotated[
    Path | None,
    typer.Option(
        "--rules", metavar="FILE.toml", help="A file of house rules; --rule overrides it."
    ),
]
PresetName = Annotated[
    str | None,
    typer.Option(
        "--preset", metavar="NAME", help="A set of house rules that `alehouse rules GAME` lists."
    ),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Makes chance and the bots repeat.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="CODE",
        envvar=LANGUAGE_VARIABLE,
        help="The language to read it in, such as nl or fr. Moves and commands stay English.",
        show_default="en",
    ),
]


def speak(context: typer.Context, lang: str | None, as_json: bool = False) -> None:
    """Put `--lang` in force until `main` ends. The system's is not followed, for scripts' sake."""
    from alehouse.core.errors import unknown
    from alehouse.language import ENGLISH, known, languages, speaking

    if not (language := ENGLISH if lang is None else known(lang)):
        raise unknown("language", lang, languages())
    context.ensure_object(ExitStack).enter_context(speaking(ENGLISH if as_json else language))


def game_with(part: "type[Part]", name: str | None, request: str) -> str:
    """The name of a game that has a part, or an error that lists those that do.

    `request` is that error's cause if no game is named.
    """
    from alehouse.core.catalogue import find, game_names
    from alehouse.core.errors import InputError
    from alehouse.language import _, listing

    if name and part.declared(find(name)):
        return name
    able = listing((each for each in game_names() if part.declared(find(each))), "or")
    cause = part.missing_from(find(name)) if name else request
    raise InputError(_("{cause}: try {games}", cause=cause, games=able))


def load_game(
    name: str,
    players: int | None,
    rule: Sequence[str] | None,
    rules_file: Path | None,
    preset: str | None = None,
    preselected: Mapping[str, object] | None = None,
) -> "Game":
    """A game under `preselected` rules, then `--preset`, `--rules` and `--rule`: the last wins."""
    from alehouse.core.catalogue import find, load
    from alehouse.core.errors import Faults, InputError, located, unknown
    from alehouse.core.rules import parse_rules, rule_name, where_given

    kind, chosen = find(name), None
    if preset is not None and not (chosen := kind.presets.get(rule_name(preset))):
        raise unknown("preset", preset, kind.presets)
    presets = chosen.rules_for(players) if chosen else {}
    filed = kind.Rules.from_file(rules_file) if rules_file else {}
    typed = parse_rules(rule or ())

    def attempt(without: str | None = None) -> "Game | InputError":
        kept = {key: value for key, value in filed.items() if key != without}
        try:
            return load(
                name, players, kind.preselect(preselected or {}, {**presets, **kept, **typed})
            )
        except InputError as error:
            return error

    outcome = attempt()
    if not isinstance(outcome, InputError):
        return outcome
    if isinstance(outcome, Faults):  # each already has its own file and line
        raise outcome
    # A line of the file is to blame if the complaint changes when that line is left out.
    for key in filed:
        if rules_file and str(attempt(without=key)) != str(outcome):
            raise InputError(located(where_given(rules_file, key), outcome))
    raise outcome
