"""A game as it is introduced and taught."""

from collections.abc import Iterable, Iterator, Mapping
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
from alehouse.language import _, listing, ngettext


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
            "title": game.Rules.title_of(name),
            "description": game.Rules.help_of(name),
            "accepts": _("a path") if name in game.Rules.path_rules else _accepts(schema[name]),
            "default": defaults[name],
            "value": values[name],
        }
        for name in game.Rules.model_fields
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
            return _("{low} to {high}", low=low, high=high)
        case {"minimum": low}:
            return _("{low} or more", low=low)
        case {"type": "array", "items": item} if _accepts(item):
            return _("a list with commas, each {values}", values=_accepts(item))
        case {"type": "boolean"}:
            return listing(map(spell, (True, False)), "or")
        case {"type": "null"}:
            return "none"
    return ""


@group()
def _introduction(game: Game) -> RenderResult:
    yield _headed(game.title, ", ".join(_size(game)))
    yield Text(_(game.blurb))
    if game.caveat:
        yield Text(_(game.caveat), "italic")


def _size(game: Game) -> Iterator[str]:
    """How many play it, and for how long."""
    counts, minutes = game.player_counts, game.minutes()
    if len(counts) == 1:
        yield ngettext("{n} player", "{n} players", counts[0])
        if minutes:
            yield ngettext("about {n} minute", "about {n} minutes", minutes)
    else:
        yield _("{least} to {most} players", least=counts[0], most=counts[-1])
        if minutes:
            yield ngettext(
                "about {n} minute for {players}",
                "about {n} minutes for {players}",
                minutes,
                players=game.players,
            )


def _headed(title: str, note: str) -> Text:
    return Text.assemble((title, "bold"), (f"  {note}", "dim"))


def shelf(games: Iterable[Game]) -> RenderableType:
    """All the games, a few lines each."""
    table = grid("cyan", "")
    for game in games:
        table.add_row(Text(game.name), _introduction(game))
        table.add_row()
    return Group(table, Text(_("Learn one with `alehouse rules GAME`, then `alehouse play GAME`.")))


@group()
def guide(game: Game) -> RenderResult:
    """How to play, and the house rules as they stand in this game."""
    yield _introduction(game)
    if game.credit:
        yield Text(_(game.credit), "dim")
    if text := game.how_to_play():
        yield Text()
        yield Markdown(text)
    yield Text()
    yield _headed(_("Bots"), _("weakest first: {levels}", levels=", ".join(ladder(game))))
    if rules := house_rules(game):
        yield Text()
        yield _headed(_("House rules"), _("set one with {option} NAME=VALUE", option="--rule"))
    for rule in rules:
        notes = [rule["accepts"]]
        if rule["value"] != rule["default"]:
            notes.append(_("usually {value}", value=spell(rule["default"])))
        setting = f"\n{rule['name']}={spell(rule['value'])}"
        yield Text.assemble((setting, "cyan"), "  ", ("; ".join(filter(None, notes)), "dim"))
        yield Padding.indent(Text(rule["description"]), 2)
    if game.presets:
        yield Text()
        yield _headed(_("Presets"), _("choose one with {option} NAME", option="--preset"))
    for name, preset in game.presets.items():
        yield Text.assemble((f"\n{name}", "cyan"), "  ", (_settings(preset.rules), "dim"))
        yield Padding.indent(Text(f"{_(preset.title)}. {_(preset.about)}"), 2)
        for players, instead in preset.by_players.items():
            line = _("For {players}: {rules}", players=players, rules=_settings(instead))
            yield Padding.indent(Text(line, "dim"), 2)


def _settings(rules: Mapping[str, object]) -> str:
    return " ".join(f"{rule}={spell(value)}" for rule, value in rules.items())
