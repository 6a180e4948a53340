"""A game as it is introduced and taught."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from rich.console import Group, RenderableType, RenderResult, group
from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text

from alehouse.bots import ladder
from alehouse.core.game import Game
from alehouse.core.rules import spell
from alehouse.drawing.terminal import grid
from alehouse.language import listing


def summary(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "blurb": game.blurb,
        "credit": game.credit,
        "caveat": game.caveat,
        "players": list(game.player_counts),
        "minutes": game.minutes(),
        "ladder": list(ladder(game)),
    }


def house_rules(game: Game) -> list[dict[str, Any]]:
    """Each house rule, with its default and the value that it has in this game."""
    schema = game.Rules.model_json_schema()["properties"]
    defaults, values = game.Rules().model_dump(mode="json"), game.rules.model_dump(mode="json")
    return [
        {
            "name": name,
            "title": field.title or name.replace("_", " ").capitalize(),
            "description": " ".join((field.description or "").split()),
            "accepts": "a path" if name in game.Rules.path_rules else _accepts(schema[name]),
            "default": defaults[name],
            "value": values[name],
        }
        for name, field in game.Rules.model_fields.items()
    ]


def presets(game: Game) -> list[dict[str, Any]]:
    return [{"name": name, **asdict(preset)} for name, preset in game.presets.items()]


def _accepts(schema: dict[str, Any]) -> str:
    """The values that a rule's JSON schema allows, in words."""
    match schema:
        case {"anyOf": options}:
            return listing(filter(None, map(_accepts, options)), "or")
        case {"enum": values}:
            return listing(map(spell, values), "or")
        case {"const": value}:
            return spell(value)
        case {"minimum": low, "maximum": high}:
            return f"{low} to {high}"
        case {"minimum": low}:
            return f"{low} or more"
        case {"type": "array", "items": item} if _accepts(item):
            return f"a list with commas, each {_accepts(item)}"
        case {"type": "boolean"}:
            return "true or false"
        case {"type": "null"}:
            return "none"
    return ""


@group()
def _introduction(game: Game) -> RenderResult:
    counts, minutes = game.player_counts, game.minutes()
    players = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
    table = f" for {game.players}" if len(counts) > 1 else ""
    length = f", about {minutes} minutes{table}" if minutes else ""
    yield Text.assemble((game.title, "bold"), (f"  {players} players{length}", "dim"))
    yield Text(game.blurb)
    if game.caveat:
        yield Text(game.caveat, "italic")


def shelf(games: Iterable[Game]) -> RenderableType:
    """All the games, a few lines each."""
    table = grid("cyan", "")
    for game in games:
        table.add_row(Text(game.name), _introduction(game))
        table.add_row()
    return Group(table, Text("Learn one with `alehouse rules GAME`, then `alehouse play GAME`."))


@group()
def guide(game: Game) -> RenderResult:
    """How to play, and the house rules as they stand in this game."""
    yield _introduction(game)
    if game.credit:
        yield Text(game.credit, "dim")
    if text := game.how_to_play():
        yield Text()
        yield Markdown(text)
    yield Text.assemble(
        "\n", ("Bots", "bold"), (f"  weakest first: {', '.join(ladder(game))}", "dim")
    )
    if rules := house_rules(game):
        yield Text()
        yield Text.assemble(("House rules", "bold"), ("  set one with --rule NAME=VALUE", "dim"))
    for rule in rules:
        notes = [rule["accepts"]]
        if rule["value"] != rule["default"]:
            notes.append(f"usually {spell(rule['default'])}")
        setting = f"\n{rule['name']}={spell(rule['value'])}"
        yield Text.assemble((setting, "cyan"), "  ", ("; ".join(filter(None, notes)), "dim"))
        yield Padding.indent(Text(rule["description"]), 2)
    if game.presets:
        yield Text()
        yield Text.assemble(("Presets", "bold"), ("  choose one with --preset NAME", "dim"))
    for name, preset in game.presets.items():
        yield Text.assemble((f"\n{name}", "cyan"), "  ", (_settings(preset.rules), "dim"))
        yield Padding.indent(Text(f"{preset.title}. {preset.about}"), 2)
        for players, instead in preset.by_players.items():
            yield Padding.indent(Text(f"For {players}: {_settings(instead)}", "dim"), 2)


def _settings(rules: Mapping[str, object]) -> str:
    return " ".join(f"{rule}={spell(value)}" for rule, value in rules.items())
